import { notOneOf } from './support.ts';
import type { Frame, Packing, Rectangle, Texture } from './texture.ts';

export interface SheetOptions {
  /** Set to false to leave the file's pivots out, so that every frame is centred. */
  pivots?: boolean;
}

/** What is read of a file. Any part may be missing, or of another type. */
interface SheetFile {
  frames?: Entry[] | Record<string, Entry>;
  /** TexturePacker's export for Phaser has one of these for each picture. */
  textures?: SheetFile[];
  size?: Box;
  animations?: Record<string, string[]>;
  meta?: { size?: Box; frameTags?: Tag[]; slices?: { keys?: SliceKey[] }[] };
}

type Box = Partial<Record<'x' | 'y' | 'w' | 'h', number>>;
type Tag = { name: string; from: number; to: number; direction?: string; repeat?: string };
type SliceKey = { frame: number; bounds?: Box; pivot?: Box };
type Entry = Partial<Record<'frame' | 'spriteSourceSize' | 'sourceSize' | 'pivot' | 'anchor', Box>> & {
  filename?: string;
  rotated?: boolean;
  triangles?: unknown[];
  duration?: number;
};

interface Cel {
  frame: Frame;
  duration: number;
}

/** In milliseconds. TexturePacker gives none, and this is what Aseprite starts with. */
const DEFAULT_DURATION = 100;
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

/** The named frames and animations of a texture, from the JSON that TexturePacker or Aseprite wrote for it. */
export class Sheet {
  /** In the file's order. */
  readonly frames: readonly Frame[];
  readonly #cels = new Map<string, Cel>();
  readonly #animations = new Map<string, Animation>();

  constructor(texture: Texture, json: unknown, { pivots = true }: SheetOptions = {}) {
    const file = (json ?? {}) as SheetFile;
    const { textures, animations, meta } = file;
    if (textures && textures.length > 1) {
      throw new RangeError(`The sheet has ${textures.length} pictures. Make a Sheet of each entry of "textures".`);
    }
    const { frames: listed, size = meta?.size } = textures?.[0] ?? file;
    if (!listed || typeof listed !== 'object') {
      throw new TypeError('The sheet has no "frames". Pass the parsed JSON from TexturePacker or Aseprite.');
    }
    // A file counts in the pixels of its picture, which a texture may measure otherwise.
    const unit = size?.w === texture.picture.width ? texture.width / texture.picture.width : 1;
    const sliceKeys = meta?.slices?.find(({ keys }) => keys?.some(({ pivot }) => pivot))?.keys;

    const cels = Object.entries<Entry>(listed).map(([key, entry], index) => {
      const name = Array.isArray(listed) ? (entry?.filename ?? key) : key;
      const sliceKey = sliceKeys?.findLast(({ frame }) => frame <= index);
      return naming(`Frame "${name}"`, () => {
        const { region, ...packing } = readEntry(entry ?? {}, unit, sliceKey);
        const { duration = DEFAULT_DURATION } = entry;
        if (!(Number.isFinite(duration) && duration > 0)) throw new RangeError('"duration" must be a number above 0.');
        const cel = { frame: texture.cut(region, pivots ? packing : { ...packing, pivot: [0.5, 0.5] }), duration };
        this.#cels.set(name, cel);
        return cel;
      });
    });
    this.frames = cels.map(({ frame }) => frame);

    for (const [name, names] of Object.entries(animations ?? {})) {
      this.#addAnimation(name, () => new Animation(names.map((name) => find(this.#cels, 'frame', name))));
    }
    for (const tag of meta?.frameTags ?? []) this.#addAnimation(tag.name, () => readTag(tag, cels));
  }

  frame(name: string): Frame {
    return find(this.#cels, 'frame', name).frame;
  }

  animation(name: string): Animation {
    return find(this.#animations, 'animation', name);
  }

  #addAnimation(name: string, read: () => Animation): void {
    this.#animations.set(name, naming(`Animation "${name}"`, read));
  }
}

/** Frames in the order that they play, each for its own time. It keeps no clock, so any number of sprites share it. */
export class Animation {
  /** One round: a ping-pong's way back is included. */
  readonly frames: readonly Frame[];
  /** Of one round, in milliseconds. */
  readonly duration: number;
  /** When each frame ends. */
  readonly #ends: number[];
  /** How many frames are shown before it stops. */
  readonly #steps: number;

