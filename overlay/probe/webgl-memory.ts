import { webGlTexelBytes } from '../../core/webgl/index.ts';
import { boundTo, CUBE_MAP, faceOf, RENDERBUFFER, TEXTURE_3D } from './bindings.ts';
import { each, observe, webGlPrototypes, type Gl } from './hook.ts';
import type { Ledger } from './ledger.ts';
import type { Surfaces } from './surfaces.ts';
import { bytesOfData, texelsOf, texelsOfSource } from './texel-sizes.ts';

const LEVELS = 32;
/** The one part of a resource that is allocated as a whole. */
const WHOLE = -1;

/** Keeps the ledger for WebGL's textures, renderbuffers and buffers. */
export function accountWebGl(ledger: Ledger, surfaces: Surfaces): void {
  const image = (gl: Gl, target: number, level: number, bytes: number): void =>
    ledger.record(gl, boundTo(gl, target), 'textures', faceOf(target) * LEVELS + level, bytes);
  const storage = (gl: Gl, target: number, format: number, texels: number): void =>
    ledger.record(gl, boundTo(gl, target), 'textures', WHOLE, texels * webGlTexelBytes(format));
  const renderbuffer = (gl: Gl, format: number, samples: number): void =>
    ledger.record(gl, boundTo(gl, RENDERBUFFER), 'renderTargets', WHOLE, samples * webGlTexelBytes(format));
  /** Compressed data comes as an array, or as a size in the unpack buffer. */
  const sizeOf = (data: unknown, offset?: number, length?: number): number =>
    typeof data === 'number' ? data : bytesOfData(data, offset, length);

  const observers = {
    texImage2D(this: Gl, target: number, level: number, format: number, ...rest: number[]) {
      // The short form is (format, type, source), and the long one (width, height, border, format, type, data).
      const [texels, type] =
        rest.length < 6 ? [texelsOfSource(rest[2] as never), rest[1]] : [rest[0]! * rest[1]!, rest[4]];
      image(this, target, level, texels * webGlTexelBytes(format, type));
    },
    texImage3D(this: Gl, target: number, level: number, format: number, ...rest: number[]) {
      image(this, target, level, rest[0]! * rest[1]! * rest[2]! * webGlTexelBytes(format, rest[5]));
    },
    copyTexImage2D(this: Gl, target: number, level: number, format: number, _x: 0, _y: 0, w: number, h: number) {
      image(this, target, level, w * h * webGlTexelBytes(format));
    },
    compressedTexImage2D(this: Gl, target: number, level: number, ...rest: number[]) {
      image(this, target, level, sizeOf(rest[4], rest[5], rest[6]));
    },
    compressedTexImage3D(this: Gl, target: number, level: number, ...rest: number[]) {
      image(this, target, level, sizeOf(rest[5], rest[6], rest[7]));
    },
    texStorage2D(this: Gl, target: number, levels: number, format: number, width: number, height: number) {
      storage(this, target, format, texelsOf(levels, width, height) * (target === CUBE_MAP ? 6 : 1));
    },
    texStorage3D(this: Gl, target: number, levels: number, format: number, w: number, h: number, depth: number) {
      storage(
        this,
        target,
        format,
        target === TEXTURE_3D ? texelsOf(levels, w, h, depth) : texelsOf(levels, w, h) * depth,
      );
    },
    generateMipmap(this: Gl, target: number) {
      const texture = boundTo(this, target);
      for (let base = 0; texture && base <= 6 * LEVELS; base += LEVELS) {
        let bytes = ledger.bytesOf(texture, base);
        for (let level = 1; bytes > 4; level++) {
          bytes /= target === TEXTURE_3D ? 8 : 4;
          ledger.record(this, texture, 'textures', base + level, bytes);
        }
      }
    },
    renderbufferStorage(this: Gl, _target: 0, format: number, width: number, height: number) {
      renderbuffer(this, format, width * height);
    },
    renderbufferStorageMultisample(this: Gl, _target: 0, samples: number, format: number, w: number, h: number) {
      renderbuffer(this, format, w * h * (samples || 1));
    },
    framebufferTexture2D(this: Gl, _target: 0, _attachment: 0, _face: 0, texture: WebGLTexture | null) {
      ledger.markTarget(this, texture);
    },
    framebufferTextureLayer(this: Gl, _target: 0, _attachment: 0, texture: WebGLTexture | null) {
      ledger.markTarget(this, texture);
    },
    bufferData(this: Gl, target: number, data: unknown, _usage: 0, offset?: number, length?: number) {
      ledger.record(this, boundTo(this, target), 'buffers', WHOLE, sizeOf(data, offset, length));
    },
    ...each('deleteTexture deleteRenderbuffer deleteBuffer', ledger.release),
  };
  for (const prototype of webGlPrototypes()) observe(prototype, observers);
  surfaces.onContext((gl) => gl.canvas.addEventListener('webglcontextlost', () => ledger.releaseAll(gl)));
}
