import { isPercentage, LEVEL_NAMES } from './built-in.ts';
import type { CvarValue, Declaration } from './declare.ts';
import { keyOf, quoted } from './names.ts';

/** A cvar that is known by name. One that only the config names has no declaration, and takes any value. */
export interface KnownCvar {
  name: string;
  declaration?: Declaration;
}

export type Parsed = { value: CvarValue; error?: undefined } | { value?: undefined; error: string };

/** Reads `1`, `1.0f`, `.5`, `5.` and `1e3`; unlike `Number`, it does not take an empty text for 0. */
export function parseNumber(text: string): number | undefined {
  const number = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?f?$/i.test(text) ? parseFloat(text) : NaN;
  // Adding 0 turns -0 into 0.
  return Number.isFinite(number) ? number + 0 : undefined;
}

function parseSwitch(text: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : undefined;
}

/**
 * The index of a name in a list, or the number that was written instead.
 * Among names such as `2x` and `4x` a number would be taken for what it does not say, so there it gives -1.
 */
export function parseIndex(text: string, names: readonly string[]): number | undefined {
  const index = names.findIndex((name) => keyOf(name) === keyOf(text));
  return index < 0 && !names.some((name) => /^\d/.test(name)) ? parseNumber(text) : index;
}

function convert(name: string, declaration: Declaration, written: string): CvarValue | undefined {
  const { type, min = -Infinity, max = Infinity, values = [] } = declaration;
  if (type === 'string') return written;
  const text = written.trim();
  if (type === 'enum') return values[parseIndex(text, values) ?? -1];
  const number = type === 'level' ? parseIndex(text, LEVEL_NAMES) : (parseNumber(text) ?? Number(parseSwitch(text)));
  if (type === 'bool') return number === 0 || number === 1 ? number === 1 : undefined;
  if (number === undefined || !(number >= min && number <= max)) return undefined;
  return type === 'float' || Number.isSafeInteger(number) || isPercentage(name, number) ? number : undefined;
}

/** What a declaration allows, in words. */
export function allowedValues({ type, min, max, values = [] }: Declaration): string {
  if (type === 'string') return 'text';
  if (type === 'bool') return 'true or false';
  if (type === 'enum') return `one of ${values.join(', ')}`;
  if (type === 'level') {
    return `a level from 0 to 4 (${LEVEL_NAMES.join(', ')})${max ? ` or a percentage from 10 to ${max}` : ''}`;
  }
  const range = (min === undefined ? '' : ` from ${min}`) + (max === undefined ? '' : ` up to ${max}`);
  return (type === 'int' ? 'a whole number' : 'a number') + range;
}

/** Turns text, or a value from code, into the cvar's type, or says why it does not fit. */
export function parseValue({ name, declaration }: KnownCvar, input: CvarValue): Parsed {
  const text = String(input);
  // An ini file could not hold a line break.
  if (/[\r\n]/.test(text)) return { error: `${name} takes one line.` };
  if (!declaration) return { value: parseNumber(text) ?? parseSwitch(text) ?? text };
  const value = convert(name, declaration, text);
  if (value !== undefined) return { value };
  const hint = hasDecimalComma(text) ? ' Write a decimal point, not a comma.' : '';
  return { error: `${name} takes ${allowedValues(declaration)}, not ${quoted(text)}.${hint}` };
}

export const hasDecimalComma = (text: string): boolean => /^[+-]?\d*,\d+f?$/i.test(text);