  /** @internal */
  constructor(cels: Cel[], steps = Infinity) {
    if (cels.length === 0) throw new RangeError('It has no frames.');
    let time = 0;
    this.frames = cels.map(({ frame }) => frame);
    this.#ends = cels.map(({ duration }) => (time += duration));
    this.duration = time;
    this.#steps = steps;
  }

  /** The frame that shows so many milliseconds after the start. */
  frameAt(time: number): Frame {
    const { frames, duration } = this;
    const rounds = time > 0 ? Math.floor(time / duration) : 0;
    let step = 0;
    while (this.#ends[step]! <= time - rounds * duration) step++;
    return frames[Math.min(rounds * frames.length + step, this.#steps - 1) % frames.length]!;
  }
}

function readEntry(entry: Entry, unit: number, sliceKey?: SliceKey): Packing & { region: Rectangle } {
  // The rectangle round a polygon may hold parts of other pictures.
  if (entry.triangles) throw new TypeError('It is a polygon. Pack the sheet as rectangles.');
  const read = (field: 'frame' | 'spriteSourceSize' | 'sourceSize', key: keyof Box): number =>
    numberIn(entry, field, key) * unit;
  // The file gives a rotated frame's size as it was upright.
  const [x, y, w, h] = [read('frame', 'x'), read('frame', 'y'), read('frame', 'w'), read('frame', 'h')];
  const rotated = !!entry.rotated;
  const [left, top] = entry.spriteSourceSize ? [read('spriteSourceSize', 'x'), read('spriteSourceSize', 'y')] : [0, 0];
  const [width, height] = entry.sourceSize ? [read('sourceSize', 'w'), read('sourceSize', 'h')] : [w, h];

  const pivotAlong = (axis: 'x' | 'y', size: number): number => {
    if (entry.pivot ?? entry.anchor) return numberIn(entry, entry.pivot ? 'pivot' : 'anchor', axis);
    if (!sliceKey?.pivot) return 0.5;
    // Aseprite's is in pixels, from the corner of its slice.
    return ((numberIn(sliceKey, 'bounds', axis) + numberIn(sliceKey, 'pivot', axis)) * unit) / size;
  };
  return {
    region: rotated ? [x, y, h, w] : [x, y, w, h],
    rotated,
    untrimmed: [left, top, width, height],
    pivot: [pivotAlong('x', width), pivotAlong('y', height)],
  };
}

function readTag({ from, to, direction = 'forward', repeat }: Tag, cels: Cel[]): Animation {
  if (!cels[from] || !cels[to]) {
    throw new RangeError(`It runs from frame ${from} to ${to}, but the last is ${cels.length - 1}.`);
  }
  if (!DIRECTIONS.includes(direction)) throw notOneOf('direction', direction, DIRECTIONS);
  const pass = cels.slice(from, to + 1);
  if (direction.endsWith('reverse')) pass.reverse();
  const passes = Number(repeat) || Infinity;
  if (!direction.startsWith('pingpong') || pass.length === 1) return new Animation(pass, passes * pass.length);
  // Each way counts as a pass, and starts on the frame that ended the one before.
  return new Animation([...pass, ...pass.slice(1, -1).reverse()], passes * (pass.length - 1) + 1);
}

function numberIn<Field extends string>(owner: { [_ in NoInfer<Field>]?: Box }, field: Field, key: keyof Box): number {
  const value = owner[field]?.[key];
  if (!Number.isFinite(value)) throw new TypeError(`"${field}.${key}" is ${JSON.stringify(value)}, not a number.`);
  return value!;
}

function find<T>(named: Map<string, T>, kind: string, name: string): T {
  const found = named.get(name);
  if (found) return found;
  const some = [...named.keys()].slice(0, 5).join(', ') + (named.size > 5 ? ', …' : '');
  throw new RangeError(`The sheet has no ${kind} "${name}". It has: ${some || 'none'}.`);
}

/** Says which part of the file a fault is in. */
function naming<T>(part: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${part}: ${(error as Error).message}`);
  }
}
