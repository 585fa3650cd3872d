import { activeSuffixes, extendChain } from '../../kernel/cascade/index.ts';
import {
  BUDGET_KEYS,
  FIGURES,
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
  /** Of the scene, as `sceneSize()` last gave it, or else of the canvas. */
  megapixels: number | null;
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
  return FIGURES.flatMap((figure) => inherited.findLast((budget) => budget.figure === figure) ?? []);
}

export const budgetFor = (figure: Figure, budgets: Budget[]): Budget | undefined =>
  budgets.find((budget) => budget.figure === figure);

/** A figure that cannot be seen is not over. */
export const isOver = (figures: Figures, budget?: Budget): boolean =>
  !!budget && (figures[budget.figure] ?? 0) > budget.limit;

export const overrunsOf = (figures: Figures, budgets: Budget[]): Overrun[] =>
  budgets.flatMap((budget) => (isOver(figures, budget) ? { ...budget, value: figures[budget.figure]! } : []));

export const showFigure = (value: number | null): string => (value === null ? 'not visible' : `${+value.toFixed(2)}`);

export function describeOverrun({ figure, value, limit, ...place }: Overrun): string {
  // Rounding must not hide by how little it is over.
  const shown = Number(showFigure(value)) > limit ? showFigure(value) : value;
  return `${BUDGET_KEYS[figure]} is ${shown}, over its budget of ${limit} (${formatPlace(place)})`;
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
