import { signal, type ReadonlySignal } from '@preact/signals';
import type { Tone } from './shell.ts';

export interface LogEntry {
  id: number;
  text: string;
  tone: Tone;
}

export interface Log {
  entries: ReadonlySignal<LogEntry[]>;
  print(this: void, text: string, tone?: Tone): void;
  clear(): void;
}

const MAX_ENTRIES = 500;
const MAX_CHARACTERS = 200_000;

export const truncate = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}… (${text.length - length} more characters)` : text;

/** Keeps the newest entries, within limits on their number and their size. */
export function createLog(): Log {
  const entries = signal<LogEntry[]>([]);
  let nextId = 0;
  return {
    entries,
    print(text, tone = 'plain') {
      const all = [...entries.value, { id: nextId++, text: truncate(text, MAX_CHARACTERS / 2), tone }].slice(
        -MAX_ENTRIES,
      );
      let room = MAX_CHARACTERS;
      entries.value = all.slice(all.findLastIndex((entry) => (room -= entry.text.length) < 0) + 1);
    },
    clear: () => void (entries.value = []),
  };
}
