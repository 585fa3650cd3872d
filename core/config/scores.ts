import { keyOf, quoted } from '../cvars/names.ts';
import { parseNumber, parseValue } from '../cvars/values.ts';
import { wordsOf } from '../device/gpu.ts';
import type { GpuScore, GpuScores } from '../device/tier.ts';
import type { Report } from './diagnostic.ts';
import { layer } from './layering.ts';
import type { Statement } from './sections.ts';

function readThresholds(statement: Statement, value: string, report: Report): number[] | undefined {
  const thresholds = value.split(/,?\s+/).map((text) => parseNumber(text) ?? NaN);
  if (thresholds.length <= 3 && thresholds.every((score, index) => score >= (thresholds[index - 1] ?? 0))) {
    return thresholds;
  }
  const message = `TierThresholds takes up to three rising numbers, not ${quoted(value)}.`;
  return report(statement, 'bad-value', message);
}

function readScore(statement: Statement, written: string, report: Report): GpuScore | undefined {
  const { key: name } = statement;
  const { value, error } = parseValue({ name, declaration: { type: 'float', default: 0 } }, written);
  return error ? report(statement, 'bad-value', error) : { name, words: wordsOf(name), score: value as number };
}

export function readScores(statements: Statement[], report: Report): GpuScores {
  const items = layer<number[] | GpuScore>(statements, (statement, value) =>
    (keyOf(statement.key) === 'tierthresholds' ? readThresholds : readScore)(statement, value, report),
  );
  return {
    thresholds: items.findLast((item) => Array.isArray(item)),
    chips: items.filter((item): item is GpuScore => !Array.isArray(item)),
  };
}
