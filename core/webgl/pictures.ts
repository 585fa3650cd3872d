// Follows what the game uploads to each 2D texture and cube map, and how it filters them.
import { IterableWeakMap } from '../kernel/support/index.ts';
import { addLayer, beneath, forward } from './layer.ts';
import { keyOf, Picture } from './picture.ts';
import { sizeOfSource } from './resources.ts';
import type { Scaler } from './scaler.ts';
import { boundSurface, isSameSize, type Gl, type Size, type Surface } from './state.ts';
import { isCompressed } from './texel-bytes.ts';
import { recordUpload, type Upload } from './uploads.ts';

export interface Pictures {
  all(): Picture[];
  of(texture: object | null): Picture | undefined;
}

type Level = Pick<Upload, 'face' | 'level' | 'width' | 'height' | 'format'>;
type Storage = [target: number, levels: number, internal: number, width: number, height: number];

/** `isLimited` says whether smaller levels are worth a copy. `onChange` is told when a limit may apply anew. */
export function watchPictures(gl: Gl, scaler: Scaler, isLimited: () => boolean, onChange: () => void): Pictures {
  const { state } = scaler;
  const below = beneath(gl);
  let pictures = new IterableWeakMap<object, Picture | undefined>();
  /** Compressed storage that has been asked for. It is made from each whole level, so that it stays mutable. */
  const promised = new WeakMap<Surface, Storage>();

  function boundPicture(target: number): Picture | undefined {
    const surface = boundSurface(state, target);
    return surface && (pictures.get(surface.object!) ?? pictures.set(surface.object!, new Picture(scaler, surface)));
  }

  function noteChange(picture: Picture): void {
    picture.surface.isWatched = true;
    picture.changedAt = state.frame;
    onChange();
  }

  function noteLevel(picture: Picture, where: Level, from: unknown[]): void {
    const { surface, uploads } = picture;
    const key = keyOf(where.face, where.level);
    if (!where.level && uploads.has(key) && picture.changedAt < state.frame) picture.repaints++;
    if (picture.isRepaintedOften) return uploads.clear();
    if (from[0] && typeof from[0] === 'object') {
      uploads.set(key, recordUpload(state, surface.object!, where, from as [object], where.level > 0 && isLimited()));
    } else uploads.delete(key);
    noteChange(picture);
  }

  /** What is written into a texture is in none of its uploads, and is placed by its own texels. */
  function keepWhole(picture: Picture | undefined): void {
    if (!picture || picture.isTarget || picture.isData) return;
    picture.drop(0);
    picture.isData = true;
    picture.uploads.clear();
  }

  const isWhole = (picture: Picture, [, level, x, y]: number[], size: Size): boolean =>
    !x && !y && isSameSize(size, picture.sizeWithout(level!));

  function compressedTexImage2D(...args: number[]): void {
    const [face, level, internal, width, height] = args as [number, number, number, number, number];
    const picture = boundPicture(face);
    if (level) picture?.drop(0);
    forward(below, 'compressedTexImage2D', args);
    if (!picture) return;
    picture.compressed = internal;
    if (level) picture.surface.noteLevel(level);
    else picture.surface.define({ width, height }, undefined);
    noteLevel(picture, { face, level, width, height, format: [internal] }, args.slice(6));
  }

  const onTexture = (name: 'texParameteri' | 'texParameterf') => (target: number, key: number, value: number) => {
    below[name](target, key, value);
    const isFilter = key === below.TEXTURE_MIN_FILTER || key === below.TEXTURE_MAG_FILTER;
    const picture = isFilter || (key === below.TEXTURE_BASE_LEVEL && value) ? boundPicture(target) : undefined;
    if (!isFilter) keepWhole(picture);
    else if (picture && key === below.TEXTURE_MIN_FILTER) picture.usesMipmaps = value > below.LINEAR;
    if (picture?.dropped) onChange();
  };

  addLayer(gl, {
    texImage2D(...args: number[]) {
      const [face, level, internal] = args as [number, number, number];
      const picture = boundPicture(face);
      if (level && !picture?.isTarget) picture?.drop(0);
      forward(below, 'texImage2D', args);
      if (!picture) return;
      const [format, type, ...from] = args.slice(args.length < 9 ? 3 : 6) as [number, number, unknown];
      picture.compressed = 0;
      noteLevel(picture, { face, level, ...picture.sizeWithout(level), format: [internal, format, type] }, from);
    },
    texSubImage2D(...args: number[]) {
      const [face, level] = args as [number, number];
      const picture = boundPicture(face);
      const isShort = args.length < 9;
      const [format, type, ...from] = args.slice(isShort ? 4 : 6) as [number, number, object];
      const size = isShort ? sizeOfSource(from[0]) : { width: args[4]!, height: args[5]! };
      const internal = picture && isWhole(picture, args, size) && picture.surface.format?.[0];
      if (!internal) keepWhole(picture);
      forward(below, 'texSubImage2D', args);
      if (internal) noteLevel(picture, { face, level, ...size, format: [internal, format, type] }, from);
    },
    texStorage2D(...args: Storage) {
      const [target, levels, internal, width, height] = args;
      const picture = boundPicture(target);
      if (picture && isCompressed(internal) && levels > 1) {
        promised.set(picture.surface, args);
        picture.surface.define({ width, height }, undefined);
        below.texParameteri(target, below.TEXTURE_MAX_LEVEL, levels - 1);
      } else below.texStorage2D(...args);
      if (!picture) return;
      picture.compressed = isCompressed(internal) ? internal : 0;
      noteChange(picture);
    },
    compressedTexImage2D,
    compressedTexSubImage2D(...args: number[]) {
      const [face, level, , , width, height, internal] = args as [...Storage, number, number];
      const picture = boundPicture(face);
      const storage = picture && promised.get(picture.surface);
      if (picture && (storage || picture.dropped) && isWhole(picture, args, { width, height })) {
        return compressedTexImage2D(face, level, internal, width, height, 0, ...args.slice(7));
      }
      if (storage && !picture.uploads.size && !picture.isData) {
        promised.delete(picture.surface);
        below.texStorage2D(...storage);
      }
      keepWhole(picture);
      // Blocks cannot be resampled, so one that could not be restored goes without.
      if (!picture?.dropped) forward(below, 'compressedTexSubImage2D', args);
    },
    copyTexSubImage2D: (...args: number[]) => (
      keepWhole(boundPicture(args[0]!)),
      forward(below, 'copyTexSubImage2D', args)
    ),
    framebufferTexture2D(...args: [number, number, number, object | null, number]) {
      const picture = args[3] ? pictures.get(args[3]) : undefined;
      if (picture?.uploads.size) keepWhole(picture);
      forward(below, 'framebufferTexture2D', args);
    },
    generateMipmap(target: number) {
      below.generateMipmap(target);
      const picture = boundPicture(target);
      if (!picture || picture.isTarget || picture.isRepaintedOften) return;
      // A cube map that has been drawn again.
      if (picture.changedAt < picture.surface.writtenAt) picture.repaints++;
      noteChange(picture);
    },
    texParameteri: onTexture('texParameteri'),
    texParameterf: onTexture('texParameterf'),
    deleteTexture(texture: WebGLTexture | null) {
      below.deleteTexture(texture);
      if (texture && pictures.has(texture)) pictures.set(texture, undefined);
    },
  });
  gl.canvas.addEventListener('webglcontextlost', () => (pictures = new IterableWeakMap()));

  return {
    all: () => pictures.keys().flatMap((texture) => pictures.get(texture) ?? []),
    of: (texture) => (texture ? pictures.get(texture) : undefined),
  };
}
