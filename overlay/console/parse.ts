/** One command, or one cvar to read or set. */
export interface Statement {
  /** As typed. */
  text: string;
  /** Without their quotes. A JSON object is one word, whatever it holds. */
  words: string[];
  /** Where in `text` each word that was typed begins. */
  starts: number[];
  error?: string;
}

const SPACE = /[^\S\r\n]+/y;
const SEPARATOR = /[|\r\n]/y;
const LINE_COMMENT = /(;|#|\/\/|```).*/y;
const TRAILING_COMMENT = /(#\s|\/\/).*/y;
const INI_COMMENT = /;.*/y;
/** A report may come in the quotes or the code fence of the message that carried it. */
const JSON_OPENING = /(```\w*\s*|["'`“])?(?=\{\s*["“„]\w+["”“]\s*:)/y;
const JSON_CLOSING = /\s*```|["'`”]/y;
const JSON_TOKEN = /"(?:[^"\\]|\\[^])*"?|[{}]/g;
const QUOTED = /"((?:[^"\\\r\n]|\\.)*)"|[“„]([^“”\r\n]*)[”“]|'([^'\r\n]*)'/y;
const UNCLOSED = /["“„].*/y;
const NAME = /[^\s|=]+/y;
const EQUALS = /=/y;
const WORD = /[^\s|]+/y;

/** Where the object that opens at `start` closes, or the end of a text that was cut short. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  JSON_TOKEN.lastIndex = start;
  for (let token; (token = JSON_TOKEN.exec(text));) {
    if (token[0] === '{') depth++;
    else if (token[0] === '}' && --depth === 0) return JSON_TOKEN.lastIndex;
  }
  return text.length;
}

/** Splits typed or pasted text at line ends and `|`, and each statement into words. `name=value` is two. */
export function parseStatements(text: string): Statement[] {
  const statements: Statement[] = [];
  let at = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function takeJson(): string | undefined {
    const opening = take(JSON_OPENING);
    if (!opening) return undefined;
    const json = text.slice(at, (at = endOfJson(text, at)));
    if (opening[1]) take(JSON_CLOSING);
    return json;
  }

  function takeQuoted(): string | undefined {
    const [, double, curly, single] = take(QUOTED) ?? [];
    return double?.replace(/\\(["\\])/g, '$1') ?? curly ?? single;
  }

  while (at < text.length) {
    take(SPACE);
    const start = at;
    const statement: Statement = { text: '', words: [], starts: [] };
    const { words, starts } = statement;
    let isAssignment = false;
    for (; at < text.length && !take(SEPARATOR); take(SPACE)) {
      const wordStart = at - start;
      const whole = takeJson() ?? takeQuoted();
      if (whole !== undefined) words.push(whole);
      else if (take(words.length ? TRAILING_COMMENT : LINE_COMMENT) ?? (isAssignment && take(INI_COMMENT))) continue;
      else if (take(UNCLOSED)) statement.error = 'A quote is not closed.';
      else if (words.length === 1 && !isAssignment && take(EQUALS)) isAssignment = true;
      else words.push(((words.length ? null : take(NAME)) ?? take(WORD)!)[0]);
      if (starts.length < words.length) starts.push(wordStart);
      statement.text = text.slice(start, at);
    }
    if (isAssignment && words.length === 1) words.push('');
    if (statement.text) statements.push(statement);
  }
  return statements;
}

/** Text that parses back to these words. */
export const joinWords = (words: string[]): string =>
  words.map((word) => (/^[^\s|"'“„#/;{=]+$/.test(word) ? word : `"${word.replace(/["\\]/g, '\\$&')}"`)).join(' ');

/** Only a JSON object spans lines, and it means the same without them. */
export const oneLine = ({ text }: Statement): string =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .join(' ');
