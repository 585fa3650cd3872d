import { notOneOf, unusable } from './errors.ts';
import type { Frame } from './frames.ts';
import type { Renderer } from './renderer.ts';

export type TextureSource = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | ImageData;

const FILTERS = ['linear', 'nearest'] as const;
const MIPMAPS = ['none', 'nearest', 'linear'] as const;

export interface Filtering {
  /** `linear` by default; `nearest` keeps pixel art sharp. */
  filter?: (typeof FILTERS)[number];
  /** `none` by default; `nearest` reads the closest mipmap, and `linear` blends two (trilinear filtering). */
  mipmaps?: (typeof MIPMAPS)[number];
  /** 1 by default, and held to what the device offers. */
  anisotropy?: number;
}

export interface TextureOptions extends Filtering {
  /** The size that frames are measured in, and drawn at. By default the picture's size in pixels. */
  width?: number;
  height?: number;
}

/** Fractional frames may add up to a hair more than the texture. */
const ROUNDING = 1e-6;

/** A worker has no document, and a page before iOS 16.4 has no `OffscreenCanvas`. */
const blankCanvas = (): HTMLCanvasElement | OffscreenCanvas =>
  globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);

/** A picture that frames are cut from, made by `batcher.texture`. */
export class Texture {
  readonly width: number;
  readonly height: number;
  /** @internal Unique among the live textures of a batcher, and small enough to index an array. */
  readonly id: number;
  /** @internal Null once disposed. */
  owner: Renderer | null;
  /** @internal A copy, so that the source may be closed or painted over and a lost context still be restored. */
  readonly picture = blankCanvas();
  /** @internal */
  filtering: Required<Filtering> = { filter: 'linear', mipmaps: 'none', anisotropy: 1 };
  /** @internal Whether the GPU has yet to see the picture or the filtering. */
  changed = true;
  readonly #frames = new Map<string, Frame>();

  /** @internal */
  constructor(owner: Renderer, source: TextureSource, options: TextureOptions) {
    this.owner = owner;
    this.update(source);
    this.setFiltering(options);
    this.width = options.width ?? this.picture.width;
    this.height = options.height ?? this.picture.height;
    this.id = this.frame().id;
  }

  /** A rectangle of the texture; with no arguments, all of it. The same rectangle gives the same frame. */
  frame(x = 0, y = 0, width = this.width - x, height = this.height - y): Frame {
    const { frameTable } = this.#liveOwner();
    const key = `${width}×${height} at ${x}, ${y}`;
    const fits = x + width <= this.width + ROUNDING && y + height <= this.height + ROUNDING;
    if (!(x >= 0 && y >= 0 && width > 0 && height > 0 && fits)) {
      throw new RangeError(`A frame of ${key} does not fit a texture of ${this.width}×${this.height}.`);
    }
    const frame = this.#frames.get(key) ?? frameTable.add(this, x, y, width, height);
    this.#frames.set(key, frame);
    return frame;
  }

  /** Cuts a sheet into equal frames, row by row, with `spacing` between them. */
  grid(width: number, height: number, spacing = 0): Frame[] {
    if (!(spacing >= 0)) throw new RangeError(`A grid cannot have a spacing of ${spacing}.`);
    const frames = [];
    for (let y = 0; y === 0 || y + height <= this.height + ROUNDING; y += height + spacing) {
      for (let x = 0; x === 0 || x + width <= this.width + ROUNDING; x += width + spacing) {
        frames.push(this.frame(x, y, width, height));
      }
    }
    return frames;
  }

  /** Replaces the picture. At another resolution, frames and layers stay valid and sprites keep their size. */
  update(source: TextureSource): void {
    const { maxTextureSize } = this.#liveOwner();
    const { width, height } =
      'naturalWidth' in source ? { width: source.naturalWidth, height: source.naturalHeight } : source;
    // An image knows its size before it has all its pixels.
    if (!(width > 0 && height > 0) || ('complete' in source && !source.complete)) {
      throw new RangeError('The picture is empty. Is it still loading, or already closed?');
    }
    if (Math.max(width, height) > maxTextureSize) {
      throw new RangeError(`The picture is ${width}×${height}, and this device allows ${maxTextureSize} a side.`);
    }
    Object.assign(this.picture, { width, height });
    // This hint keeps the copy in main memory, where it outlives a reset of the GPU.
    const context = this.picture.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    if ('data' in source) context.putImageData(source, 0, 0);
    else context.drawImage(source, 0, 0, width, height);
    this.changed = true;
  }

  /** Changes the settings given, and keeps the others. */
  setFiltering(changes: Filtering): void {
    this.#liveOwner();
    const {
      filter = this.filtering.filter,
      mipmaps = this.filtering.mipmaps,
      anisotropy = this.filtering.anisotropy,
    } = changes;
    if (!FILTERS.includes(filter)) throw notOneOf('filter', filter, FILTERS);
    if (!MIPMAPS.includes(mipmaps)) throw notOneOf('mipmaps', mipmaps, MIPMAPS);
    this.filtering = { filter, mipmaps, anisotropy };
    this.changed = true;
  }

  /** Frees the picture and its frames. Drawing them afterwards is an error. */
  dispose(): void {
    const { owner } = this;
    if (!owner) return;
    for (const frame of this.#frames.values()) owner.frameTable.remove(frame);
    owner.pictures.remove(this);
    this.#frames.clear();
    this.picture.width = this.picture.height = 0;
    this.owner = null;
  }

  #liveOwner(): Renderer {
    if (!this.owner) throw unusable(this);
    return this.owner;
  }
}
