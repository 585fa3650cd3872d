import { atLeast, notOneOf } from './support.ts';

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

/** A rectangle of a texture, made by `texture.frame`, `texture.grid` or a `Sheet`. */
export interface Frame {
  readonly texture: Texture;
  readonly x: number;
  readonly y: number;
  /** The size of a sprite that shows it, which for a trimmed frame is the size before trimming. */
  readonly width: number;
  readonly height: number;
  /** The anchor of a sprite that has none of its own, from 0 to 1. */
  readonly pivotX: number;
  readonly pivotY: number;
  /** @internal */
  readonly id: number;
}

export type Rectangle = readonly [x: number, y: number, width: number, height: number];

/** What a packer did to a picture to fit it on a sheet. */
export interface Packing {
  /** It lies a quarter turn clockwise. */
  rotated: boolean;
  /** Of the picture before it was trimmed and scaled. */
  size: readonly [width: number, height: number];
  /** The part of that picture which is on the sheet. */
  kept: Rectangle;
  pivot: readonly [x: number, y: number];
}

/** Fractional frames may add up to a hair more than the texture. */
const ROUNDING = 1e-6;
/** The largest canvas that iOS makes. */
const CANVAS_PIXELS = 4096 * 4096;

type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** A worker has no document, and a page before iOS 16.4 has no `OffscreenCanvas`. */
const blankCanvas = (): Canvas => globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1);

/** A picture that frames are cut from, made by `batcher.texture`. */
export class Texture {
  readonly width: number;
  readonly height: number;
  /** @internal Unique among the live textures of a batcher, and small enough to index an array. */
  readonly id: number;
  /** @internal Null once disposed. */
  owner: Library | null;
  /**
   * @internal A copy, so that the source may be closed or painted over and a lost context still be restored.
   * It is in strips, from the top, each small enough to be a canvas.
   */
  readonly picture = { width: 0, height: 0, strips: [] as Canvas[] };
  /** @internal */
  filtering: Required<Filtering> = { filter: 'linear', mipmaps: 'none', anisotropy: 1 };
  /** @internal The GPU's copy, made when it is first drawn. */
  handle: WebGLTexture | null = null;
  /** @internal Whether the GPU has yet to see the picture or the filtering. */
  changed = true;
  readonly #frames = new Map<string, Frame>();

  /** @internal */
  constructor(owner: Library, source: TextureSource, options: TextureOptions) {
    this.owner = owner;
    this.update(source);
    this.setFiltering(options);
    this.width = options.width ?? this.picture.width;
    this.height = options.height ?? this.picture.height;
    this.id = this.frame().id;
    owner.textures.add(this);
  }

  /** A rectangle of the texture; with no arguments, all of it. The same rectangle gives the same frame. */
  frame(x = 0, y = 0, width = this.width - x, height = this.height - y): Frame {
    return this.cut([x, y, width, height], {
      rotated: false,
      size: [width, height],
      kept: [0, 0, width, height],
      pivot: [0.5, 0.5],
    });
  }

