import { signal } from '@preact/signals';
import { keyOf } from '../../core/kernel/cvars/index.ts';
import { isRecord } from '../../core/kernel/support/index.ts';
import { findKey } from './keys.ts';

export const CORNERS = ['top-right', 'top-left', 'bottom-right', 'bottom-left'] as const;
export type Corner = (typeof CORNERS)[number];

export const findCorner = (name: string): Corner | undefined => CORNERS.find((corner) => corner === keyOf(name));

/** What the console remembers over a reload. */
export interface Remembered {
  /** Oldest first. */
  history: string[];
  /** The `event.code` that opens the console. */
  consoleKey: string;
  hudCorner: Corner;
  /** Command lines by `event.code`. */
  binds: Map<string, string>;
  /** Command lines by name, in lower case. */
  aliases: Map<string, string>;
}

export interface Preferences {
  /** A view that reads it follows its changes. */
  readonly current: Readonly<Remembered>;
  update(change: (remembered: Remembered) => void): void;
}

export const DEFAULT_CONSOLE_KEY = 'Backquote';
const STORAGE_KEY = 'cvarcade.console';

const isText = (value: unknown): value is string => typeof value === 'string';
const textsOf = (data: unknown): Map<string, string> =>
  new Map(Object.entries(isRecord(data) ? data : {}).filter((pair): pair is [string, string] => isText(pair[1])));

function revive(data: unknown): Remembered {
  const { history, consoleKey, hudCorner, binds, aliases } = isRecord(data) ? data : {};
  return {
    history: Array.isArray(history) ? history.filter(isText) : [],
    consoleKey: (isText(consoleKey) && findKey(consoleKey)) || DEFAULT_CONSOLE_KEY,
    hudCorner: (isText(hudCorner) && findCorner(hudCorner)) || CORNERS[0],
    binds: textsOf(binds),
    aliases: textsOf(aliases),
  };
}

/** Kept in `localStorage`. Where that is forbidden, full or corrupt, they last as long as the page. */
export function openPreferences(): Preferences {
  let remembered: Remembered | undefined;
  let isUnsaved = false;
  const updated = signal<Remembered>();

  function load(): Remembered {
    try {
      if (!isUnsaved) remembered = revive(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'));
    } catch {
      // What is in memory serves.
    }
    return (remembered ??= revive({}));
  }

  return {
    get current() {
      return updated.value ?? remembered ?? load();
    },
    update(change) {
      // Loading again keeps what another tab has saved meanwhile.
      const next = load();
      change(next);
      const [binds, aliases] = [next.binds, next.aliases].map((map) => Object.fromEntries(map));
      try {
        localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...next, binds, aliases }));
        isUnsaved = false;
      } catch {
        isUnsaved = true;
      }
      updated.value = { ...next };
    },
  };
}
