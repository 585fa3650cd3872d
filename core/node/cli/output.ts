/** Text from a file must not reach the terminal as a control sequence. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

export const printJson = (data: unknown): void => console.log(JSON.stringify(data, null, 2));

/** One long value does not push a whole column off the screen. */
const WIDEST_COLUMN = 64;

export function printTable(rows: string[][]): void {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach(
      (cell, column) => (widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, WIDEST_COLUMN))),
    );
  }
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
  console.log(printable(lines.join('\n')));
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
