import type { Gl } from './hook.ts';

const TEXTURE_2D = 0x0de1;
const TEXTURE_2D_ARRAY = 0x8c1a;
export const CUBE_MAP = 0x8513;
export const TEXTURE_3D = 0x806f;
export const RENDERBUFFER = 0x8d41;
const FIRST_FACE = 0x8515;

/** For each target, the parameter that says what is bound to it. */
const BINDINGS = new Map([
  [TEXTURE_2D, 0x8069],
  [CUBE_MAP, 0x8514],
  [TEXTURE_3D, 0x806a],
  [TEXTURE_2D_ARRAY, 0x8c1d],
  [RENDERBUFFER, 0x8ca7],
  [0x8892, 0x8894], // ARRAY_BUFFER
  [0x8893, 0x8895], // ELEMENT_ARRAY_BUFFER
  [0x8a11, 0x8a28], // UNIFORM_BUFFER
  [0x8f36, 0x8f36], // COPY_READ_BUFFER
  [0x8f37, 0x8f37], // COPY_WRITE_BUFFER
  [0x88eb, 0x88ed], // PIXEL_PACK_BUFFER
  [0x88ec, 0x88ef], // PIXEL_UNPACK_BUFFER
  [0x8c8e, 0x8c8f], // TRANSFORM_FEEDBACK_BUFFER
]);

const readBy = (target: number, ...types: number[]) => types.map((type) => [type, target] as const);

/** The target that each type of plain, shadow and integer sampler reads. */
export const SAMPLERS = new Map([
  ...readBy(TEXTURE_2D, 0x8b5e, 0x8b62, 0x8dca, 0x8dd2),
  ...readBy(TEXTURE_3D, 0x8b5f, 0x8dcb, 0x8dd3),
  ...readBy(CUBE_MAP, 0x8b60, 0x8dc5, 0x8dcc, 0x8dd4),
  ...readBy(TEXTURE_2D_ARRAY, 0x8dc1, 0x8dc4, 0x8dcf, 0x8dd7),
]);

/** 1 to 6 for the faces of a cube map, and 0 for any other target. */
export const faceOf = (target: number): number =>
  target >= FIRST_FACE && target < FIRST_FACE + 6 ? target - FIRST_FACE + 1 : 0;

/** The browser's own methods and getters. The scaler's, which a context has over them, give the game's view. */
export const nativeOf = (gl: Gl): Gl =>
  (gl instanceof WebGLRenderingContext ? WebGLRenderingContext : WebGL2RenderingContext).prototype as Gl;

/**
 * A context without the scaler, for a hook that asks it more than a parameter. A hook runs inside the scaler's own calls,
 * so one that called the scaler back could loop for ever. It is too slow for every draw.
 */
export const beneathScaler = (gl: Gl): Gl =>
  new Proxy(nativeOf(gl), {
    get(native, name) {
      const member: unknown = Reflect.get(native, name, gl);
      return typeof member === 'function' ? member.bind(gl) : member;
    },
  });

export const parameterOf = (gl: Gl, name: number): unknown => nativeOf(gl).getParameter.call(gl, name);

/** Browsers answer this without asking the GPU, so it is cheaper than following every bind. */
export function boundTo(gl: Gl, target: number): object | null {
  const binding = BINDINGS.get(faceOf(target) ? CUBE_MAP : target);
  return binding ? (parameterOf(gl, binding) as object | null) : null;
}
