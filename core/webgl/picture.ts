// One texture, as far as limits go: whether it may lose its largest mipmaps, and taking and returning them.
import type { Scaler } from './scaler.ts';
import {
  CUBE_MAP,
  facesOf,
  invalidate,
  mipmapCount,
  whileBound,
  type Sampler,
  type Size,
  type Surface,
} from './state.ts';
import { webGlTexelBytes } from './texel-bytes.ts';
import { dataOf, replayUpload, type Upload } from './uploads.ts';

/** Shrinking a texture each time that it is painted would cost more than it saves. */
const MAX_REPAINTS = 3;
/** For how many frames one that has not been seen on the screen may yet turn out to be data, or be baked from. */
const SETTLING_FRAMES = 30;

const UNSIGNED_BYTE = 0x1401;
/** RGB, RGBA, RGB8, RGBA8, R8, RG8 and SRGB8_ALPHA8: any GPU can draw to these. */
const BYTE_FORMATS = [0x1907, 0x1908, 0x8051, 0x8058, 0x8229, 0x822b, 0x8c43];

export class Picture {
  readonly surface: Surface;
  readonly #scaler: Scaler;
  /** By face and level. */
  readonly uploads = new Map<number, Upload>();
  /** Its format, if that is a compressed one. */
  compressed = 0;
  /** As a new texture's filter does. */
  usesMipmaps = true;
  /** Every texel of it counts. */
  isData = false;
  /** For one without mipmaps: how many halvings the screen would not show, by its engine's word. */
  spare = 0;
  repaints = 0;
  changedAt = 0;
  /** It has fewer texels than it should, and nothing to get them back from. */
  needsRestart = false;

  constructor(scaler: Scaler, surface: Surface) {
    this.#scaler = scaler;
    this.surface = surface;
  }

  /** The scaler's are sized by the screen. A cube map that was drawn is a picture like any other. */
  get isTarget(): boolean {
    return this.surface.writtenAt >= 0 && this.surface.kind !== CUBE_MAP;
  }

  get dropped(): number {
    const { width, height, real } = this.surface;
    return Math.round(Math.log2(Math.max(width, height) / Math.max(real.width, real.height))) || 0;
  }

  get isMipmapped(): boolean {
    return this.usesMipmaps && this.surface.hasMipmaps;
  }

  get isRepaintedOften(): boolean {
    return this.repaints > MAX_REPAINTS;
  }

  /** The frame from which it may shrink. */
  get settlesAt(): number {
    const { isShown, writtenAt } = this.surface;
    return isShown && writtenAt < 0 ? 0 : Math.max(this.changedAt, writtenAt) + SETTLING_FRAMES;
  }

