import type { Measured, Prices } from '../../core/auto/index.ts';
import { alignRows } from '../../core/kernel/support/index.ts';
import type { GroupCost, LevelCost, PriceList } from './price-list.ts';

const BAR_WIDTH = 16;

const figure = ({ value, noise }: Measured, digits: number, unit = 1): string => {
  const [middle, spread] = [value, noise].map((one) => (one / unit).toFixed(digits));
  return Number(spread) ? `${middle} ±${spread}` : middle!;
};

/** A solid bar up to the time minus its noise, shaded from there to the time plus its noise. */
function bar({ value, noise }: Measured, longest: number): string {
  const cells = (time: number): number => Math.round((BAR_WIDTH * Math.max(0, time)) / longest);
  return '█'.repeat(cells(value - noise)).padEnd(cells(value + noise), '░');
}

function stepText({ step }: LevelCost): string {
  if (!step) return '';
  return step.withinNoise ? 'within noise' : `${step.value > 0 ? '+' : ''}${figure(step, 2)} ms`;
}

function groupText({ name, current, levels, notes }: GroupCost): string {
  const longest = Math.max(...levels.map(({ time }) => time.value + time.noise)) || 1;
  const rows = levels.map((cost) => [
    `${cost.level === current ? '*' : ' '} ${cost.label}`,
    bar(cost.time, longest),
    `${figure(cost.time, 2)} ms`,
    stepText(cost),
    cost.draws ? `${figure(cost.draws, 0)} ${cost.draws.value === 1 ? 'draw' : 'draws'}` : '',
    cost.memory ? `${figure(cost.memory, 1, 2 ** 20)} MiB` : '',
  ]);
  return [name, ...alignRows(rows, Infinity), ...notes.map((note) => `  ${note}`)].join('\n');
}

/** A price list as bars of text. */
export const priceListText = ({ groups, basis }: PriceList): string =>
  [...groups.map(groupText), `Each time is ${basis}. ± and ░ are its noise (95%); * is the level in force.`].join(
    '\n\n',
  );

/** What Auto reads of a price list, for a game to keep in a file and pass as `prices`. */
export function priceListJson({ groups }: Prices): string {
  const fields = ['groups', 'name', 'levels', 'level', 'time', 'cpu', 'gpu', 'value', 'noise'];
  const rounded = JSON.stringify({ groups }, (_key, value: unknown) =>
    typeof value === 'number' ? +value.toFixed(3) : value,
  );
  return JSON.stringify(JSON.parse(rounded), fields);
}
