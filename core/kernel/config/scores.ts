import { keyOf, parseNumber, parseValue, quoted } from '../cvars/index.ts';
import { wordsOf, type GpuScore, type GpuScores } from '../device/index.ts';
import type { Complain } from './diagnostic.ts';
import { layer } from './layering.ts';
import type { Statement } from './sections.ts';

function readThresholds(statement: Statement, value: string, complain: Complain): number[] | undefined {
  const thresholds = value.split(/,?\s+/).map((text) => parseNumber(text) ?? NaN);
  if (thresholds.length <= 3 && thresholds.every((score, index) => score >= (thresholds[index - 1] ?? 0))) {
    return thresholds;
  }
  const message = `TierThresholds takes up to three rising numbers, not ${quoted(value)}.`;
  return complain(statement, 'bad-value', message);
}

function readScore(statement: Statement, written: string, complain: Complain): GpuScore | undefined {
  const { key: name } = statement;
  const { value, error } = parseValue({ name, declaration: { type: 'float', default: 0 } }, written);
  return error ? complain(statement, 'bad-value', error) : { name, words: wordsOf(name), score: value as number };
}

export function readScores(statements: Statement[], complain: Complain): GpuScores {
  const items = layer<number[] | GpuScore>(statements, (statement, value) =>
    (keyOf(statement.key) === 'tierthresholds' ? readThresholds : readScore)(statement, value, complain),
  );
  return {
    thresholds: items.findLast((item) => Array.isArray(item)),
    chips: items.filter((item): item is GpuScore => !Array.isArray(item)),
  };
}