  /** Whether the game gave it each level, which then have to be moved and cannot be made. */
  get #hasOwnLevels(): boolean {
    return !this.surface.hasGeneratedMipmaps && this.surface.levels > 1;
  }

  sizeWithout(dropped: number): Size {
    return { width: this.surface.width >> dropped || 1, height: this.surface.height >> dropped || 1 };
  }

  bytesWithout(dropped: number): number {
    const { surface } = this;
    const { width, height } = this.sizeWithout(dropped);
    const texelBytes = webGlTexelBytes(this.compressed || (surface.format?.[0] ?? 0), surface.format?.[2]);
    return width * height * facesOf(surface).length * texelBytes * (surface.hasMipmaps ? 4 / 3 : 1);
  }

  /** Says whether this use is the first to show that it is data. */
  noteUse({ isData, countsTexels, picksMipmaps }: Sampler): boolean {
    // Each level of a prefiltered environment stands for one roughness.
    const isPrefiltered = picksMipmaps && this.surface.kind === CUBE_MAP && !this.surface.hasGeneratedMipmaps;
    return !this.isData && (this.isData = isData || countsTexels || isPrefiltered || this.surface.isNearest);
  }

  /** How many levels it could lose, were there no floor. */
  get droppable(): number {
    const { surface, compressed } = this;
    const { isWebGl2 } = this.#scaler.state;
    if (this.isData || surface.isNearest || this.isRepaintedOften) return 0;
    // One that was given no picture is drawn to, by a way that the scaler does not see.
    if (!this.uploads.size && surface.writtenAt < 0) return 0;
    const [internal = 0, , type] = surface.format ?? [];
    const canDrawTo =
      type === UNSIGNED_BYTE ? BYTE_FORMATS.includes(internal) : isWebGl2 && surface.hasGeneratedMipmaps && !!type;
    if (!compressed && (!canDrawTo || (surface.kind === CUBE_MAP && !isWebGl2))) return 0;
    if (!this.isMipmapped) return this.#canUploadFrom(0) ? this.spare : 0;
    if (!this.#hasOwnLevels) return Infinity;
    let count = this.dropped;
    // The first level of a compressed texture has to be whole blocks.
    const isWholeBlocks = ({ width, height }: Size): boolean => !compressed || (width | height) % 4 === 0;
    while (count + 1 < surface.levels && isWholeBlocks(this.sizeWithout(count + 1)) && this.#canUploadFrom(count + 1))
      count++;
    return count;
  }

  #uploadsFrom(level: number): Upload[] {
    return [...this.uploads.values()].filter((upload) => (this.#hasOwnLevels ? upload.level >= level : !upload.level));
  }

  #canUploadFrom(level: number): boolean {
    const uploads = this.#uploadsFrom(level);
    const levels = this.#hasOwnLevels ? this.surface.levels - level : 1;
    return uploads.length === levels * facesOf(this.surface).length && uploads.every(dataOf);
  }

  #uploadFrom(level: number): void {
    const { state } = this.#scaler;
    const { raw } = state;
    const { surface } = this;
    whileBound(raw, surface, () => {
      for (const upload of this.#uploadsFrom(level)) replayUpload(state, upload, level);
      if (surface.hasGeneratedMipmaps) raw.generateMipmap(surface.kind);
      // A chain that stops short of one texel must say where.
      else if (state.isWebGl2 && this.#hasOwnLevels && surface.levels < mipmapCount(surface))
        raw.texParameteri(surface.kind, raw.TEXTURE_MAX_LEVEL, surface.levels - 1 - level);
    });
    Object.assign(surface.real, this.sizeWithout(level));
    invalidate(state);
  }

  /** For tools, whose experiments must destroy nothing: keeps the first level, from the GPU if need be. */
  #holdOriginal(): void {
    const { surface } = this;
    const { resampler } = this.#scaler;
    for (const upload of this.uploads.values()) upload.held = dataOf(upload);
    const [, format, type] = surface.format ?? [];
    if (this.dropped || this.#hasOwnLevels || this.#canUploadFrom(0) || format !== 0x1908 || type !== UNSIGNED_BYTE)
      return;
    for (const face of facesOf(surface)) {
      const { width, height } = surface;
      const held = resampler.read(surface, face);
      this.uploads.set(keyOf(face, 0), {
        face,
        level: 0,
        width,
        height,
        format: surface.format!,
        held,
        unpack: [0, 0, 0, 4],
      });
    }
  }

  /** Leaves it without so many of its largest levels or, where those cannot be had again, without more. */
  drop(levels: number, keepsOriginal = false): void {
    this.needsRestart = false;
    if (levels === this.dropped) return;
    if (keepsOriginal) this.#holdOriginal();
    if (levels < this.dropped || this.#hasOwnLevels) {
      const from = this.#hasOwnLevels ? levels : 0;
      this.needsRestart = !this.#canUploadFrom(from);
      if (this.needsRestart) return;
      this.#uploadFrom(from);
    }
    // Halving by steps gives just what a mipmap holds.
    for (let level = this.dropped + 1; level <= levels; level++)
      this.#scaler.resampler.resize(this.surface, this.sizeWithout(level));
    if (!keepsOriginal) for (const upload of this.uploads.values()) if (upload.level <= levels) upload.held = undefined;
  }
}

export const keyOf = (face: number, level: number): number => 32 * face + level;
