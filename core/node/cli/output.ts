import { alignRows } from '../../tools/index.ts';

/** Text from a file must not reach the terminal as a control sequence. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export const printJson = (data: unknown): void => console.log(JSON.stringify(data, null, 2));

const WIDEST_COLUMN = 64;

export const printTable = (rows: string[][]): void => console.log(printable(alignRows(rows, WIDEST_COLUMN).join('\n')));
