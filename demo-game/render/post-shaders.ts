/** Shrinks the picture. The first time, it keeps only what is bright. */
export const SHRINK = `
void main() {
  result = (tap(-1., -1.) + tap(1., -1.) + tap(-1., 1.) + tap(1., 1.)) * .25;
#if FIRST
  result *= smoothstep(.82, 1.25, max(result.r, max(result.g, result.b)));
#endif
}`;

export const SPREAD = `
void main() {
  result = (tap(-.8, -.8) + tap(.8, -.8) + tap(-.8, .8) + tap(.8, .8)) * .25;
}`;

/** Finds the direction of an edge from the brightness at the pixel's corners, and blurs along it. */
export const FXAA = `
float brightness(vec4 color) { return dot(min(color.rgb, 1.), vec3(.3, .59, .11)); }

void main() {
  result = tap(0., 0.);
  vec4 corners = vec4(
    brightness(tap(-.5, -.5)), brightness(tap(.5, -.5)), brightness(tap(-.5, .5)), brightness(tap(.5, .5)));
  vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
  float contrast = length(along);
  if (contrast < .05) return;
  along *= min(.5 / (min(abs(along.x), abs(along.y)) + .01), 1.3 / contrast);
  result = mix(result, (tap(along.x, along.y) + tap(-along.x, -along.y)) * .5, .6);
}`;

/** Scales the scene to the display. `amount` is the sharpening, the vignette, the bloom and the daylight. */
export const PRESENT = `
uniform sampler2D bloom;
uniform vec4 amount;

void main() {
  vec3 color = tap(0., 0.).rgb;
#if SHARPEN
  vec3 around = (tap(-.7, -.7) + tap(.7, .7)).rgb * .5;
  color += clamp(color - around, -.12, .12) * amount.x * 2.;
#endif
#if BLOOM
  color += texture(bloom, uv).rgb * amount.z;
#endif
#if HALF_FLOAT
  // Light beyond white spills into the other channels, as on film, rather than being clipped.
  color += dot(max(color - 1., 0.), vec3(.22));
#endif
  vec2 centred = uv - .5;
  float haze = max(0., uv.y - uv.x * .6);
  color *= 1. - amount.y * .62 * dot(centred, centred);
  color += amount.y * amount.w * haze * haze * vec3(.42, .24, .14) * (1. - min(color, 1.));
  result = vec4(color, 1);
}`;
