import { keyOf } from '../cvars/index.ts';
import type { Statement } from './sections.ts';

export const adds = ({ operator }: Statement): boolean => operator !== '-' && operator !== '!';

export const withKey = (statements: Statement[], key: string): Statement[] =>
  statements.filter((statement) => keyOf(statement.key) === key);

/**
 * Plays statements in order and returns what `read` made of those that are left. A statement that `read` rejects does
 * nothing, so a typo in a later file does not wipe out the good value of an earlier one.
 *
 * A plain `Key=v` replaces, unless the key is a list: one that has `identify`, the text by which `+` and `-` compare.
 */
export function layer<T>(
  statements: Statement[],
  read: (statement: Statement, value: string) => T | undefined,
  identify?: (value: string) => string,
): T[] {
  // A removal only records its position, so that a long list is never searched.
  const clearedAt = new Map<string, number>();
  const removedAt = new Map<string, number>();
  const addedAt = new Map<string, number>();
  const stands = (key: string, entry: string, time = -1): boolean =>
    time >= (clearedAt.get(key) ?? 0) && time >= (removedAt.get(entry) ?? 0);

  const added: { key: string; entry: string; time: number; item: T }[] = [];
  statements.forEach((statement, time) => {
    const { operator, value = '' } = statement;
    const key = keyOf(statement.key);
    const entry = `${key}=${identify?.(value) ?? value}`;
    if (operator === '!') clearedAt.set(key, time);
    if (operator === '-') removedAt.set(entry, time);
    if (!adds(statement) || (operator === '+' && stands(key, entry, addedAt.get(entry)))) return;
    const item = read(statement, value);
    if (item === undefined) return;
    if (operator === '' && !identify) clearedAt.set(key, time);
    addedAt.set(entry, time);
    added.push({ key, entry, time, item });
  });
  return added.filter(({ key, entry, time }) => stands(key, entry, time)).map(({ item }) => item);
}
