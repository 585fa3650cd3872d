import { findOwners, findSprites, findWords, type Strip, type Tag } from './aseprite.ts';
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
  scale?: number;
  animations?: Record<string, string[]>;
  meta?: { app?: string; version?: string; size?: Box; scale?: number | string; frameTags?: Tag[]; slices?: Slice[] };
}

type Box = Partial<Record<'x' | 'y' | 'w' | 'h', number>>;
type Slice = { name?: string; keys?: SliceKey[] };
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

/** An animation as one sprite has it. It is read when it is first asked for, so a faulty one spoils no other. */
interface Version {
  sprite: string;
  strip?: Strip;
  /** False for the later layers of a sprite. */
  isDefault: boolean;
  read(): Animation;
  animation?: Animation;
}

/** The most that an Aseprite file holds. */
const MAX_FRAMES = 65535;
/** In milliseconds. TexturePacker gives none, and this is what Aseprite starts with. */
const DEFAULT_DURATION = 100;
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];

/** The named frames and animations of a texture, from the JSON that TexturePacker or Aseprite wrote for it. */
export class Sheet {
  /** In the file's order. */
  readonly frames: readonly Frame[];
  readonly #cels = new Map<string, Cel>();
  readonly #animations = new Map<string, Version[]>();

  constructor(texture: Texture, json: unknown, { pivots = true }: SheetOptions = {}) {
    const file = (json ?? {}) as SheetFile;
    const { textures, animations, meta } = file;
    if (textures && textures.length > 1) {
      throw new RangeError(`The sheet has ${textures.length} pictures. Make a Sheet of each entry of "textures".`);
    }
    const { frames: listed, size = meta?.size, scale = meta?.scale } = textures?.[0] ?? file;
    if (!listed || typeof listed !== 'object') {
      throw new TypeError('The sheet has no "frames". Pass the parsed JSON from TexturePacker or Aseprite.');
    }
    // A file counts in the pixels of its picture, which a texture may measure otherwise.
    const unit = size?.w === texture.picture.width ? texture.width / texture.picture.width : 1;
    // Such a texture has been given its size. Any other undoes the packer's scale.
    const zoom = unit === 1 && Number(scale) > 0 ? 1 / Number(scale) : unit;

    const entries = Object.entries<Entry>(listed);
    const names = entries.map(([key, entry]) => (Array.isArray(listed) ? `${entry?.filename ?? key}` : key));
    const tags = meta?.frameTags ?? [];
    const sprites = findSprites(names, tags, meta?.app, meta?.version);
    const sliceKeys = pivotKeys(sprites, meta?.slices ?? []);

    const cels = entries.map(([, entry], index) =>
      naming(`Frame "${names[index]}"`, () => {
        const { region, ...packing } = readEntry(entry ?? {}, zoom, sliceKeys[index]);
        const { duration = DEFAULT_DURATION } = entry;
        if (!(Number.isFinite(duration) && duration > 0)) throw new RangeError('"duration" must be a number above 0.');
        const frame = texture.cut(fitted(region, unit, texture), pivots ? packing : { ...packing, pivot: [0.5, 0.5] });
        return { frame, duration };
      }),
    );
    cels.forEach((cel, index) => this.#cels.set(names[index]!, cel));
    this.frames = cels.map(({ frame }) => frame);

    for (const [name, members] of Object.entries(animations ?? {})) {
      const read = (): Animation => new Animation(members.map((member) => find(this.#cels, 'frame', member)));
      this.#addAnimation(name, { sprite: '', isDefault: true, read });
    }
    for (const [index, owners] of findOwners(sprites, tags).entries()) {
      const tag = tags[index]!;
      for (const layers of owners) {
        const shown = layers.filter((layer) => layer.tags.has(tag));
        for (const [at, layer] of (shown.length ? shown : layers).entries()) {
          this.#addAnimation(tag.name, {
            sprite: layer.name,
            strip: layer,
            isDefault: !at,
            read: () => readTag(tag, layer, cels),
          });
        }
      }
    }
  }

  frame(name: string): Frame {
    return find(this.#cels, 'frame', name).frame;
  }

  /** Where a name fits several of the sheet's sprites or layers, `sprite` says which, by words of its frames' names. */
  animation(name: string, sprite?: string): Animation {
    const versions = find(this.#animations, 'animation', name);
    const exact = versions.filter((one) => one.sprite === sprite);
    const near = versions.filter((one) => sprite === undefined || findWords(one.sprite, sprite) >= 0);
    const fitting = exact.length ? exact : near.length > 1 ? near.filter(({ isDefault }) => isDefault) : near;
    return naming(`Animation "${name}"`, () => {
      if (fitting.length === 1) return (fitting[0]!.animation ??= fitting[0]!.read());
      const choices = versions.map((one) => JSON.stringify(one.sprite)).join(', ');
      const fits = fitting.length ? 'several sprites' : `no sprite "${sprite}"`;
      throw new RangeError(`It fits ${fits}. Name one as a second argument: ${choices}.`);
    });
  }

  #addAnimation(name: string, version: Version): void {
    const others = this.#animations.get(name)?.filter(({ strip }) => strip !== version.strip) ?? [];
    // Sprites whose frames are named alike are told apart by their order.
    const alike = others.filter(({ strip }) => strip?.name === version.sprite).length;
    this.#animations.set(name, [...others, alike ? { ...version, sprite: `${version.sprite} ${alike + 1}` } : version]);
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

/** The region is in the file's pixels, and the packing in those times `zoom`. */
function readEntry(entry: Entry, zoom: number, sliceKey?: SliceKey): Packing & { region: Rectangle } {
  // The rectangle round a polygon may hold parts of other pictures.
  if (entry.triangles) throw new TypeError('It is a polygon. Pack the sheet as rectangles.');
  const read = (field: 'frame' | 'spriteSourceSize' | 'sourceSize', key: keyof Box): number =>
    numberIn(entry, field, key);
  // The file gives a rotated frame's size as it was upright.
  const [x, y, outerWidth, outerHeight] = [
    read('frame', 'x'),
    read('frame', 'y'),
    read('frame', 'w'),
    read('frame', 'h'),
  ];
  // Aseprite counts its Inner Padding in `frame` alone.
  const { w: keptWidth = outerWidth, h: keptHeight = outerHeight } = entry.spriteSourceSize ?? {};
  const padding = outerWidth - keptWidth === outerHeight - keptHeight ? Math.max(0, outerWidth - keptWidth) >> 1 : 0;
  const [w, h] = [outerWidth - 2 * padding, outerHeight - 2 * padding];
  const rotated = !!entry.rotated;
  const [left, top] = entry.spriteSourceSize ? [read('spriteSourceSize', 'x'), read('spriteSourceSize', 'y')] : [0, 0];
  const [width, height] = entry.sourceSize ? [read('sourceSize', 'w'), read('sourceSize', 'h')] : [w, h];

  const pivotAlong = (axis: 'x' | 'y', size: number): number => {
    if (entry.pivot ?? entry.anchor) return numberIn(entry, entry.pivot ? 'pivot' : 'anchor', axis);
    if (!sliceKey?.pivot) return 0.5;
    // Aseprite's is in pixels, from the corner of its slice.
    return (numberIn(sliceKey, 'bounds', axis) + numberIn(sliceKey, 'pivot', axis)) / size;
  };
  return {
    region: [x + padding, y + padding, rotated ? h : w, rotated ? w : h],
    rotated,
    size: [width * zoom, height * zoom],
    kept: [left * zoom, top * zoom, w * zoom, h * zoom],
    pivot: [pivotAlong('x', width), pivotAlong('y', height)],
  };
}

/** A region in the texture's units. A packer that scales a sheet rounds its size, so a frame may overhang by a fraction. */
function fitted([x, y, w, h]: Rectangle, unit: number, { width, height }: Texture): Rectangle {
  const clip = (size: number, room: number): number => (size - room < unit ? Math.min(size, room) : size);
  return [x * unit, y * unit, clip(w * unit, width - x * unit), clip(h * unit, height - y * unit)];
}

/** By frame, the key of the slice that gives it a pivot. Slices are listed sprite by sprite, and count as tags do. */
function pivotKeys(sprites: Strip[][], slices: Slice[]): (SliceKey | undefined)[] {
  const pivoted = slices.filter(({ keys }) => keys?.some(({ pivot }) => pivot));
  const byFrame: (SliceKey | undefined)[] = [];
  for (const [at, layers] of sprites.entries()) {
    const named =
      sprites.length > 1 ? pivoted.find(({ name = '' }) => findWords(name, layers[0]!.name) >= 0) : undefined;
    const keys = (named ?? pivoted[pivoted.length === sprites.length ? at : 0])?.keys;
    for (const { indices } of layers) {
      indices.forEach((index, number) => (byFrame[index] = keys?.findLast(({ frame }) => frame <= number)));
    }
  }
  return byFrame;
}

/** A frame that Ignore Empty left out shows nothing, for as long as the frame before it. */
function celsOf({ from, to }: Tag, { indices, isNumbered }: Strip, cels: Cel[]): Cel[] {
  if (!(from >= 0 && from <= to && to < (isNumbered ? MAX_FRAMES : indices.length))) {
    throw new RangeError(`It runs from frame ${from} to ${to}, but the last is ${indices.length - 1}.`);
  }
  const found = Array.from({ length: to - from + 1 }, (_, step) => cels[indices[from + step] ?? -1]);
  let last = found.find(Boolean);
  if (!last) throw new RangeError(`Its frames, ${from} to ${to}, are not in the sheet.`);
  const { texture, width, height, pivotX, pivotY } = last.frame;
  const nothing: Rectangle = [0, 0, 0, 0];
  const blank = (): Frame =>
    texture.cut(nothing, { rotated: false, size: [width, height], kept: nothing, pivot: [pivotX, pivotY] });
  return found.map((cel) => (last = cel ?? { frame: blank(), duration: last!.duration }));
}

function readTag(tag: Tag, strip: Strip, cels: Cel[]): Animation {
  const { direction = 'forward', repeat } = tag;
  if (!DIRECTIONS.includes(direction)) throw notOneOf('direction', direction, DIRECTIONS);
  const pass = celsOf(tag, strip, cels);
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
