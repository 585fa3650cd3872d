// What the scaler knows of a context. A size is the game's own unless it is called real.

export type Gl = WebGL2RenderingContext;

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = [left: number, bottom: number, right: number, top: number];

/** What `texImage2D` takes as its internal format, format and type. A renderbuffer has only the first. */
export type Format = readonly [internal: number, format?: number, type?: number];

export const TEXTURE_2D = 0x0de1;
export const CUBE_MAP = 0x8513;
export const RENDERBUFFER = 0x8d41;
export const COLOR_0 = 0x8ce0;

/** Anything that holds pixels: a texture, a renderbuffer or the canvas. */
export class Surface implements Size {
  readonly object: object | null;
  /** What it is bound as. The canvas has 0. */
  readonly kind: number;
  width = 0;
  height = 0;
  readonly real = { width: 0, height: 0, samples: 0 };
  samples = 0;
  levels = 1;
  /** Without one, it cannot be allocated again. */
  format: Format | undefined;
  hasGeneratedMipmaps = false;
  isNearest = false;

  /** The last frame that drew to it. */
  writtenAt = -Infinity;
  /** How many frames have drawn it anew, one soon after another. */
  redraws = 0;
  /** Whether more than quads have been drawn to it, with a depth buffer. */
  hasGeometry = false;
  /** Whether it has been sampled into the picture on the screen. */
  isShown = false;
  resolvesTo: Surface | undefined;
  /** Where it was last attached, which tells colour from depth. */
  attachment = COLOR_0;
  /** Why it must have its own size, and until which frame. */
  keptBecause = '';
  keptUntil = -Infinity;
  /** Whether a draw that samples it needs a look: a target always does, and a picture until it has been shown. */
  isWatched = false;

  constructor(object: object | null, kind: number) {
    this.object = object;
    this.kind = kind;
  }

  get isScaled(): boolean {
    return !isSameSize(this, this.real);
  }

  get hasMipmaps(): boolean {
    return this.levels > 1 || this.hasGeneratedMipmaps;
  }

  /** The game has allocated it, or its first level. */
  define({ width, height }: Size, format: Format | undefined, samples = 0): void {
    const size = { width: Math.trunc(width), height: Math.trunc(height), samples };
    if (!isSameSize(this, size)) Object.assign(this, { levels: 1, hasGeneratedMipmaps: false, redraws: 0 });
    Object.assign(this, size, { format });
    Object.assign(this.real, size);
  }

  /** The game has written a smaller level, which cannot then be made from the first. */
  noteLevel(level: number): void {
    this.levels = Math.max(this.hasGeneratedMipmaps ? mipmapCount(this) : this.levels, level + 1);
    this.hasGeneratedMipmaps = false;
  }

  keep(because: string, until = Infinity): void {
    if (until <= this.keptUntil) return;
    this.keptBecause = because;
    this.keptUntil = until;
  }
}

export interface Framebuffer {
  object: WebGLFramebuffer | null;
  /** By attachment point. */
  attachments: Map<number, Surface>;
  /** The same, with the first colour buffer first. */
  surfaces: Surface[];
  hasDepth: boolean;
  /** It was made before the scaler came, or by WebXR, and may have attachments that are not known. */
  isForeign: boolean;
}

/** One of a program's 2D or cube samplers. */
export interface Sampler {
  unit: number;
  isCube: boolean;
  /** One of an array. A batcher leaves old textures on those that it has no use for. */
  isBatched: boolean;
  isShadow: boolean;
  /** A vertex shader reads it, or its name is that of a table or a font. */
  isData: boolean;
  /** The shader counts its texels, with `texelFetch` or `textureSize`. */
  countsTexels: boolean;
  /** The shader picks its mipmaps by number. */
  picksMipmaps: boolean;
}

export interface State {
  /** The context as it is without the scaler. */
  readonly raw: Gl;
  readonly isWebGl2: boolean;
  readonly canvas: Surface;
  readonly surfaces: WeakMap<object, Surface>;
  /** Counts the frames that have drawn to the canvas. */
  frame: number;
  drawTo: Framebuffer;
  readFrom: Framebuffer;
  /** The 2D texture and the cube map of each texture unit, in turn. */
  readonly textures: (Surface | undefined)[];
  /** For each texture unit, its sampler object, which overrules a texture's own filters. */
  readonly filters: ({ isNearest: boolean } | undefined)[];
  /** A bit for each unit that the program in use reads as data, so that any texture put there needs a look. */
  dataUnits: number;
  /** Whether what the next draw writes to, or what it reads, may differ from the last one's. */
  isPassStale: boolean;
  areInputsStale: boolean;
  /** Told before a draw samples a texture that is watched. */
  onSample?(texture: Surface, sampler: Sampler): void;
  onFrameEnd?(): void;
}

/** Call after anything that may change what a draw writes or reads. */
export function invalidate(state: State): void {
  state.isPassStale = state.areInputsStale = true;
}

export const isSameSize = (a: Size, b: Size): boolean => a.width === b.width && a.height === b.height;

export const isPowerOfTwo = ({ width, height }: Size): boolean => !((width & (width - 1)) | (height & (height - 1)));

export const nextPowerOfTwo = (length: number): number => 1 << (32 - Math.clz32(length - 1));

export const mipmapCount = ({ width, height }: Size): number => 32 - Math.clz32(Math.max(width, height));

export const toRealX = (surface: Surface, x: number): number =>
  surface.isScaled ? Math.round((x * surface.real.width) / surface.width) : x;

export const toRealY = (surface: Surface, y: number): number =>
  surface.isScaled ? Math.round((y * surface.real.height) / surface.height) : y;

export function surfaceOf({ surfaces }: State, object: object, kind: number): Surface {
  let surface = surfaces.get(object);
  if (!surface) surfaces.set(object, (surface = new Surface(object, kind)));
  return surface;
}

/** The six faces of a cube map follow its two names. */
export const kindOf = (target: number): number => (target > CUBE_MAP && target < CUBE_MAP + 8 ? CUBE_MAP : target);

export const facesOf = ({ kind }: Surface): number[] =>
  kind === CUBE_MAP ? [2, 3, 4, 5, 6, 7].map((face) => CUBE_MAP + face) : [kind];

/** For each kind, the parameter that says what is bound. The last two are 3D textures and arrays. */
const BINDINGS: Record<number, number> = {
  [TEXTURE_2D]: 0x8069,
  [CUBE_MAP]: 0x8514,
  [RENDERBUFFER]: 0x8ca7,
  0x806f: 0x806a,
  0x8c1a: 0x8c1d,
};

/** Browsers answer this without asking the GPU. */
export const boundObject = (raw: Gl, kind: number): object | null =>
  kind in BINDINGS ? (raw.getParameter(BINDINGS[kind]!) as object | null) : null;

export function boundSurface(state: State, target: number): Surface | undefined {
  const object = boundObject(state.raw, kindOf(target));
  return object ? surfaceOf(state, object, kindOf(target)) : undefined;
}

/** Binds a surface for as long as `work` takes. */
export function whileBound(raw: Gl, { object, kind }: Pick<Surface, 'object' | 'kind'>, work: () => void): void {
  const bind = (bound: object | null): void =>
    kind === RENDERBUFFER ? raw.bindRenderbuffer(kind, bound) : raw.bindTexture(kind, bound);
  const before = boundObject(raw, kind);
  bind(object);
  work();
  bind(before);
}
