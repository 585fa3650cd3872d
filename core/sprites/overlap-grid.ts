import { ANGLE_SHIFT, axisAt } from './angle.ts';
import { POSE, SCALE_X, SCALE_Y, SHAPE, WORDS, X, Y, type Records } from './records.ts';
import { ANCHOR_BITS, ANCHOR_MASK, ANCHOR_STEPS, AT_PIVOT, FLIP_X, FLIP_Y } from './sprite.ts';
import { atLeast } from './support.ts';
import { FRAME_WORDS, QUAD } from './texture.ts';

/** A cell is its size, the latest batch among the sprites it has forgotten, and then its sprites. */
const CELL = 16;
const SIZE = 0;
const FORGOTTEN = 1;
const SPRITES = 2;
const MAX_SIDE = 512;
/** Each may cover the whole grid, so their number must not grow with the layer. */
const MAX_GIANTS = 64;

/**
 * Finds the latest batch that holds a sprite beneath a given one. Cells are the size of the average sprite and wrap round,
 * so the world may be any size. A crowded cell forgets a box and assumes that it overlaps: that can cost a draw, never
 * the picture, and it keeps a pile of sprites from taking quadratic time.
 */
export class OverlapGrid {
  /** Left, top, right and bottom of each sprite, in cells. */
  #boxes = new Float64Array(0);
  #cells = new Int32Array(0);
  #side = 0;

