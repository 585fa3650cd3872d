import { DepthSort } from './depth-sort.ts';
import { OverlapGrid } from './overlap-grid.ts';
import { WORDS, type Records } from './records.ts';
import { MULTIPLY } from './sprite.ts';
import { atLeast } from './support.ts';
import type { Texture } from './texture.ts';

/** The textures that a fragment shader may read on every device. */
export const SLOTS = 16;
/** How many batches back a sprite looks for one to join, which keeps planning linear. */
const LOOK_BACK = 64;

/** Puts a layer's records in drawing order and divides them into batches. All layers share its working memory. */
export class Planner {
  readonly #depthSort = new DepthSort();
  readonly #grid = new OverlapGrid();
  #batchOf = new Int32Array(0);
  #starts = new Int32Array(0);
  #grouped = new Int32Array(0);
  #copy = new Int32Array(0);

  plan(records: Records, batches: Batches, backToFront: boolean): void {
    const { count } = records;
    if (count === 0) return;
    const fitsOneDraw = records.textureCount <= SLOTS && !mixesBlends(records);
    let order = backToFront ? this.#depthSort.sort(records.words, count) : null;

    if (fitsOneDraw) {
      const batch = batches.add(records.multiplies(0));
      for (let i = 0; i < records.textureCount; i++) batch.admit(records.textures[i]!);
      batch.count = count;
      if (this.#depthSort.wasInOrder) return;
    } else if (order) order = this.#regroup(records, batches, order);
    else for (let i = 0; i < count; i++) this.#place(records, i, batches, batches.length - 1);

    if (order) this.#rearrange(records.words, order, count);
  }

  /** Lets each sprite join an earlier batch, as long as it passes nothing that it overlaps. Returns the new order. */
  #regroup(records: Records, batches: Batches, order: Int32Array): Int32Array {
    const { count } = records;
    const batchOf = (this.#batchOf = atLeast(this.#batchOf, count));
    const grid = this.#grid;
    grid.reset(records);
    for (let i = 0; i < count; i++) {
      const sprite = order[i]!;
      const earliest = Math.max(grid.latestBeneath(sprite, batchOf), batches.length - LOOK_BACK);
      batchOf[sprite] = this.#place(records, sprite, batches, earliest);
      grid.insert(sprite, batchOf);
    }

    const starts = (this.#starts = atLeast(this.#starts, batches.length));
    for (let batch = 0, total = 0; batch < batches.length; total += batches.pool[batch++]!.count) starts[batch] = total;
    const grouped = (this.#grouped = atLeast(this.#grouped, count));
    for (let i = 0; i < count; i++) grouped[starts[batchOf[order[i]!]!]!++] = order[i]!;
    return grouped;
  }

  /** Adds a sprite to the first batch from `earliest` on that can take it, or to a new one, and returns which. */
  #place(records: Records, sprite: number, batches: Batches, earliest: number): number {
    const { texture } = records.frameOf(sprite);
    const multiply = records.multiplies(sprite);
    for (let index = Math.max(earliest, 0); ; index++) {
      const batch = index < batches.length ? batches.pool[index]! : batches.add(multiply);
      if (batch.multiply !== multiply || !batch.admit(texture)) continue;
      batch.count++;
      return index;
    }
  }

  #rearrange(words: Int32Array, order: Int32Array, count: number): void {
    const copy = (this.#copy = atLeast(this.#copy, count * WORDS));
    for (let at = 0; at < count * WORDS; at++) copy[at] = words[at]!;
    for (let i = 0; i < count; i++) {
      const from = order[i]! * WORDS;
      for (let word = 0; word < WORDS; word++) words[i * WORDS + word] = copy[from + word]!;
    }
  }
}

/** Whether some sprites multiply, and some do not. */
function mixesBlends(records: Records): boolean {
  if (records.styles & MULTIPLY) for (let i = 0; i < records.count; i++) if (!records.multiplies(i)) return true;
  return false;
}

/** A run of records that one draw call can take. */
export class Batch {
  count = 0;
  multiply = false;
  /** Entries from `slots` on are left over from earlier frames: emptying an array would free its storage. */
  readonly textures: Texture[] = [];
  slots = 0;

  /** Gives the texture a slot if it has none, unless they are all taken. */
  admit(texture: Texture): boolean {
    for (let slot = 0; slot < this.slots; slot++) if (this.textures[slot] === texture) return true;
    if (this.slots === SLOTS) return false;
    this.textures[this.slots++] = texture;
    return true;
  }
}

/** A layer's batches in drawing order, pooled from frame to frame. */
export class Batches {
  readonly pool: Batch[] = [];
  length = 0;

  add(multiply: boolean): Batch {
    const batch = (this.pool[this.length++] ??= new Batch());
    batch.count = batch.slots = 0;
    batch.multiply = multiply;
    return batch;
  }

  trim(): void {
    this.pool.length = this.length;
  }
}
