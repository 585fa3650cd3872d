// A made-up game for each seed: which groups are dear, on which processor, and how much pixels matter all differ.

export const GROUPS = ['Shadow', 'Effects', 'PostProcess', 'ViewDistance', 'Foliage', 'Texture', 'Reflection'];

/** Each knob's value: the percentage, the tier's number, then each group's level. */
export interface Settings {
  percentage: number;
  tier: number;
  levels: number[];
}

export interface Game {
  groups: string[];
  config: string;
  /** Each group's cost at each level, and the share of that which is paid by the pixel. */
  gpu: { levels: number[]; byPixel: number }[];
  cpu: number[][];
  fixed: { cpu: number; gpu: number };
  fill: number;
  /** What each tier adds to the price of a pixel, by its anisotropy and its textures. */
  filtering: number;
}

export const between = (random: () => number, low: number, high: number) => low + random() * (high - low);
const spreadOver = (random: () => number, low: number, high: number) => low * (high / low) ** random();

function ladder(random: () => number, size: number) {
  const growth = between(random, 0.8, 2.4);
  const steps = [0, 1, 2].map((step) => growth ** step * spreadOver(random, 0.5, 2));
  const total = steps.reduce((a, b) => a + b);
  return [0, steps[0]!, steps[0]! + steps[1]!, total].map((cost) => (cost * size) / total);
}

export function makeGame(random: () => number): Game {
  const groups = GROUPS.slice(0, 4 + Math.floor(random() * 4));
  return {
    groups,
    config: groups.flatMap((name) => [0, 1, 2, 3].map((at) => `[${name}Quality@${at}]\nr.${name}=${at}\n`)).join(''),
    gpu: groups.map(() => ({
      levels: ladder(random, spreadOver(random, 0.15, 4)),
      byPixel: Math.min(1, random() * 1.3),
    })),
    cpu: groups.map(() => ladder(random, spreadOver(random, 0.1, 4))),
    fixed: { cpu: between(random, 0.5, 1.5), gpu: between(random, 0.2, 0.8) },
    fill: spreadOver(random, 0.6, 4),
    filtering: between(random, 0, 0.06),
  };
}

/** In the game's own units. `pixels` is a share of the display's, and `crowd` multiplies the cost of the effects. */
export function costOf(game: Game, { tier, levels }: Settings, pixels: number, crowd = 1) {
  const shading = pixels * (1 + game.filtering * tier);
  let cpu = game.fixed.cpu;
  let gpu = game.fixed.gpu + game.fill * shading;
  for (let group = 0; group < levels.length; group++) {
    const { levels: costs, byPixel } = game.gpu[group]!;
    const weight = game.groups[group] === 'Effects' ? crowd : 1;
    cpu += weight * game.cpu[group]![levels[group]!]!;
    gpu += weight * costs[levels[group]!]! * (1 - byPixel + byPixel * shading);
  }
  return { cpu, gpu };
}

/** The mean of each setting's place in its range. */
export const qualityOf = ({ percentage, tier, levels }: Settings) =>
  ((percentage - 50) / 50 + tier / 3 + levels.reduce((a, b) => a + b) / 3) / (levels.length + 2);
