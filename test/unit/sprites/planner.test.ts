import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Batches, Planner } from '../../../core/sprites/planner.ts';
import { COLOR, Records, WORDS } from '../../../core/sprites/records.ts';
import { Sprite } from '../../../core/sprites/sprite.ts';
import { Library } from '../../../core/sprites/texture.ts';

const library = new Library({ getParameter: () => 2048 } as never);
const frameOf = (id: number, kept = [0, 0, 1, 1], size = [1, 1]) =>
  library.addFrame({ id, owner: library, width: 1, height: 1 } as never, [0, 0, 1, 1], {
    rotated: false,
    size,
    kept,
    pivot: [0.5, 0.5],
  } as never);
/** A frame of one unit from each of 40 textures. */
const frames = Array.from({ length: 40 }, (_, id) => frameOf(id));

/** Plans a sorted layer. Each sprite's tint is its index, so that it can be found again. */
function plan(list: (Partial<Sprite> & { texture?: number })[]) {
  const [records, batches] = [new Records(library), new Batches()];
  records.reserve(list.length);
  for (const [tint, { texture = 0, ...values }] of list.entries()) {
    const sprite = new Sprite(frames[texture], { ...values, tint });
    records.select(sprite.frame);
    records.add(sprite);
  }
  new Planner().plan(records, batches, true);
  const batchAt = batches.pool.flatMap((batch) => Array.from({ length: batch.count }, () => batch));
  const drawn = batchAt.map((batch, i) => ({
    index: records.words[i * WORDS + COLOR] & 0xffffff,
    texture: batch.textures.find((texture) => texture === records.frameOf(i).texture)?.id,
    multiply: batch.multiply,
  }));
  return { drawn, order: drawn.map(({ index }) => index), draws: batches.length };
}

const alternate = (i: number) => (i % 2 ? 'multiply' : 'normal');

test('sprites are sorted by any z, and ties keep their order', () => {
  const depths = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(0, -0, 1, -1)), { size: 'medium' });
  const property = fc.property(depths, (zs) => {
    const expected = [...zs.keys()].sort((a, b) => Number(zs[a] > zs[b]) - Number(zs[a] < zs[b]));
    expect(plan(zs.map((z) => ({ z }))).order).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test('regrouping keeps every sprite, its texture and blend, and the order of any two that overlap', () => {
  const size = fc.oneof({ weight: 9, arbitrary: fc.integer({ min: 1, max: 30 }) }, fc.integer({ min: 1, max: 5000 }));
  const scenes = fc.constantFrom(10, 100, 100_000).chain((reach) => {
    const place = fc.integer({ min: -reach, max: reach });
    const sprite = fc.record({
      x: place,
      y: place,
      z: fc.nat(20),
      scaleX: size,
      scaleY: size,
      texture: fc.nat(frames.length - 1),
      blend: fc.constantFrom('normal', 'add', 'multiply'),
    });
    return fc.array(sprite, { maxLength: 300, size: 'max' });
  });
  const property = fc.property(scenes, (list) => {
    const { drawn, order } = plan(list);
    expect(drawn.toSorted((a, b) => a.index - b.index)).toEqual(
      list.map(({ texture, blend }, index) => ({ index, texture, multiply: blend === 'multiply' })),
    );
    const swapped = order.flatMap((later, position) =>
      order.slice(0, position).filter((earlier) => {
        const [a, b] = [list[earlier], list[later]];
        const overlap = Math.abs(a.x - b.x) * 2 < a.scaleX + b.scaleX && Math.abs(a.y - b.y) * 2 < a.scaleY + b.scaleY;
        return overlap && (a.z - b.z || earlier - later) > 0;
      }),
    );
    expect(swapped).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('sprites that come close but do not overlap take the fewest draws', () => {
  const tiles = Array.from({ length: 2500 }, (_, i) => ({
    x: (i % 50) * 10,
    y: Math.floor(i / 50) * 10,
    z: i,
    scaleX: 9.9,
    scaleY: 9.9,
  }));
  expect(plan(tiles.map((tile, i) => ({ ...tile, blend: alternate(i) }))).draws).toBe(2);
  expect(plan(tiles.map((tile, i) => ({ ...tile, texture: i % 40 }))).draws).toBe(3);
});

test('a backdrop far larger than the rest does not stop them regrouping', () => {
  const tiles = Array.from(
    { length: 400 },
    (_, i) =>
      ({ x: (i % 20) * 10, y: Math.floor(i / 20) * 10, z: i, scaleX: 8, scaleY: 8, blend: alternate(i) }) as const,
  );
  expect(plan([{ z: -1, scaleX: 1e5, scaleY: 1e5 }, ...tiles]).draws).toBe(2);
});

test('a sprite is held back by one that reaches it only when turned', () => {
  const draws = (rotation: number) => plan([{ x: 99 }, { scaleX: 20, rotation, blend: 'multiply' }, { y: 8 }]).draws;
  expect([draws(0), draws(Math.PI / 2)]).toEqual([2, 3]);
});

test('a trimmed sprite holds others back where its picture is', () => {
  const frame = frameOf(0, [20, 0, 1, 1], [21, 1]);
  const draws = (x: number) => plan([{ x: 99 }, { frame, blend: 'multiply' }, { x }]).draws;
  expect([draws(0), draws(10)]).toEqual([2, 3]);
});

test.each([
  [{ anchorX: 0 }, 20],
  [{ anchorX: 1, flipX: true, scaleX: -2 }, 41],
  [{ flipX: true }, -10],
  [{ anchorX: -3.1 }, 85.6],
])('and where %j puts it', (values, where) => {
  const frame = frameOf(0, [20, 0, 1, 1], [21, 1]);
  const draws = (x: number) => plan([{ x: 999 }, { frame, blend: 'multiply', ...values }, { x }]).draws;
  expect([where - 3, where, where + 3].map(draws)).toEqual([2, 3, 2]);
});

test('a pile of sprites that all overlap stays in order', () => {
  const { order, draws } = plan(Array.from({ length: 20_000 }, (_, i) => ({ z: i, blend: alternate(i) })));
  expect(draws).toBe(20_000);
  expect(order.every((index, position) => index === position)).toBe(true);
});

test('a layer refuses more sprites than the device can hold, before allocating them', () => {
  const records = new Records(library);
  expect(() => records.reserve(3e6)).toThrow('A layer holds at most 2097152 sprites on this device, not 3000000.');
  expect(records.capacity).toBe(0);
});
