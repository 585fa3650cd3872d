const wordAcross = (line: string, next: string): string =>
  line.slice(line.lastIndexOf(' ') + 1) + next.split(' ', 1)[0]!;

/** Mail breaks a line in place of a space, or else cuts it at the margin, where nothing must be put back. */
function unwrapped(lines: string[]): string {
  const margin = lines.reduce((widest, { length }) => Math.max(widest, length), 0);
  const full = lines.filter(({ length }) => length === margin).length;
  const cutsAnywhere = full > (lines.length - 1) / 2;
  return lines
    .map((line, index) => {
      const next = lines[index + 1] ?? '';
      const isFull = line.length === margin;
      // The first line may have lost the words that came before the JSON.
      const isCut = cutsAnywhere ? isFull || !index : isFull && full > 1 && wordAcross(line, next).length > margin;
      return isCut || /( |\w-)$/.test(line) || next.startsWith(' ') ? line : `${line} `;
    })
    .join('');
}

/** One line of JSON as it was before mail wrapped it, quoted it in a reply or curled its quotes. */
export function beforeMail(text: string): string {
  const plain = text.replace(/[“”„]/g, '"').replaceAll('\u00a0', ' ');
  return unwrapped(plain.split(/\r?\n(?:> ?)*/));
}
