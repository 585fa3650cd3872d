import { atLeast } from './arrays.ts';
import type { Batches } from './batches.ts';
import type { Contents } from './contents.ts';
import { DepthSort } from './depth-sort.ts';
import type { Frame } from './frames.ts';
import { OverlapGrid } from './overlap-grid.ts';
import { FRAME_SHIFT, MAX_FRAMES, MULTIPLY, SLOTS, STYLE, WORDS } from './layout.ts';

/** How many batches back a sprite looks for one to join, which keeps planning linear. */
const LOOK_BACK = 64;

/** Puts a layer's records in drawing order and divides them into batches. All layers share its working memory. */
export class Planner {
  readonly #frames: readonly Frame[];
  readonly #depthSort = new DepthSort();
  readonly #grid = new OverlapGrid();
  #batchOf = new Int32Array(0);
  #starts = new Int32Array(0);
  #grouped = new Int32Array(0);
  #copy = new Int32Array(0);

  constructor(frames: readonly Frame[]) {
    this.#frames = frames;
  }

  plan(contents: Contents, backToFront: boolean): void {
    const { records, batches } = contents;
    const { count } = records;
    if (count === 0) return;
    let order = backToFront && !records.packed ? this.#depthSort.sort(records.words, count) : null;

    if (contents.textureCount <= SLOTS && !(contents.usesMultiply && contents.usesOtherBlends)) {
      const batch = batches.add(contents.usesMultiply);
      for (let i = 0; i < contents.textureCount; i++) batch.slotFor(contents.textures[i]!);
      batch.count = count;
    } else {
      records.unpack();
      if (order) order = this.#regroup(contents, order);
      else for (let i = 0; i < count; i++) this.#place(records.words, i, batches, batches.length - 1);
    }
    if (order) this.#rearrange(records.words, order, count);
  }

  /** Lets each sprite join an earlier batch, as long as it passes nothing that it overlaps. Returns the new order. */
  #regroup({ records, batches }: Contents, order: Int32Array): Int32Array {
    const { count } = records;
    const batchOf = (this.#batchOf = atLeast(this.#batchOf, count));
    const grid = this.#grid;
    grid.reset(records.floats, count);
    for (let i = 0; i < count; i++) {
      const sprite = order[i]!;
      const earliest = Math.max(grid.latestBeneath(sprite, batchOf), batches.length - LOOK_BACK);
      batchOf[sprite] = this.#place(records.words, sprite, batches, earliest);
      grid.insert(sprite, batchOf);
    }

    const starts = (this.#starts = atLeast(this.#starts, batches.length));
    for (let batch = 0, total = 0; batch < batches.length; total += batches.pool[batch++]!.count) starts[batch] = total;
    const grouped = (this.#grouped = atLeast(this.#grouped, count));
    for (let i = 0; i < count; i++) grouped[starts[batchOf[order[i]!]!]!++] = order[i]!;
    return grouped;
  }

  /** Adds a sprite to the first batch from `earliest` on that can take it, or to a new one, and returns which. */
  #place(words: Int32Array, sprite: number, batches: Batches, earliest: number): number {
    const at = sprite * WORDS + STYLE;
    const style = words[at]!;
    const { texture } = this.#frames[(style >> FRAME_SHIFT) & (MAX_FRAMES - 1)]!;
    const multiply = (style & MULTIPLY) !== 0;
    for (let index = Math.max(earliest, 0); ; index++) {
      const batch = index < batches.length ? batches.pool[index]! : batches.add(multiply);
      const slot = batch.multiply === multiply ? batch.slotFor(texture) : -1;
      if (slot < 0) continue;
      words[at] = (style & -SLOTS) | slot;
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
