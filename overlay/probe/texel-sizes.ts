// Bytes a texel, as the format names them. Drivers pad and compress, so the totals are estimates.
import { sizeOfSource } from '../../core/webgl/index.ts';
import { areaOf } from './passes.ts';

export function webGpuTexelBytes(format: string): number {
  const [, letters, bits] = /^(r|rg|rgba|bgra|depth|stencil)(8|16|32)/.exec(format) ?? [];
  if (letters) return ((letters.length > 4 ? 1 : letters.length) * Number(bits)) / 8;
  const [, width, height] = /^astc-(\d+)x(\d+)/.exec(format) ?? [];
  if (width) return 16 / (Number(width) * Number(height));
  if (/^(bc[14]|etc2-rgb8|eac-r11)/.test(format)) return 0.5;
  return /^(bc|etc2|eac)/.test(format) ? 1 : 4;
}

/** The texels of all mip levels. Only a 3D texture's `depth` shrinks with them. */
export function texelsOf(levels: number, width: number, height: number, depth = 1): number {
  let texels = 0;
  for (let level = 0; level < Math.min(levels, 31); level++) {
    texels += Math.max(1, width >> level) * Math.max(1, height >> level) * Math.max(1, depth >> level);
  }
  return texels;
}

/** A texture's size and format in words. */
export const shapeOf = (
  format: string,
  [width, height, depth = 1]: number[],
  samples = 1,
): { size: string; format: string } => ({
  size: `${width}×${height}${depth > 1 ? `×${depth}` : ''}`,
  format: samples > 1 ? `${format}, ${samples}× MSAA` : format,
});

export const texelsOfSource = (source: object): number => areaOf(sizeOfSource(source));

/** The bytes that an upload takes from its data. `offset` and `length` are in elements, and a length of 0 is all. */
export function bytesOfData(data: unknown, offset = 0, length = 0): number {
  const { byteLength = 0, BYTES_PER_ELEMENT: size = 1 } = (data ?? 0) as Partial<Uint8Array>;
  return length ? length * size : Math.max(0, byteLength - offset * size);
}
