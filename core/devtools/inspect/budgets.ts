import { activeSuffixes, extendChain } from '../../kernel/cascade/index.ts';
import {
  BUDGET_KEYS,
  BUDGETED,
  findProfile,
  formatPlace,
  profileKey,
  readBudgets,
  type Budget,
  type Config,
  type Figure,
} from '../../kernel/config/index.ts';
import type { Snapshot } from '../../kernel/runtime/index.ts';

/** What a frame costs, in things that are the same on every GPU. A figure that cannot be seen is `null`. */
export interface Figures {
  drawCalls: number | null;
  triangles: number | null;
  /** Textures, render targets and buffers, as their formats size them. */
  memoryMiB: number | null;
  /** Of the scene, as it is really drawn. */
  megapixels: number | null;
  /** In an audit, to the picture at the best settings, from 0 to 1. */
  likeness?: number | null;
}

/** A figure that is over its budget. */
export interface Overrun extends Budget {
  value: number;
}

export const FIGURE_TITLES: Record<Figure, string> = {
  drawCalls: 'Draw calls',
  triangles: 'Triangles',
  memoryMiB: 'Memory, MiB',
  megapixels: 'Megapixels',
};

/** For each figure, the last budget along the chain. A variant needs no profile of its own to have one. */
export function budgetsOf(
  config: Config,
  { selection, situation }: Pick<Snapshot, 'selection' | 'situation'>,
): Budget[] {
  const plain = selection.chain.filter((name) => !selection.variants.includes(name));
  const variants = activeSuffixes(situation.device, situation.state).flatMap((suffix) =>
    plain.map((name) => name + suffix),
  );
  const profileOf = (name: string) => findProfile(config.profiles, name) ?? { name, entries: [], parents: [] };
  const chain = new Set(plain.map(profileOf));
  for (const name of variants) extendChain(chain, profileOf(name), () => undefined);

  const all = readBudgets(config);
  const inherited = [...chain].flatMap(({ name }) =>
    all.filter(({ profile }) => profileKey(profile) === profileKey(name)),
  );
  return BUDGETED.flatMap((figure) => inherited.findLast((budget) => budget.figure === figure) ?? []);
}

export const budgetFor = (figure: Budget['figure'], budgets: Budget[]): Budget | undefined =>
  budgets.find((budget) => budget.figure === figure);

const breaks = (value: number, { figure, limit }: Budget): boolean =>
  figure === 'likeness' ? value < limit : value > limit;

/** A figure that cannot be seen is not over. */
export const isOver = (figures: Figures, budget?: Budget): boolean =>
  !!budget && breaks(figures[budget.figure] ?? budget.limit, budget);

export const overrunsOf = (figures: Figures, budgets: Budget[]): Overrun[] =>
  budgets.flatMap((budget) => (isOver(figures, budget) ? { ...budget, value: figures[budget.figure]! } : []));

export const showFigure = (value: number | null): string => (value === null ? 'not visible' : `${+value.toFixed(2)}`);

export function describeOverrun(overrun: Overrun): string {
  const { figure, value, limit } = overrun;
  // Rounding must not hide by how little it is over.
  const shown = breaks(Number(showFigure(value)), overrun) ? showFigure(value) : value;
  const claim = figure === 'likeness' ? `Likeness is ${shown}, under` : `${BUDGET_KEYS[figure]} is ${shown}, over`;
  return `${claim} its budget of ${limit} (${formatPlace(overrun)})`;
}

/** The highest of each figure. */
export function peakOf(frames: Figures[]): Figures {
  const peak = (figure: Figure): number | null =>
    frames.reduce<number | null>(
      (most, { [figure]: value }) => (value === null ? most : Math.max(most ?? 0, value)),
      null,
    );
  return {
    drawCalls: peak('drawCalls'),
    triangles: peak('triangles'),
    memoryMiB: peak('memoryMiB'),
    megapixels: peak('megapixels'),
  };
}
