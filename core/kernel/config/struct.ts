import { keyOf, quoted } from '../cvars/index.ts';
import { unquote } from './lines.ts';

/** `(Name=value, (nested))` as its members in order. A member without a name has the key `''`. */
export type Struct = [key: string, value: string | Struct][];

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[(),="]|[^(),="]+/g;

/** Throws when the text is not one whole struct. The line reader has already limited its depth. */
export function parseStruct(text: string): Struct {
  const tokens = (text.match(TOKENS) ?? []).map((token) => token.trim()).filter(Boolean);
  let next = 0;
  const take = (token: string): boolean => tokens[next] === token && ++next > 0;
  const fail = (wanted: string): never => {
    throw new Error(`Expected ${wanted}, not ${tokens[next] ? quoted(tokens[next]!) : 'the end'}.`);
  };
  const word = (): string => (/^[(),=]?$/.test(tokens[next] ?? '') ? '' : unquote(tokens[next++]!));

  function struct(): Struct {
    const members: Struct = [];
    if (!take('(')) fail('(');
    while (!take(')')) {
      // Deleting a member by hand often leaves its comma.
      if (take(',')) continue;
      const key = tokens[next + 1] === '=' ? keyOf(word()) : '';
      if (key) next++;
      members.push([key, tokens[next] === '(' ? struct() : word()]);
      if (!take(',') && tokens[next] !== ')') fail('a comma or )');
    }
    return members;
  }

  const whole = struct();
  return next < tokens.length ? fail('the end') : whole;
}

export const member = (struct: Struct, name: string): string | Struct | undefined =>
  struct.findLast(([key]) => key === keyOf(name))?.[1];
