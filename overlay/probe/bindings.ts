import type { Gl } from './surfaces.ts';

export const CUBE_MAP = 0x8513;
export const TEXTURE_3D = 0x806f;
export const RENDERBUFFER = 0x8d41;
const FIRST_FACE = 0x8515;

/** For each target, the parameter that says what is bound to it. */
const BINDINGS = new Map([
  [0x0de1, 0x8069], // TEXTURE_2D
  [CUBE_MAP, 0x8514],
  [TEXTURE_3D, 0x806a],
  [0x8c1a, 0x8c1d], // TEXTURE_2D_ARRAY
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

/** 1 to 6 for the faces of a cube map, and 0 for any other target. */
export const faceOf = (target: number): number =>
  target >= FIRST_FACE && target < FIRST_FACE + 6 ? target - FIRST_FACE + 1 : 0;

/** Browsers answer this without asking the GPU, so it is cheaper than following every bind. */
export function boundTo(gl: Gl, target: number): object | null {
  const binding = BINDINGS.get(faceOf(target) ? CUBE_MAP : target);
  return binding ? (gl.getParameter(binding) as object | null) : null;
}
