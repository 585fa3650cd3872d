// How alike two pictures are, at their full size. SSIM alone would miss a change of colour, and a small thing that is gone.
import { PNG } from 'pngjs';

export interface Picture {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8Array;
}

/** Each is from 0 to 1. */
export interface Likeness {
  likeness: number;
  /** The mean SSIM of brightness. */
  ssim: number;
  /** The mean agreement in colour. */
  colour: number;
  /** Both together, in the tile where they are worst. */
  worstTile: number;
  /** The second picture in grey, and red where the first differs. */
  map: Picture;
}

/** A window is two cells each way, so windows overlap by half. */
const CELL = 4;
const WINDOW_PIXELS = (2 * CELL) ** 2;
/** Tiles are square, with this many along the picture's shorter side. */
const TILES = 6;
const WORST_TILE_WEIGHT = 0.25;
/** The CIE76 distance at which two colours agree by half. About 2 can just be seen. */
const HALF_AGREEMENT = 20;
/** SSIM's usual constants, which keep flat and dark windows stable. */
const [C1, C2] = [(0.01 * 255) ** 2, (0.03 * 255) ** 2];
/** Compression and dithering move a flat colour by less than this, out of 255. */
const FLAT = 2;

const decoded = new WeakMap<Uint8Array, Picture>();

/** A phone's screen takes longer to decode than to compare, and is compared several times. */
export const decode = (png: Uint8Array): Picture =>
  decoded.get(png) ?? decoded.set(png, PNG.sync.read(Buffer.from(png))).get(png)!;

export const encode = (picture: Picture): Uint8Array => PNG.sync.write(picture);

export const isBlank = ({ data }: Picture): boolean =>
  data.every((channel, index) => Math.abs(channel - data[index % 4]!) <= FLAT);

const lumaOf = (red: number, green: number, blue: number): number => 0.299 * red + 0.587 * green + 0.114 * blue;

const linear = (channel: number): number =>
  channel <= 10.31 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
const labCurve = (ratio: number): number => (ratio > 0.008856 ? Math.cbrt(ratio) : 7.787 * ratio + 16 / 116);

function labOf(red: number, green: number, blue: number): [number, number, number] {
  const [r, g, b] = [linear(red), linear(green), linear(blue)];
  const x = labCurve(0.4339 * r + 0.3762 * g + 0.1899 * b);
  const y = labCurve(0.2126 * r + 0.7152 * g + 0.0722 * b);
  const z = labCurve(0.0178 * r + 0.1095 * g + 0.8727 * b);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** For each cell: the sums of both pictures' red, green and blue, of their squared lumas, and of their lumas' product. */
const SUMS = 9;

function sumCells(a: Picture, b: Picture, columns: number, rows: number): Float64Array {
  const sums = new Float64Array(columns * rows * SUMS);
  for (let y = 0; y < rows * CELL; y++) {
    for (let x = 0; x < columns * CELL; x++) {
      // A picture too small for a window has its edge repeated.
      const from = (Math.min(y, a.height - 1) * a.width + Math.min(x, a.width - 1)) * 4;
      const to = (Math.floor(y / CELL) * columns + Math.floor(x / CELL)) * SUMS;
      for (let channel = 0; channel < 3; channel++) {
        sums[to + channel]! += a.data[from + channel]!;
        sums[to + 3 + channel]! += b.data[from + channel]!;
      }
      const lumaA = lumaOf(a.data[from]!, a.data[from + 1]!, a.data[from + 2]!);
      const lumaB = lumaOf(b.data[from]!, b.data[from + 1]!, b.data[from + 2]!);
      sums[to + 6]! += lumaA * lumaA;
      sums[to + 7]! += lumaB * lumaB;
      sums[to + 8]! += lumaA * lumaB;
    }
  }
  return sums;
}

/** `mean` gives one of the cells' sums as the window's mean. */
function judgeWindow(mean: (sum: number) => number): { ssim: number; colour: number; luma: number } {
  const [a, b] = [lumaOf(mean(0), mean(1), mean(2)), lumaOf(mean(3), mean(4), mean(5))];
  const variances = mean(6) - a * a + mean(7) - b * b;
  const ssim = ((2 * a * b + C1) * (2 * (mean(8) - a * b) + C2)) / ((a * a + b * b + C1) * (variances + C2));
  const [labA, labB] = [labOf(mean(0), mean(1), mean(2)), labOf(mean(3), mean(4), mean(5))];
  const distance = (labA[0] - labB[0]) ** 2 + (labA[1] - labB[1]) ** 2 + (labA[2] - labB[2]) ** 2;
  return { ssim: Math.max(0, ssim), colour: 1 / (1 + distance / HALF_AGREEMENT ** 2), luma: b };
}

const rounded = (share: number): number => Math.round(share * 1000) / 1000;

/** The pictures must be of one size. */
export function compare(a: Picture, b: Picture): Likeness {
  const [width, height] = [a.width, a.height].map((side) => Math.max(1, Math.floor(side / CELL) - 1)) as [
    number,
    number,
  ];
  const sums = sumCells(a, b, width + 1, height + 1);
  const map = { width, height, data: new Uint8Array(width * height * 4) };
  const tileSide = Math.max(1, Math.min(width, height) / TILES);
  const [across, down] = [Math.round(width / tileSide), Math.round(height / tileSide)];
  const tiles = Array.from({ length: across * down }, () => ({ score: 0, windows: 0 }));
  const total = { ssim: 0, colour: 0, score: 0 };

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const upper = (y * (width + 1) + x) * SUMS;
      const lower = upper + (width + 1) * SUMS;
      const { ssim, colour, luma } = judgeWindow(
        (sum) =>
          (sums[upper + sum]! + sums[upper + SUMS + sum]! + sums[lower + sum]! + sums[lower + SUMS + sum]!) /
          WINDOW_PIXELS,
      );
      const score = ssim * colour;
      const tile = tiles[Math.floor((y * down) / height) * across + Math.floor((x * across) / width)]!;
      tile.score += score;
      tile.windows++;
      total.ssim += ssim;
      total.colour += colour;
      total.score += score;
      const grey = (luma / 2) * score;
      map.data.set([grey + 255 * (1 - score), grey, grey, 255], (y * width + x) * 4);
    }
  }

  const meanOf = (sum: number): number => sum / (width * height);
  const worstTile = Math.min(...tiles.map(({ score, windows }) => score / windows));
  return {
    likeness: rounded((1 - WORST_TILE_WEIGHT) * meanOf(total.score) + WORST_TILE_WEIGHT * worstTile),
    ssim: rounded(meanOf(total.ssim)),
    colour: rounded(meanOf(total.colour)),
    worstTile: rounded(worstTile),
    map,
  };
}
