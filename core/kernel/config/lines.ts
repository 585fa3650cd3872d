import type { Complain, Place } from './diagnostic.ts';

export interface ConfigFile {
  name: string;
  text: string;
}

export const filesOf = (config: string | readonly ConfigFile[] = []): ConfigFile[] =>
  typeof config === 'string' ? [{ name: 'config.ini', text: config }] : [...config];

/** A line without its comment, joined with the lines that continue it. */
export interface Line extends Place {
  text: string;
  /** What is wrong with it, to be reported only if something reads the line. */
  fault?: string;
}

export const MAX_FILE_SIZE = 16 * 2 ** 20;
export const TOO_LARGE = 'The file is over the limit of 16 MB.';
const NOT_UTF8 = 'The file is in another encoding. Save it as UTF-8.';
const MAX_NESTING = 64;

// Escapes, single-quoted values and a URL's slashes are matched only so that what they hold is stepped over.
const MARKS = /\\["\\]|=\s*'[^'"]*'|:\/+|[";()]|\/\/|\s#(?!\S)/g;
const WHOLE_LINE_COMMENT = /^(;|#|\/\/)/;

interface Scan {
  inQuotes: boolean;
  depth: number;
  deepest: number;
}

function withoutComment(text: string, scan: Scan): string {
  MARKS.lastIndex = 0;
  for (let match; (match = MARKS.exec(text));) {
    const [mark] = match;
    if (mark === '"') scan.inQuotes = !scan.inQuotes;
    else if (scan.inQuotes) continue;
    else if (mark === '(') scan.deepest = Math.max(scan.deepest, ++scan.depth);
    else if (mark === ')') scan.depth--;
    else if (mark === ';' || mark === '//' || mark.endsWith('#')) return text.slice(0, match.index).trimEnd();
  }
  return text;
}

export function* readLines({ name: file, text: whole }: ConfigFile, complain: Complain): Generator<Line> {
  if (whole.length > MAX_FILE_SIZE) return complain({ file, line: 0 }, 'limit', TOO_LARGE);
  // UTF-16 without a BOM, most likely.
  if (whole.includes('\0')) return complain({ file, line: 1 }, 'encoding', NOT_UTF8);
  const rows = whole.split(/\r\n?|\n/);
  for (let row = 0; row < rows.length;) {
    const line = row + 1;
    const scan = { inQuotes: false, depth: 0, deepest: 0 };
    let text = '';
    for (let continues = true; continues && row < rows.length;) {
      const next = rows[row]!.trim();
      // A Windows path that ends in a backslash must not swallow the header below it.
      if (text && !scan.inQuotes && next[0] === '[') break;
      row++;
      if (!scan.inQuotes && WHOLE_LINE_COMMENT.test(next)) {
        continues = text !== '';
        continue;
      }
      const part = withoutComment(next, scan);
      continues = part.endsWith('\\');
      text += continues ? part.slice(0, -1) : part;
    }
    if (scan.deepest > MAX_NESTING) {
      complain({ file, line }, 'limit', `Parentheses nest over the limit of ${MAX_NESTING}.`);
    } else if ((text = text.trim())) {
      yield { file, line, text, fault: faultOf(text, scan) };
    }
  }
}

function faultOf(text: string, { inQuotes }: Scan): string | undefined {
  if (inQuotes) return 'A quote is not closed.';
  return text.includes('\ufffd') ? NOT_UTF8 : undefined;
}

/** Removes one pair of quotes. Inside double quotes `\\` is a backslash and `\"` a quote. */
export function unquote(text: string): string {
  if (text.length < 2 || text[0] !== text.at(-1)) return text;
  if (text[0] === '"') return text.slice(1, -1).replace(/\\(["\\])/g, '$1');
  return text[0] === "'" ? text.slice(1, -1) : text;
}

/** Splits `name = value` at its first `=`. Without one there is no value, which differs from an empty one. */
export function splitAssignment(text: string): [name: string, value?: string] {
  const equals = text.indexOf('=');
  return equals < 0 ? [text.trim()] : [text.slice(0, equals).trim(), unquote(text.slice(equals + 1).trim())];
}
