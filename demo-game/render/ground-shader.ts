// SHADING is 0 for flat, 1 for lit and 2 for bump-mapped. CLIFF_SHADOWS is 0 for none, 1 for hard and 2 for soft.
// A face is 0 for a top, 1 and 2 for the left and right walls, and 3 for the sea.

const shared = (direction: 'in' | 'out'): string => `
#define PER_PIXEL (SHADING > 0 || LIGHT_MAP == 1)
uniform vec4 view, sun, sky;
${direction} vec2 uv;
${direction} vec3 color;
#if PER_PIXEL
${direction} vec3 surface;
${direction} vec2 screen;
#endif
float sunOn(float face) { return face < .5 || face > 2.5 ? .9 : face < 1.5 ? .55 : 0.; }`;

export const GROUND_VERTEX = `${shared('out')}
layout(location = 0) in vec4 place;
layout(location = 1) in vec3 paint;
layout(location = 2) in vec3 faceCreaseShadow;

void main() {
  gl_Position = vec4((place.xy - view.xy) * view.zw, 0, 1);
  uv = place.zw / 6.;
#if PER_PIXEL
  color = paint;
  surface = faceCreaseShadow;
  screen = gl_Position.xy * .5 + .5;
#else
  color = paint * (sky.rgb + sun.rgb * sunOn(faceCreaseShadow.x));
#endif
}`;

export const GROUND_FRAGMENT = `${shared('in')}
uniform sampler2D grain, lightMap;
uniform vec4 clock;
out vec4 result;

void main() {
  vec4 texel = texture(grain, uv);
  vec3 albedo = color * (.92 + .14 * texel.r);
#if DETAIL
  albedo *= .955 + .09 * texture(grain, uv * 1.7).a;
#endif

#if PER_PIXEL
  float face = surface.x, crease = surface.y, sea = step(2.5, face), sunlight = sunOn(face), shade = 0., glint = 0.;
  vec3 lamps = vec3(0);

#if SHADING > 0
  float swell = crease + (texel.r - .5) * .9;
  float surf = smoothstep(.55, .7, swell + .1 * sin(clock.x * 1.4 + uv.x * 9.));
  float ripple = smoothstep(.75, 1., sin(swell * 9. - clock.x * 1.6)) * smoothstep(0., .4, crease) * .3;
  albedo = mix(albedo * (1. - .3 * crease * crease * (1. - sea)), vec3(.9, .97, .96), sea * max(surf * .75, ripple));
#endif
#if SHADING > 1
  vec2 drift = clock.x * vec2(.016, .009) * sea;
  vec2 slope = texture(grain, uv + drift).gb + texture(grain, uv.yx * .7 - drift).bg - 1.;
  float facing = dot(slope, vec2(-.85, .3));
  sunlight *= 1. + facing * (.36 + .2 * sea);
  glint = sea * smoothstep(.27, .45, facing) * (.25 + screen.y * (1. - screen.x));
#endif

#if LIGHT_MAP
  vec4 mapped = texture(lightMap, screen);
  shade = mapped.a;
  lamps = mapped.rgb * 2.4 / (1. + mapped.rgb) * (1.4 - albedo.r);
#endif
#if CLIFF_SHADOWS
  float blur = CLIFF_SHADOWS == 2 ? .2 : .02;
  shade = max(shade, smoothstep(-blur, blur, surface.z));
#endif
  albedo = albedo * (sky.rgb + sun.rgb * sunlight * (1. - shade) + lamps) + sun.rgb * glint * (1. - shade) + lamps * .08;
#endif
  result = vec4(albedo, 1);
}`;
