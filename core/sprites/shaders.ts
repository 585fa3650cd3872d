import { ANGLE_MASK } from './angle.ts';
import { ID_SHIFT, ROW, WORDS } from './records.ts';
import { ADD, ANCHOR_BITS, ANCHOR_MASK, ANCHOR_STEPS, AT_PIVOT, FLIP_X, FLIP_Y, HUE_SHIFT } from './sprite.ts';

/** Of the textures of records and frames, in texels. */
export const DATA_WIDTH = (ROW * WORDS) / 4;

/** What a program must handle. Software renderers pay for every feature at every pixel, so the rest is left out. */
export interface Features {
  /** A power of two. */
  slots: number;
  hue: boolean;
  cutout: boolean;
  /** Or anisotropy: whatever reads further than the four nearest texels. */
  mipmaps: boolean;
  snap: boolean;
}

/** Added before flooring to a pixel. It is off the half, where edges often lie and rounding errors would decide. */
export const SNAP_BIAS = 0.51;

const header = (features: Features): string => `#version 300 es
${Object.entries(features)
  .map(([name, value]) => `#define ${name.toUpperCase()} ${+value}`)
  .join('\n')}
precision highp float;
precision highp int;
precision highp sampler2D;`;

// None is `flat`, which Direct3D and Metal have to emulate at a cost.
const varyings = (direction: 'in' | 'out'): string => `
${direction} vec2 uv;
${direction} vec4 bounds, color;
#if SLOTS > 1
${direction} float slot;
#endif
#if MIPMAPS
${direction} vec3 texels;
#endif
#if HUE
${direction} vec2 hue;
#endif
#if CUTOUT
${direction} float opacity;
#endif`;

// - `turn` takes 2³² to a turn, and is exact at each quarter. It uses a series, since the built-in sine may be off by
//   1 in 2,000: enough to open seams between tiles.
// - `depth` is the bits of a float, which rise with its value on a logarithmic scale, so z needs no declared range.
const FUNCTIONS = `
ivec4 fetch(highp isampler2D data, int texel) {
  return texelFetch(data, ivec2(texel & ${DATA_WIDTH - 1}, texel >> ${Math.log2(DATA_WIDTH)}), 0);
}

vec4 frameTexel(int frame, int texel) {
  return intBitsToFloat(fetch(frames, frame * 4 + texel));
}

vec2 turn(int angle) {
  int quadrant = (angle >> 29) + 1 >> 1;
  float a = float(angle << 2) * 3.6572952e-10, s = a * a;
  vec2 v = vec2(1. + s * (-.5 + s * (.04166667 - s * .00137)), a * (1. + s * (-.16666667 + s * (.00833333 - s * .000197))));
  v = (quadrant & 1) == 0 ? v : vec2(-v.y, v.x);
  return (quadrant & 2) == 0 ? v : -v;
}

float depth(float z) {
  int steps = min((floatBitsToInt(1. + abs(z)) - 0x3f800000) >> 6, 0x3fffff);
  return float(z < 0. ? steps : -steps) / 4194304.;
}`;

// - Tiles on round numbers get the very same corners. Any others grow by their rounding error, so that no crack opens.
// - Snapping rounds the corner and the view apart, so that a pan moves the whole picture by whole pixels.
// - What a GPU draws for NaN or infinity is undefined, so such a sprite is moved out of view.
const PLACE = `
  vec2 axis = turn(pose & ${ANGLE_MASK}), position = place.xy;
  vec4 quad = frameTexel(frame, 1), whole = frameTexel(frame, 2);
  vec2 anchor = vec2(ivec2(shape, shape >> ${ANCHOR_BITS}) & ${ANCHOR_MASK}) * ${1 / ANCHOR_STEPS};
  quad = mix(quad, whole.xyxy - quad, notEqual(pose & ivec2(${FLIP_X}, ${FLIP_Y}).xyxy, ivec4(0)));
  quad = (quad - ((pose & ${AT_PIVOT}) == 0 ? anchor * whole.xy : whole.zw).xyxy) * place.zwzw;
  bool upright = axis.x * axis.y == 0.;
  bool exact = upright && fract(quad * 64.) + fract(position.xyxy * 64.) == vec4(0);
  float error = max(abs(position.x), abs(position.y)) * 1.2e-7 + length(quad) * (upright ? 2e-7 : 2e-5);
  vec2 offset = mix(quad.xy, quad.zw, equal(corner, vec2(1)));
  offset += sign(quad.zw - quad.xy) * (corner * 2. - 1.) * (exact ? 0. : error);
  vec2 world = position + (offset.x * axis + offset.y * vec2(-axis.y, axis.x));
#if SNAP
  vec2 pixel = mat2(view[0]) * world;
  vec2 clip = ((upright ? floor(pixel + ${SNAP_BIAS}) : pixel) - view[1].xy) * view[2].xy - 1.;
#else
  vec2 clip = mat2(view[0]) * (world - view[1].xy);
#endif
  ivec2 exponents = floatBitsToInt(world) & 0x7f800000;
  gl_Position = max(exponents.x, exponents.y) == 0x7f800000
    ? vec4(2, 2, 2, 1)
    : vec4(clip, depth(intBitsToFloat(rest.x)), 1);`;

