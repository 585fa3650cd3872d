// A frame's breakdown in words, the same for the console, the panel and the audit's report.
import { grouped, sum } from '../../kernel/support/index.ts';
import type { Breakdown } from '../protocol/index.ts';
import { showFigure } from './budgets.ts';

interface Table {
  head: string[];
  rows: string[][];
}

export function summaryOf({ passes }: Breakdown): string {
  const total = (figure: 'draws' | 'triangles'): string => grouped(sum(passes.map((pass) => pass[figure])));
  const megapixels = showFigure(sum(passes.map(({ width, height }) => width * height)) / 1e6);
  const count = passes.length === 1 ? '1 pass' : `${passes.length} passes`;
  return `${count}: ${total('draws')} draws, ${total('triangles')} triangles, ${megapixels} megapixels`;
}

/** The passes in order and then, if an engine has named any, the costliest objects. */
export function tablesOf({ passes, objects }: Breakdown, mostObjects = Infinity): Table[] {
  const byPass = {
    head: ['Pass', 'Target', 'Size', 'Megapixels', 'Draws', 'Triangles'],
    rows: passes.map(({ name, target, width, height, draws, triangles }) => [
      name,
      target,
      `${width}×${height}`,
      ((width * height) / 1e6).toFixed(2),
      ...[draws, triangles].map(grouped),
    ]),
  };
  const byObject = {
    head: ['Object', 'Copies', 'Pixels each', 'Draws', 'Triangles'],
    rows: objects
      .slice(0, mostObjects)
      .map(({ name, instances, pixelsEach, draws, triangles }) => [
        name,
        ...[instances, pixelsEach, draws, triangles].map((number) => (number === null ? '' : grouped(number))),
      ]),
  };
  return objects.length ? [byPass, byObject] : [byPass];
}
