import { webGlTexelBytes } from '../../core/webgl/index.ts';
import { observe, webGlPrototypes, type Gl } from './hook.ts';
import { tally } from './tally.ts';
import { bytesOfData, texelsOfSource } from './texel-sizes.ts';

interface Bound {
  program: WebGLProgram | null;
  unit: number;
  /** By unit and target. */
  textures: Map<number, WebGLTexture | null>;
}

/** Data that is a number is a size, or an offset into a buffer that is on the GPU already. */
function upload(data: unknown, offset?: number, length?: number): void {
  if (typeof data === 'object') tally.uploadedBytes += bytesOfData(data, offset, length);
}

/**
 * An observer of a texture upload whose long form has its `dimensions` sizes from argument `sizeAt`, and its format,
 * type and data from `formatAt`. The short form ends with the same three, and takes its size from the data.
 */
const pixels =
  (sizeAt: number, dimensions: number, formatAt: number) =>
  (...args: number[]): void => {
    const isShort = args.length < formatAt + 3;
    const at = isShort ? args.length - 3 : formatAt;
    const data: unknown = args[at + 2];
    if (!data || typeof data !== 'object') return;
    const texels = isShort
      ? texelsOfSource(data)
      : args[sizeAt]! * args[sizeAt + 1]! * (dimensions > 2 ? args[sizeAt + 2]! : 1);
    // Integer formats have elements of any size, which only the array knows.
    const elementBytes = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 0;
    const texelBytes = Math.max(webGlTexelBytes(args[at]!, args[at + 1]), integerChannels(args[at]!) * elementBytes);
    tally.uploadedBytes += texels * texelBytes;
  };

/** RED_INTEGER, RG_INTEGER, RGB_INTEGER and RGBA_INTEGER. */
const INTEGER_FORMATS = [0x8d94, 0x8228, 0x8d98, 0x8d99];
const integerChannels = (format: number): number => INTEGER_FORMATS.indexOf(format) + 1;

const compressed =
  (dataAt: number) =>
  (...args: number[]): void =>
    upload(args[dataAt], args[dataAt + 1], args[dataAt + 2]);

/** Counts switches and uploads. These calls outnumber draws, so they are hooked only once someone asks. */
export function countWebGlDetails(): void {
  const states = new WeakMap<Gl, Bound>();
  function stateOf(gl: Gl): Bound {
    if (!states.has(gl)) {
      states.set(gl, { program: null, unit: gl.getParameter(gl.ACTIVE_TEXTURE) as number, textures: new Map() });
    }
    return states.get(gl)!;
  }

  const observers = {
    useProgram(this: Gl, program: WebGLProgram | null) {
      const state = stateOf(this);
      if (program && program !== state.program) tally.programSwitches++;
      state.program = program;
    },
    activeTexture(this: Gl, unit: number) {
      stateOf(this).unit = unit;
    },
    bindTexture(this: Gl, target: number, texture: WebGLTexture | null) {
      const { unit, textures } = stateOf(this);
      const slot = ((unit - this.TEXTURE0) << 16) | target;
      if (texture && texture !== textures.get(slot)) tally.textureSwitches++;
      textures.set(slot, texture);
    },
    bufferData: (_target: 0, data: unknown, _usage: 0, from?: number, length?: number) => upload(data, from, length),
    bufferSubData: (_target: 0, _at: 0, data: unknown, from?: number, length?: number) => upload(data, from, length),
    texImage2D: pixels(3, 2, 6),
    texSubImage2D: pixels(4, 2, 6),
    texImage3D: pixels(3, 3, 7),
    texSubImage3D: pixels(5, 3, 8),
    compressedTexImage2D: compressed(6),
    compressedTexSubImage2D: compressed(7),
    compressedTexImage3D: compressed(7),
    compressedTexSubImage3D: compressed(9),
  };
  for (const prototype of webGlPrototypes()) observe(prototype, observers);
}