  /** Cuts a sheet into equal frames, row by row, with `spacing` between them and a `margin` round them all. */
  grid(width: number, height: number, spacing = 0, margin = 0): Frame[] {
    if (!(spacing >= 0)) throw new RangeError(`A grid cannot have a spacing of ${spacing}.`);
    if (!(margin >= 0)) throw new RangeError(`A grid cannot have a margin of ${margin}.`);
    const frames = [];
    for (let y = margin; y === margin || y + height <= this.height - margin + ROUNDING; y += height + spacing) {
      for (let x = margin; x === margin || x + width <= this.width - margin + ROUNDING; x += width + spacing) {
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
    const { strips } = Object.assign(this.picture, { width, height });
    const rows = Math.floor(CANVAS_PIXELS / width);
    this.#keepStrips(Math.ceil(height / rows));
    for (let i = 0, top = 0; top < height; i++, top += rows) {
      const strip = Object.assign((strips[i] ??= blankCanvas()), { width, height: Math.min(rows, height - top) });
      // This hint keeps the copy in main memory, where it outlives a reset of the GPU.
      const context = strip.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D | null;
      if (!context) throw new RangeError(`The browser has no memory left for a picture of ${width}×${height}.`);
      if ('data' in source) context.putImageData(source, 0, -top);
      else context.drawImage(source, 0, -top, width, height);
    }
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
    for (const frame of this.#frames.values()) owner.removeFrame(frame);
    owner.textures.delete(this);
    this.release();
    this.#frames.clear();
    this.#keepStrips(0);
    this.owner = null;
  }

  /** @internal Lets go of the GPU's copy, which is made again when needed. */
  release(): void {
    this.#liveOwner().gl.deleteTexture(this.handle);
    this.handle = null;
    this.changed = true;
  }

  /** @internal */
  cut(region: Rectangle, packing: Packing): Frame {
    const owner = this.#liveOwner();
    const [x, y, width, height] = region;
    const fits = x + width <= this.width + ROUNDING && y + height <= this.height + ROUNDING;
    // Trimming may leave nothing of a picture, but it had a size before.
    const [fullWidth, fullHeight] = packing.size;
    if (!(x >= 0 && y >= 0 && width >= 0 && height >= 0 && fullWidth > 0 && fullHeight > 0 && fits)) {
      throw new RangeError(
        `A frame of ${width}×${height} at ${x}, ${y} does not fit a texture of ${this.width}×${this.height}.`,
      );
    }
    const key = [region, packing.rotated, packing.size, packing.kept, packing.pivot].join();
    const frame = this.#frames.get(key) ?? owner.addFrame(this, region, packing);
    this.#frames.set(key, frame);
    return frame;
  }

  /** Empties the others, since iOS counts a canvas against its limit until it is collected. */
  #keepStrips(count: number): void {
    for (const strip of this.picture.strips.splice(count)) strip.width = strip.height = 0;
  }

  #liveOwner(): Library {
    if (!this.owner) throw unusable(this);
    return this.owner;
  }
}

export function unusable({ width, height, owner }: Texture): Error {
  return new Error(`The ${width}×${height} texture ${owner ? 'belongs to another batcher' : 'has been disposed'}.`);
}

const MAX_FRAMES = 1 << 18;
/** The smallest limit that WebGL2 allows. */
const SAFE_TEXTURE_SIZE = 2048;

// A frame is four texels of floats in the table that the vertex shader reads.
export const FRAME_WORDS = 16;
/** Left, top, right and bottom in the texture, from 0 to 1. A rotated frame has left and right exchanged. */
const EDGES = 0;
/** Left, top, right and bottom of what is drawn, in the untrimmed picture. */
export const QUAD = 4;
/** The untrimmed picture's width and height, and its pivot in the same units. */
const WHOLE = 8;
const TEXTURE_ID = 12;

/** The textures of one batcher. It numbers their frames, so that a sprite carries an id in place of a shape. */
export class Library {
  readonly gl: WebGL2RenderingContext;
  readonly textures = new Set<Texture>();
  /** By id. */
  readonly frames: Frame[] = [];
  words = new Int32Array(0);
  floats = new Float32Array(0);
  /** Whether the GPU has yet to see the table. */
  changed = false;
  readonly #freeIds: number[] = [];
  #maxTextureSize: number | null;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.#maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** A context that is lost from the start has no answer until it is restored. */
  get maxTextureSize(): number {
    return (this.#maxTextureSize ??= this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE)) ?? SAFE_TEXTURE_SIZE;
  }

  addFrame(texture: Texture, [x, y, across, down]: Rectangle, { rotated, size, kept, pivot }: Packing): Frame {
    const id = this.#freeIds.pop() ?? this.frames.length;
    if (id === MAX_FRAMES) {
      throw new RangeError(`A batcher holds at most ${MAX_FRAMES} frames. Dispose of unused textures.`);
    }
    this.words = atLeast(this.words, (id + 1) * FRAME_WORDS);
    const floats = (this.floats = new Float32Array(this.words.buffer));
    const [width, height] = size;
    const [pivotX, pivotY] = pivot;
    const [left, top, keptWidth, keptHeight] = kept;
    const edges = rotated ? [x + across, y, x, y + down] : [x, y, x + across, y + down];
    const at = id * FRAME_WORDS;
    edges.forEach((edge, i) => (floats[at + EDGES + i] = edge / (i % 2 ? texture.height : texture.width)));
    floats.set([left, top, left + keptWidth, top + keptHeight], at + QUAD);
    floats.set([width, height, pivotX * width, pivotY * height], at + WHOLE);
    // A texture takes its id from its first frame.
    floats[at + TEXTURE_ID] = texture.id ?? id;
    this.changed = true;
    return (this.frames[id] = { texture, id, x, y, width, height, pivotX, pivotY });
  }

  removeFrame(frame: Frame): void {
    this.#freeIds.push(frame.id);
  }
}
