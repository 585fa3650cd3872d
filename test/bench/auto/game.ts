// A made-up game for each seed: which groups are dear, on which processor, and how much pixels matter all differ.

const GROUPS = ['Shadow', 'Effects', 'PostProcess', 'ViewDistance', 'Foliage', 'Texture', 'Reflection'];

/** A number from `low` up to `high`. */
export type Draw = (low: number, high: number) => number;

export interface Game {
  groups: string[];
  /** Each group's cost at each level, and the share of that which is paid by the pixel. */
  gpu: { levels: number[]; byPixel: number }[];
  cpu: number[][];
  fixed: { cpu: number; gpu: number };
  fill: number;
}

/** A frame's work. The GPU's is `geometry + shading * pixels`. */
export interface Cost {
  cpu: number;
  geometry: number;
  shading: number;
}

const spreadOver = (any: Draw, low: number, high: number) => low * (high / low) ** any(0, 1);

function levelCosts(any: Draw, size: number) {
  const growth = any(0.8, 2.4);
  const steps = [0, 1, 2].map((step) => growth ** step * spreadOver(any, 0.5, 2));
  const total = steps[0]! + steps[1]! + steps[2]!;
  return [0, steps[0]!, steps[0]! + steps[1]!, total].map((cost) => (cost * size) / total);
}

/** `byPixel` scales how much of the GPU's work depends on the resolution. */
export function makeGame(any: Draw, byPixel = 1, groups = GROUPS.slice(0, Math.floor(any(4, 8)))): Game {
  return {
    groups,
    gpu: groups.map(() => ({
      levels: levelCosts(any, spreadOver(any, 0.15, 4)),
      byPixel: byPixel * Math.min(1, any(0, 1.3)),
    })),
    cpu: groups.map(() => levelCosts(any, spreadOver(any, 0.1, 4))),
    fixed: { cpu: any(0.5, 1.5), gpu: any(0.2, 0.8) },
    fill: byPixel * spreadOver(any, 0.6, 4),
  };
}

export const configOf = ({ groups }: Game) =>
  groups.flatMap((name) => [0, 1, 2, 3].map((at) => `[${name}Quality@${at}]\nr.${name}=${at}\n`)).join('');

/** In the game's own units. */
export function costOf(game: Game, levels: number[]): Cost {
  const cost = { cpu: game.fixed.cpu, geometry: game.fixed.gpu, shading: game.fill };
  levels.forEach((level, group) => {
    const { levels: costs, byPixel } = game.gpu[group]!;
    cost.cpu += game.cpu[group]![level]!;
    cost.geometry += costs[level]! * (1 - byPixel);
    cost.shading += costs[level]! * byPixel;
  });
  return cost;
}
