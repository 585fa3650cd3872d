// An endless archipelago of isometric tiles. The u axis runs down to the right, and v down to the left.
import { clamp, noise } from '../math.ts';

export const HALF_WIDTH = 26;
export const HALF_HEIGHT = 13;
/** How much higher each level stands. The sea is level 0. */
export const RISE = 11;
export const TOP_LEVEL = 7;
export const ROWS_PER_BAND = 3;

/** Negative under the sea, and about one a level above it. */
export function elevation(u: number, v: number): number {
  const shape =
    0.66 * noise(u / 8.5, v / 8.5, 3) + 0.26 * noise(u / 3.7 + 9, v / 3.7, 5) + 0.08 * noise(u / 1.6, v / 1.6, 8);
  return (shape - 0.51) * 18;
}

const levelAt = (u: number, v: number): number => clamp(Math.ceil(elevation(u + 0.5, v + 0.5)), 0, TOP_LEVEL);

export const screenX = (u: number, v: number): number => (u - v) * HALF_WIDTH;
export const screenY = (u: number, v: number, level: number): number => (u + v) * HALF_HEIGHT - level * RISE;

/** A strip of land across the view. A row is u + v, and a column u - v. */
export class Band {
  readonly #firstRow: number;
  /** On each side of the middle. */
  readonly #columns: number;
  readonly #levels = new Map<number, number>();

  constructor(firstRow: number, columns: number) {
    this.#firstRow = firstRow;
    this.#columns = columns;
  }

  /** `levelAt`, remembered, since each tile is asked about by all its neighbours. */
  level(u: number, v: number): number {
    const key = (u + v - this.#firstRow) * 4096 + u - v;
    const level = this.#levels.get(key) ?? levelAt(u, v);
    this.#levels.set(key, level);
    return level;
  }

  /** Visits the tiles from back to front. */
  forEachTile(visit: (u: number, v: number, level: number) => void): void {
    for (let row = this.#firstRow; row < this.#firstRow + ROWS_PER_BAND; row++) {
      for (let column = -this.#columns + ((row + this.#columns) & 1); column <= this.#columns; column += 2) {
        const u = (row + column) / 2;
        visit(u, row - u, this.level(u, row - u));
      }
    }
  }
}