  /** Measures the records, and empties the grid. */
  reset(records: Records): void {
    const { count } = records;
    if (this.#boxes.length < count * 4) this.#boxes = new Float64Array(records.capacity * 4);
    const boxes = this.#boxes;
    for (let sprite = 0; sprite < count; sprite++) measure(records, sprite, boxes);
    scaleToCells(boxes, count, 0);
    scaleToCells(boxes, count, 1);

    let side = 4;
    while (side * side < count && side < MAX_SIDE) side *= 2;
    this.#side = side;
    this.#cells = atLeast(this.#cells, side * side * CELL).fill(0, 0, side * side * CELL);
  }

  /** The latest batch among the inserted sprites that this one overlaps, or 0. */
  latestBeneath(sprite: number, batchOf: Int32Array): number {
    const boxes = this.#boxes;
    const cells = this.#cells;
    const box = sprite * 4;
    let latest = 0;
    for (let row = this.#span(box + 1); row >= 0; row--) {
      for (let column = this.#span(box); column >= 0; column--) {
        const cell = this.#cellAt(box, column, row);
        latest = Math.max(latest, cells[cell + FORGOTTEN]!);
        for (let entry = 0; entry < cells[cell + SIZE]!; entry++) {
          const other = cells[cell + SPRITES + entry]!;
          if (batchOf[other]! > latest && overlap(boxes, box, other * 4)) latest = batchOf[other]!;
        }
      }
    }
    return latest;
  }

  insert(sprite: number, batchOf: Int32Array): void {
    // Nothing can go before the first batch, so its sprites hold nothing back.
    if (batchOf[sprite] === 0) return;
    const cells = this.#cells;
    const box = sprite * 4;
    for (let row = this.#span(box + 1); row >= 0; row--) {
      for (let column = this.#span(box); column >= 0; column--) {
        const cell = this.#cellAt(box, column, row);
        if (cells[cell + SIZE]! < CELL - SPRITES) {
          cells[cell + SPRITES + cells[cell + SIZE]!++] = sprite;
          continue;
        }
        let earliest = cell + SPRITES;
        for (let at = earliest + 1; at < cell + CELL; at++) {
          if (batchOf[cells[at]!]! < batchOf[cells[earliest]!]!) earliest = at;
        }
        cells[cell + FORGOTTEN] = Math.max(cells[cell + FORGOTTEN]!, batchOf[cells[earliest]!]!);
        cells[earliest] = sprite;
      }
    }
  }

  /** How many cells past its first a box reaches, from its left or top edge. Negative for an empty box. */
  #span(edge: number): number {
    const cells = Math.floor(this.#boxes[edge + 2]!) - Math.floor(this.#boxes[edge]!);
    return Math.max(-1, Math.min(cells, this.#side - 1)) | 0;
  }

  #cellAt(box: number, column: number, row: number): number {
    const wrap = this.#side - 1;
    const x = (Math.floor(this.#boxes[box]!) + column) & wrap;
    const y = (Math.floor(this.#boxes[box + 1]!) + row) & wrap;
    return (y * this.#side + x) * CELL;
  }
}

/** Places the quad as the vertex shader does. */
function measure(records: Records, sprite: number, boxes: Float64Array): void {
  const { words, floats } = records;
  const { id, width, height, pivotX, pivotY } = records.frameOf(sprite);
  const quads = records.library.floats;
  const quad = id * FRAME_WORDS + QUAD;
  const at = sprite * WORDS;
  const style = words[at + POSE]!;
  const anchor = words[at + SHAPE]!;
  const anchorX = style & AT_PIVOT ? pivotX : (anchor & ANCHOR_MASK) / ANCHOR_STEPS;
  const anchorY = style & AT_PIVOT ? pivotY : ((anchor >> ANCHOR_BITS) & ANCHOR_MASK) / ANCHOR_STEPS;
  const keptX = (quads[quad + 2]! + quads[quad]!) / 2;
  const keptY = (quads[quad + 3]! + quads[quad + 1]!) / 2;
  const middleX = ((style & FLIP_X ? width - keptX : keptX) - anchorX * width) * floats[at + SCALE_X]!;
  const middleY = ((style & FLIP_Y ? height - keptY : keptY) - anchorY * height) * floats[at + SCALE_Y]!;
  const halfWidth = ((quads[quad + 2]! - quads[quad]!) / 2) * floats[at + SCALE_X]!;
  const halfHeight = ((quads[quad + 3]! - quads[quad + 1]!) / 2) * floats[at + SCALE_Y]!;

  const axis = axisAt(words[at + POSE]! >>> ANGLE_SHIFT);
  const cos = axis[0]!;
  const sin = axis[1]!;
  const x = floats[at + X]! + middleX * cos - middleY * sin;
  const y = floats[at + Y]! + middleX * sin + middleY * cos;
  const reachX = Math.abs(halfWidth * cos) + Math.abs(halfHeight * sin);
  const reachY = Math.abs(halfWidth * sin) + Math.abs(halfHeight * cos);
  // A sprite with a NaN or an infinity is not drawn. Its box is inside out, so that it touches no cell.
  const drawn = Number.isFinite(x + y + reachX);
  boxes[sprite * 4] = drawn ? x - reachX : Infinity;
  boxes[sprite * 4 + 1] = drawn ? y - reachY : Infinity;
  boxes[sprite * 4 + 2] = drawn ? x + reachX : -Infinity;
  boxes[sprite * 4 + 3] = drawn ? y + reachY : -Infinity;
}

/** Divides one axis by the mean size along it, leaving out the few giants, such as a backdrop, that would swamp it. */
function scaleToCells(boxes: Float64Array, count: number, axis: number): void {
  const end = count * 4;
  let total = 0;
  for (let at = axis; at < end; at += 4) total += Math.max(boxes[at + 2]! - boxes[at]!, 0);
  const giant = total * Math.max(4 / count, 1 / MAX_GIANTS);
  total = 0;
  for (let at = axis; at < end; at += 4) {
    const size = boxes[at + 2]! - boxes[at]!;
    if (size > 0 && size < giant) total += size;
  }
  const scale = count / (total || 1);
  for (let at = axis; at < end; at += 2) boxes[at]! *= scale;
}

function overlap(boxes: Float64Array, a: number, b: number): boolean {
  return (
    boxes[a]! < boxes[b + 2]! &&
    boxes[b]! < boxes[a + 2]! &&
    boxes[a + 1]! < boxes[b + 3]! &&
    boxes[b + 1]! < boxes[a + 3]!
  );
}
