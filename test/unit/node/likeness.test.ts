import { expect, it } from 'vitest';
import { compare, isBlank } from '../../../core/node/audit/likeness.ts';

function paint(colourAt: (x: number, y: number) => number[], width = 480, height = 240) {
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) data.set([...colourAt(at % width, Math.floor(at / width)), 255], at * 4);
  return { width, height, data };
}

const grey = (level: number) => [level, level, level];
const hills = (x: number, y: number) => grey(128 + 60 * Math.sin(x / 9) * Math.cos(y / 7));

it('gives 1 for the same picture, of any size', () => {
  for (const picture of [paint(hills), paint(hills, 3, 1)])
    expect(compare(picture, picture)).toMatchObject({ likeness: 1, ssim: 1, colour: 1, worstTile: 1 });
});

it('sees detail that a smaller copy would hide', () => {
  const checked = paint((x, y) => grey((x + y) % 2 ? 200 : 56));
  const { ssim, colour } = compare(
    paint(() => grey(128)),
    checked,
  );
  expect(ssim).toBeLessThan(0.05);
  expect(colour).toBe(1);
});

it('sees another colour of the same brightness', () => {
  const { ssim, likeness } = compare(
    paint(() => [255, 0, 0]),
    paint(() => [0, 130, 0]),
  );
  expect(ssim).toBe(1);
  expect(likeness).toBeLessThan(0.05);
});

it('ranks a small thing that is gone below a coarser picture, and maps where it was', () => {
  const withHero = (x: number, y: number) => (x >= 80 && x < 120 && y >= 40 && y < 80 ? [255, 200, 0] : hills(x, y));
  const gone = compare(paint(hills), paint(withHero));
  const coarse = compare(
    paint((x, y) => withHero(x & ~1, y & ~1)),
    paint(withHero),
  );
  expect(gone.ssim).toBeGreaterThan(coarse.ssim);
  expect(gone.likeness).toBeLessThan(0.8);
  expect(coarse.likeness).toBeGreaterThan(0.9);

  const redAt = (x: number, y: number) => gone.map.data[((y / 4) * gone.map.width + x / 4) * 4];
  expect(redAt(100, 60)).toBeGreaterThan(240);
  expect(redAt(300, 60)).toBeLessThan(100);
});

it('takes only a flat colour for blank', () => {
  expect([paint((x) => grey(x % 2)), paint(hills)].map(isBlank)).toEqual([true, false]);
});
