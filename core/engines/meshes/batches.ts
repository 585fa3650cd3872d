// Finding the draws that one instanced draw can stand for.
import { cvar } from '../../kernel/cvars/index.ts';
import { levelsOf } from '../kit/index.ts';

export const instancingFeature = {
  cvars: {
    'r.MeshDrawCommands.DynamicInstancing': cvar.bool(false, {
      help: 'Whether meshes with the same geometry and material are drawn together',
    }),
  },
  levels: levelsOf('ViewDistanceQuality', { 'r.MeshDrawCommands.DynamicInstancing': [1, 1, 0, 0] }),
};

/** Draws of one material and geometry that still differ are compared one by one, so only so many kinds are kept. */
const MOST_KINDS = 24;
/** A geometry of so few vertices is a flat card. */
const CARD_VERTICES = 6;

/** The draws of one material. */
export interface MaterialBatches<Draw> {
  batches: Draw[][];
  /** How many draws the material has, in batches or not. */
  draws: number;
  byGeometry: Map<object, Draw[][]>;
}

/** Sorts draws by material, and then into batches of like ones, each in the order given. */
export class Batches<Material, Draw> {
  readonly byMaterial = new Map<Material, MaterialBatches<Draw>>();
  readonly #isAlike: (a: Draw, b: Draw) => boolean;

  constructor(isAlike: (a: Draw, b: Draw) => boolean) {
    this.#isAlike = isAlike;
  }

  /** Without a geometry, the draw is only counted. Returns whether it is in a batch. */
  add(draw: Draw, material: Material, geometry?: object): boolean {
    let all = this.byMaterial.get(material);
    if (!all) this.byMaterial.set(material, (all = { batches: [], draws: 0, byGeometry: new Map() }));
    all.draws++;
    if (!geometry) return false;
    let kinds = all.byGeometry.get(geometry);
    if (!kinds) all.byGeometry.set(geometry, (kinds = []));
    for (const batch of kinds) if (this.#isAlike(batch[0]!, draw)) return (batch.push(draw), true);
    if (kinds.length === MOST_KINDS) return false;
    const batch = [draw];
    kinds.push(batch);
    all.batches.push(batch);
    return true;
  }
}

/** Cards that share a picture with other shapes are sprites of an atlas. They may overlap at one depth, in an order. */
export const maySpritesOverlap = (
  vertices: number,
  isPictured: boolean,
  { batches }: MaterialBatches<unknown>,
): boolean => vertices <= CARD_VERTICES && isPictured && batches.length > 1;

/** After a look at this many draws that merged none, this many views go without one. */
const MANY_DRAWS = 64;
const VIEWS_ASLEEP = 15;

/** Keeps a scene that has nothing to merge from paying for the search in every frame. */
export class Backoff<Key extends object> {
  readonly #asleep = new WeakMap<Key, number>();

  /** Whether to look in this view. */
  isDue(key: Key): boolean {
    const left = this.#asleep.get(key);
    if (left) this.#asleep.set(key, left - 1);
    return !left;
  }

  /** Tells what a look has found. */
  note(key: Key, draws: number, hasLikeDraws: boolean): void {
    this.#asleep.set(key, hasLikeDraws || draws < MANY_DRAWS ? 0 : VIEWS_ASLEEP);
  }
}

/** A spare is freed once it has gone unused for this many passes, or up to twice as many. */
const SPARE_PASSES = 120;

/** Buffers for instances, each of which serves one draw of a pass, and the same one in the next if nothing changes. */
export class Pool<Key, Item> {
  readonly #kept = new Map<Key, { items: Item[]; used: number; pass: number; mostUsed: number }>();
  readonly #free: (item: Item) => void;
  #pass = 0;

  constructor(free: (item: Item) => void) {
    this.#free = free;
  }

  /** The next of a key's items, or what `make` gives if there is none or it does not fit. */
  take(key: Key, fits: (item: Item) => boolean, make: () => Item): Item {
    let kept = this.#kept.get(key);
    if (!kept) this.#kept.set(key, (kept = { items: [], used: 0, pass: -1, mostUsed: 0 }));
    if (kept.pass !== this.#pass) Object.assign(kept, { used: 0, pass: this.#pass });
    const at = kept.used++;
    kept.mostUsed = Math.max(kept.mostUsed, kept.used);
    const item = kept.items[at];
    if (item && fits(item)) return item;
    if (item) this.#free(item);
    return (kept.items[at] = make());
  }

  nextPass(): void {
    if (++this.#pass % SPARE_PASSES) return;
    this.#kept.forEach((kept, key) => {
      kept.items.splice(kept.mostUsed).forEach(this.#free);
      if (!kept.mostUsed) this.#kept.delete(key);
      kept.mostUsed = 0;
    });
  }

  clear(): void {
    for (const { items } of this.#kept.values()) items.forEach(this.#free);
    this.#kept.clear();
  }
}

/** Room for some instances, and for a few more. */
export const capacityFor = (count: number): number => 2 ** Math.ceil(Math.log2(Math.max(count, 16)));
