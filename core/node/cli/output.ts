import { alignRows } from '../../kernel/support/index.ts';

/** Text from a file must not reach the terminal as a control sequence. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

const writeOut = process.stdout.write.bind(process.stdout);

export const print = (text: string): void => void writeOut(`${text}\n`);

/** Keeps standard output for `print`: whatever a game's module logs goes to standard error. */
export function reserveOutput(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Exits once all is written, whatever a game's module has left open. */
export function exit(code: number): void {
  writeOut('', () => process.stderr.write('', () => process.exit(code)));
}

export const printJson = (data: unknown): void => print(JSON.stringify(data, null, 2));

const WIDEST_COLUMN = 64;

export const printTable = (rows: string[][]): void => print(printable(alignRows(rows, WIDEST_COLUMN).join('\n')));
