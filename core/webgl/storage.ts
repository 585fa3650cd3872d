// Allocating a surface at any size. Its handle stays the game's, so bindings, attachments and parameters hold.
import {
  facesOf,
  invalidate,
  mipmapCount,
  RENDERBUFFER,
  whileBound,
  type Format,
  type State,
  type Surface,
} from './state.ts';

/** Each sized format that a picture may have, with a format and a type that `texImage2D` takes for it. */
const FORMATS = [
  'RGBA8 RGBA UNSIGNED_BYTE',
  'SRGB8_ALPHA8 RGBA UNSIGNED_BYTE',
  'RGB8 RGB UNSIGNED_BYTE',
  'RG8 RG UNSIGNED_BYTE',
  'R8 RED UNSIGNED_BYTE',
  'RGB565 RGB UNSIGNED_BYTE',
  'RGBA4 RGBA UNSIGNED_BYTE',
  'RGB10_A2 RGBA UNSIGNED_INT_2_10_10_10_REV',
  'R11F_G11F_B10F RGB HALF_FLOAT',
  'RGBA16F RGBA HALF_FLOAT',
  'RG16F RG HALF_FLOAT',
  'R16F RED HALF_FLOAT',
  'RGBA32F RGBA FLOAT',
  'RG32F RG FLOAT',
  'R32F RED FLOAT',
  'DEPTH_COMPONENT16 DEPTH_COMPONENT UNSIGNED_INT',
  'DEPTH_COMPONENT24 DEPTH_COMPONENT UNSIGNED_INT',
  'DEPTH_COMPONENT32F DEPTH_COMPONENT FLOAT',
  'DEPTH24_STENCIL8 DEPTH_STENCIL UNSIGNED_INT_24_8',
  'DEPTH32F_STENCIL8 DEPTH_STENCIL FLOAT_32_UNSIGNED_INT_24_8_REV',
];

export const sizedFormat = ({ raw }: State, internal: number): Format | undefined =>
  FORMATS.map((row) => row.split(' ').map((name) => Reflect.get(raw, name) as number) as unknown as Format).find(
    ([sized]) => sized === internal,
  );

/** Runs work that must not use the buffer that the game has bound for packing, or unpacking, pixels. */
export function withoutBuffer({ raw, isWebGl2 }: State, target: number, work: () => void): void {
  const binding = target === raw.PIXEL_PACK_BUFFER ? raw.PIXEL_PACK_BUFFER_BINDING : raw.PIXEL_UNPACK_BUFFER_BINDING;
  const buffer = isWebGl2 && (raw.getParameter(binding) as WebGLBuffer | null);
  if (buffer) raw.bindBuffer(target, null);
  work();
  if (buffer) raw.bindBuffer(target, buffer);
}

/** Gives a surface empty storage of its real size. */
export function allocate(state: State, surface: Surface): void {
  const { raw } = state;
  const { width, height, samples } = surface.real;
  const [internal, format, type] = surface.format!;
  function allocateLevels(): void {
    for (let level = 0; level < Math.min(surface.levels, mipmapCount(surface.real)); level++) {
      for (const face of facesOf(surface)) {
        raw.texImage2D(face, level, internal, width >> level || 1, height >> level || 1, 0, format!, type!, null);
      }
    }
  }
  whileBound(raw, surface, () => {
    if (surface.kind !== RENDERBUFFER) withoutBuffer(state, raw.PIXEL_UNPACK_BUFFER, allocateLevels);
    else if (samples) raw.renderbufferStorageMultisample(RENDERBUFFER, samples, internal, width, height);
    else raw.renderbufferStorage(RENDERBUFFER, internal, width, height);
  });
  invalidate(state);
}
