import { LEVEL_NAMES, MIN_PERCENTAGE } from './built-in.ts';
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

function toLevel({ max = Infinity, percentages }: Declaration, text: string, stored: boolean): number | undefined {
  const level = parseIndex(text, LEVEL_NAMES) ?? NaN;
  const fits =
    percentages && level >= MIN_PERCENTAGE
      ? level >= percentages.min && level <= percentages.max
      : Number.isSafeInteger(level) && level >= 0 && (stored || level <= max);
  return fits ? level : undefined;
}

function convert(declaration: Declaration, written: string, stored: boolean): CvarValue | undefined {
  const { type, min = -Infinity, max = Infinity, values = [] } = declaration;
  if (type === 'string') return written;
  const text = written.trim();
  if (type === 'enum') return values[parseIndex(text, values) ?? -1];
  if (type === 'level') return toLevel(declaration, text, stored);
  const switched = parseSwitch(text);
  const number = parseNumber(text) ?? Number(switched);
  if (type === 'bool') return number === 0 || number === 1 ? number === 1 : undefined;
  // "Off" is none of anything, but "on" does not say how much.
  if (switched && max !== 1 && !(stored && type === 'int')) return undefined;
  return number >= min && number <= max && (type === 'float' || Number.isSafeInteger(number)) ? number : undefined;
}

/** What a declaration allows, in words. */
export function allowedValues({ type, min, max, values = [], percentages }: Declaration): string {
  if (type === 'string') return 'text';
  if (type === 'bool') return 'true or false';
  if (type === 'enum') return `one of ${values.join(', ')}`;
  if (type === 'level') {
    const other = percentages ? ` or a percentage from ${percentages.min} to ${percentages.max}` : '';
    return `a level from 0 to ${max} (${LEVEL_NAMES.join(', ')})${other}`;
  }
  const range = (min === undefined ? '' : ` from ${min}`) + (max === undefined ? '' : ` up to ${max}`);
  return (type === 'int' ? 'a whole number' : 'a number') + range;
}

/**
 * Turns text, or a value from code, into the cvar's type, or says why it does not fit. What is `stored`, in an ini file
 * or among saved settings, may name a level above the highest, and may use a whole number as a switch, as Unreal does.
 */
export function parseValue({ name, declaration }: KnownCvar, input: CvarValue, stored = false): Parsed {
  const text = String(input);
  // An ini file could not hold a line break.
  if (/[\r\n]/.test(text)) return { error: `${name} takes one line.` };
  if (!declaration) return { value: parseNumber(text) ?? parseSwitch(text) ?? text };
  const value = convert(declaration, text, stored);
  if (value !== undefined) return { value };
  const hint = hasDecimalComma(text) ? ' Write a decimal point, not a comma.' : '';
  return { error: `${name} takes ${allowedValues(declaration)}, not ${quoted(text)}.${hint}` };
}

export const hasDecimalComma = (text: string): boolean => /^[+-]?\d*,\d+f?$/i.test(text);
