import { WORDS, Z } from './records.ts';
import { atLeast } from './support.ts';

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

/** A stable radix sort by z, which unlike `Array.prototype.sort` takes linear time and allocates nothing. */
export class DepthSort {
  /** Whether the last sort found nothing to move. */
  wasInOrder = true;
  #keys = new Int32Array(0);
  #order = new Int32Array(0);
  #spare = new Int32Array(0);
  readonly #starts = new Int32Array(DIGITS);

  /** The indices of the records from back to front, valid until the next call. */
  sort(words: Int32Array, count: number): Int32Array {
    const keys = (this.#keys = atLeast(this.#keys, count));
    const order = (this.#order = atLeast(this.#order, count));
    this.#spare = atLeast(this.#spare, count);
    let inOrder = true;
    for (let i = 0; i < count; i++) {
      // A float is a sign and a magnitude. As an ordinary integer it sorts the same, and -0 ties with 0.
      const bits = words[i * WORDS + Z]!;
      keys[i] = bits < 0 ? -(bits & 0x7fffffff) : bits;
      order[i] = i;
      if (i > 0 && keys[i]! < keys[i - 1]!) inOrder = false;
    }
    this.wasInOrder = inOrder;
    if (!inOrder) for (let shift = 0; shift < 32; shift += DIGIT_BITS) this.#sortByDigit(count, shift);
    return this.#order;
  }

  #sortByDigit(count: number, shift: number): void {
    const keys = this.#keys;
    const from = this.#order;
    const to = this.#spare;
    const starts = this.#starts.fill(0);
    // Flipping the sign bit puts negative keys first.
    for (let i = 0; i < count; i++) starts[((keys[i]! ^ (1 << 31)) >>> shift) & (DIGITS - 1)]!++;
    for (let digit = 0, total = 0; digit < DIGITS; digit++) {
      const size = starts[digit]!;
      starts[digit] = total;
      total += size;
    }
    for (let i = 0; i < count; i++) {
      const index = from[i]!;
      to[starts[((keys[index]! ^ (1 << 31)) >>> shift) & (DIGITS - 1)]!++] = index;
    }
    this.#order = to;
    this.#spare = from;
  }
}
