// Edits ini text in place. Whatever an edit is not about stays as it is: comments, spacing, order and line endings.
import { readLines } from '../../kernel/config/index.ts';
import { keyOf, type CvarValue } from '../../kernel/cvars/index.ts';

/** Lines that were taken out of a text, from `line` on, and those that took their place. */
export interface Hunk {
  line: number;
  removed: string[];
  added: string[];
}

/** Each with its line ending. */
const rowsOf = (text: string): string[] => text.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? [];
const endingIn = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';
const indentOf = (row: string): string => /^[^\S\r\n]*/.exec(row)![0];

/** A switch is written as the value that it replaces was. */
export function iniValue(value: CvarValue, replaced = ''): string {
  const text = String(typeof value === 'boolean' && /^\d/.test(replaced) ? Number(value) : value);
  return /^[\w.+-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function sharedLength(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The statement or header that starts on a line, and for each row that it runs over, what else is there. */
function statementAt(text: string, line: number): { statement: string; remains: string[] } {
  const statement = [...readLines({ name: '', text }, () => undefined)].find((one) => one.line === line)!.text;
  const remains: string[] = [];
  let rest = statement;
  for (const row of rowsOf(text).slice(line - 1)) {
    const code = row.slice(indentOf(row).length);
    const length = sharedLength(code, rest);
    rest = rest.slice(length);
    remains.push(length ? code.slice(length).replace(/^[ \t]*\\/, '') : row);
    if (!rest) break;
  }
  return { statement, remains };
}

/** Gives the cvar on a line another value. A statement that is continued over several rows comes to stand on its first. */
export function replaceValue(text: string, line: number, name: string, value: CvarValue): string {
  const { statement, remains } = statementAt(text, line);
  const key = /^[^=]*=\s*/.exec(statement)![0];
  const isList = keyOf(key.replace(/^[+.]|=/g, '')) === 'cvars';
  // `CVars="name=value"` loses its quotes, so that the value can have its own.
  const head = key + (isList ? (/^[^="']*=\s*/.exec(statement.slice(key.length))?.[0] ?? `${name}=`) : '');
  const rows = rowsOf(text);
  const first = indentOf(rows[line - 1]!) + head + iniValue(value, statement.slice(head.length)) + remains[0];
  rows.splice(line - 1, remains.length, first, ...remains.slice(1).filter((row) => row.trim()));
  return rows.join('');
}

/** A last row that has no line ending still has none afterwards. */
function addRows(before: string, rows: string[], after: string): string {
  const ending = endingIn(before + after);
  const added = rows.join(ending);
  return /[^\r\n]$/.test(before) ? before + ending + added : before + added + ending + after;
}

/** Adds a statement beneath the statement or header that starts on a line. */
export function insertAfter(text: string, line: number, statement: string): string {
  const rows = rowsOf(text);
  const end = line - 1 + statementAt(text, line).remains.length;
  return addRows(rows.slice(0, end).join(''), [indentOf(rows[line - 1]!) + statement], rows.slice(end).join(''));
}

export function appendSection(text: string, header: string, statement: string): string {
  const gap = rowsOf(text).at(-1)?.trim() ? [''] : [];
  return addRows(text, [...gap, `[${header}]`, statement], '');
}

/** What one edit did. */
export function hunkBetween(before: string, after: string): Hunk {
  const [old, edited] = [before, after].map((text) => rowsOf(text).map((row) => row.trimEnd())) as [string[], string[]];
  const start = sharedLength(old, edited);
  const end = sharedLength(old.slice(start).reverse(), edited.slice(start).reverse());
  const [removed, added] = [old, edited].map((rows) => rows.slice(start, rows.length - end)) as [string[], string[]];
  return { line: start + 1, removed, added };
}
