import { isRecord } from '../../core/support/index.ts';
import { findKey } from './keys.ts';

/** What the console remembers over a reload. */
export interface Remembered {
  /** Oldest first. */
  history: string[];
  /** The `event.code` that opens the console. */
  consoleKey: string;
  /** Command lines by `event.code`. */
  binds: Map<string, string>;
  /** Command lines by name, in lower case. */
  aliases: Map<string, string>;
}

export interface Preferences {
  readonly current: Readonly<Remembered>;
  update(change: (remembered: Remembered) => void): void;
}

export const DEFAULT_CONSOLE_KEY = 'Backquote';
const STORAGE_KEY = 'cvarcade.console';

const isText = (value: unknown): value is string => typeof value === 'string';
const textsOf = (data: unknown): Map<string, string> =>
  new Map(Object.entries(isRecord(data) ? data : {}).filter((pair): pair is [string, string] => isText(pair[1])));

function revive(data: unknown): Remembered {
  const { history, consoleKey, binds, aliases } = isRecord(data) ? data : {};
  return {
    history: Array.isArray(history) ? history.filter(isText) : [],
    consoleKey: (isText(consoleKey) && findKey(consoleKey)) || DEFAULT_CONSOLE_KEY,
    binds: textsOf(binds),
    aliases: textsOf(aliases),
  };
}

/** Kept in `localStorage`. Where that is forbidden, full or corrupt, they last as long as the page. */
export function openPreferences(): Preferences {
  let remembered: Remembered | undefined;
  let isUnsaved = false;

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
      return remembered ?? load();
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
    },
  };
}