// - `bounds` are the centres of the outermost texels that lie wholly in the frame, or of its middle one if none does.
//   The texture's own border has nothing beyond it, and so sets no bound.
// - Snapped pixels often fall exactly between two texels. A nudge makes the choice the same wherever the sprite is.
// - `texels.z` is the largest block of texels that the frame's edges line up with. Mipmaps that fine mix no frames.
const MAP = `
  int chosen = 0;
#if SLOTS > 1
  float textureId = frameTexel(frame, 3).x;
  for (int i = SLOTS - 1; i >= 0; i--) if (slots[i].w == textureId) chosen = i;
  slot = float(chosen);
#endif
  vec2 size = slots[chosen].xy;
  vec4 edges = frameTexel(frame, 0);
  uv = mix(edges.xy, edges.zw, edges.x > edges.z ? corner.yx : corner);
#if SNAP
  uv += .001 / size;
#endif
  vec2 from = min(edges.xy, edges.zw) * size, to = max(edges.xy, edges.zw) * size, middle = floor((from + to) * .5);
  from = min(ceil(from - .01), middle);
  to = max(floor(to + .01), from + 1.);
  bounds = vec4(
    mix((from + .5) / size, vec2(-8), equal(from, vec2(0))),
    mix((to - .5) / size, vec2(8), equal(to, size)));
#if MIPMAPS
  ivec2 bits = ivec2(from) | ivec2(to) | ivec2(size);
  texels = vec3(size, slots[chosen].z * float((bits.x | bits.y) & -(bits.x | bits.y)));
#endif`;

// `view` is a 2×2 matrix to clip space; then the centre of the view. With SNAP the matrix is to pixels, the
// centre becomes the corner's pixel, and the size of a pixel in clip space follows.
// Each of `slots` is a picture's width and height, 1 if it has mipmaps without anisotropy, and its texture's id.
export const vertexShader = (features: Features): string => `${header(features)}
uniform highp isampler2D records, frames;
uniform vec4 view[3], slots[SLOTS];
layout(location = 0) in int vertex;
${varyings('out')}
${FUNCTIONS}

void main() {
  int sprite = vertex >> 2;
  vec4 place = intBitsToFloat(fetch(records, sprite * 2));
  ivec4 rest = fetch(records, sprite * 2 + 1);
  int pose = rest.z, shape = rest.w, frame = int(uint(shape) >> ${ID_SHIFT});
  vec2 corner = vec2(vertex & 1, vertex >> 1 & 1);
${PLACE}
${MAP}
  vec4 tint = vec4(rest.yyyy >> ivec4(16, 8, 0, 24) & 255) / 255.;
  float covers = (pose & ${ADD}) == 0 ? 1. : 0.;
#if CUTOUT
  color = vec4(tint.rgb, covers);
  opacity = tint.a;
#else
  color = vec4(tint.rgb, covers) * tint.a;
#endif
#if HUE
  hue = turn(pose >> ${HUE_SHIFT} << 24);
#endif
}`;

/** A binary search for the sprite's sampler, since GLSL allows only constant indices. */
function sample(first: number, count: number): string {
  if (count === 1) return `texel = READ(pictures[${first}]);`;
  const half = count / 2;
  return `if (slot < ${first + half - 0.5}) { ${sample(first, half)} } else { ${sample(first + half, half)} }`;
}

// - A pixel reads only within `bounds`, even where multisampling puts it outside the quad. Near them it reads a finer
//   mipmap, whose texels cannot reach past the frame.
// - Colours are premultiplied, so a sprite that covers nothing (alpha 0) is added, with no change of blend state.
// - A cutout's edge is divided by its alpha, or it would be drawn opaque but darkened: a seam.
// - A hue shift is a rotation about the grey axis.
export const fragmentShader = (features: Features): string => `${header(features)}
uniform sampler2D pictures[SLOTS];
${varyings('in')}
out vec4 result;

void main() {
#if MIPMAPS
  vec2 dx = dFdx(uv), dy = dFdy(uv), room = min(uv - bounds.xy, bounds.zw - uv) * texels.xy;
  float wanted = max(max(length(dx * texels.xy), length(dy * texels.xy)), .001);
  float reach = min(wanted, .9 * max(texels.z, exp2(floor(log2(max(min(room.x, room.y), .001))) - 1.)));
  float block = max(min(exp2(ceil(log2(reach) - .002)), texels.z), 1.);
  vec2 inset = (block - 1.) * .5 / texels.xy, at = min(max(uv, bounds.xy + inset), bounds.zw - inset);
#define READ(picture) textureGrad(picture, at, dx * reach / wanted, dy * reach / wanted)
#else
  vec2 at = min(max(uv, bounds.xy), bounds.zw);
#define READ(picture) textureLod(picture, at, 0.)
#endif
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
