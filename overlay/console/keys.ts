// Keys go by `event.code`, which names a place on the keyboard whatever the layout.
import { didYouMean, keyOf, quoted } from '../../core/kernel/cvars/index.ts';

const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => `${prefix}${first + index}`);

/** The keys that the console's own input can do without. */
export const SPARE_KEYS = [
  ...numbered('F', 1, 24),
  ...`Backquote Backslash IntlBackslash IntlRo IntlYen BracketLeft BracketRight Semicolon Quote Comma Slash Insert Pause
    ScrollLock NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide`.split(/\s+/),
];

export const KEYS = [
  ...SPARE_KEYS,
  ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `Key${letter}`),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...`Minus Equal Period Space Enter Tab Backspace Delete Escape Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft
    ArrowRight NumpadEnter NumpadDecimal`.split(/\s+/),
];

const NICKNAMES = new Map(
  Object.entries({
    '`': 'Backquote',
    '~': 'Backquote',
    tilde: 'Backquote',
    esc: 'Escape',
    spacebar: 'Space',
    '-': 'Minus',
    '.': 'Period',
    ',': 'Comma',
    '/': 'Slash',
    '[': 'BracketLeft',
    ']': 'BracketRight',
  }),
);

/** Takes `F1`, `KeyG`, `g`, `1` or `Up`. */
export function findKey(name: string): string | undefined {
  const key = keyOf(name);
  const forms = ['', 'key', 'digit', 'arrow'].map((prefix) => prefix + key);
  return NICKNAMES.get(key) ?? KEYS.find((code) => forms.includes(keyOf(code)));
}

const CHOICES = `The keys are A to Z, 0 to 9, F1 to F24, Numpad0 to Numpad9, ${KEYS.filter((code) => !/^Key|\d$/.test(code)).join(', ')}.`;

export function requireKey(name: string): string {
  const code = findKey(name);
  if (!code) throw new Error(`Unknown key ${quoted(name)}.${didYouMean(name, KEYS)} ${CHOICES}`);
  return code;
}
