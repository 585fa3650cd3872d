import { ADD, FRAME_SHIFT, HUE_SHIFT, MAX_FRAMES, ROW_TEXELS, SLOTS } from './layout.ts';

/** What a program must handle. Software renderers pay for every feature at every pixel, so the rest is left out. */
export interface Features {
  /** A power of two. */
  slots: number;
  hue: boolean;
  cutout: boolean;
}

const header = ({ slots, hue, cutout }: Features): string => `#version 300 es
#define SLOTS ${slots}
#define HUE ${+hue}
#define CUTOUT ${+cutout}
precision highp float;
precision highp int;
precision highp sampler2D;`;

// None is `flat`, which Direct3D and Metal have to emulate at a cost.
const varyings = (direction: 'in' | 'out'): string => `
${direction} vec2 uv;
${direction} vec4 color;
#if SLOTS > 1
${direction} float slot;
#endif
#if HUE
${direction} vec2 hue;
#endif
#if CUTOUT
${direction} float opacity;
#endif`;

// - `turn` reduces the angle to a quadrant and uses a series, since the built-in sine may be off by 1 in 2,000:
//   enough to open seams between tiles.
// - `depth` is the bits of a float, which rise with its value on a logarithmic scale, so z needs no declared range.
// - What a GPU draws for NaN or infinity is undefined, so such a sprite is moved out of view.
export const vertexShader = (features: Features): string => `${header(features)}
uniform highp isampler2D records, frames;
uniform vec4 view[2];
${varyings('out')}

ivec4 fetch(highp isampler2D data, int texel) {
  return texelFetch(data, ivec2(texel & ${ROW_TEXELS - 1}, texel >> ${Math.log2(ROW_TEXELS)}), 0);
}

vec2 turn(float angle) {
  float quarters = angle * .63661977, whole = round(quarters), a = (quarters - whole) * 1.57079633, s = a * a;
  vec2 v = vec2(1. + s * (-.5 + s * (.04166667 - s * .00137)), a * (1. + s * (-.16666667 + s * (.00833333 - s * .000197))));
  int quadrant = int(whole);
  v = (quadrant & 1) == 0 ? v : vec2(-v.y, v.x);
  return (quadrant & 2) == 0 ? v : -v;
}

float depth(float z) {
  int steps = min((floatBitsToInt(1. + abs(z)) - 0x3f800000) >> 6, 0x3fffff);
  return float(z < 0. ? steps : -steps) / 4194304.;
}

void main() {
  int sprite = gl_VertexID >> 2, unpacked = int(view[1].z) * sprite;
  ivec4 first = fetch(records, 2 * unpacked), second = fetch(records, sprite + unpacked + 1);
  vec3 size = intBitsToFloat(first.xyz), place = intBitsToFloat(second.xyz);
  int style = first.w;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);

  vec2 axis = turn(place.z), offset = (corner - .5) * size.xy;
  vec2 world = place.xy + (offset.x * axis + offset.y * vec2(-axis.y, axis.x));
  ivec2 exponents = floatBitsToInt(world) & 0x7f800000;
  gl_Position = max(exponents.x, exponents.y) == 0x7f800000
    ? vec4(2, 2, 2, 1)
    : vec4(mat2(view[0]) * (world - view[1].xy), depth(size.z), 1);

  vec4 edges = intBitsToFloat(fetch(frames, style >> ${FRAME_SHIFT} & ${MAX_FRAMES - 1}));
  uv = mix(edges.xy, edges.zw, corner);
  vec4 tint = vec4(ivec4(second.w) >> ivec4(16, 8, 0, 24) & 255) / 255.;
  float covers = (style & ${ADD}) == 0 ? 1. : 0.;
#if CUTOUT
  color = vec4(tint.rgb, covers);
  opacity = tint.a;
#else
  color = vec4(tint.rgb, covers) * tint.a;
#endif
#if SLOTS > 1
  slot = float(style & ${SLOTS - 1});
#endif
#if HUE
  hue = turn(float(style >> ${HUE_SHIFT}) * .02454369);
#endif
}`;

/** A binary search for the sprite's sampler, since GLSL allows only constant indices. */
function sample(first: number, count: number): string {
  if (count === 1) return `texel = texture(pictures[${first}], uv);`;
  const half = count / 2;
  return `if (slot < ${first + half - 0.5}) { ${sample(first, half)} } else { ${sample(first + half, half)} }`;
}

// - Colours are premultiplied, so a sprite that covers nothing (alpha 0) is added, with no change of blend state.
// - A cutout's edge is divided by its alpha, or it would be drawn opaque but darkened: a seam.
// - A hue shift is a rotation about the grey axis.
export const fragmentShader = (features: Features): string => `${header(features)}
uniform sampler2D pictures[SLOTS];
${varyings('in')}
out vec4 result;

void main() {
  vec4 texel;
  ${sample(0, features.slots)}
#if CUTOUT
  if (texel.a * opacity < .498) discard;
  texel /= texel.a;
#endif
#if HUE
  vec3 grey = vec3(dot(texel.rgb, vec3(.33333333)));
  texel.rgb = clamp(mix(grey, texel.rgb, hue.x) + (texel.brg - texel.gbr) * (hue.y * .57735027), 0., texel.a);
#endif
  result = texel * color;
}`;
