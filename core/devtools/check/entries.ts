import type { Config, Entry, Group, Place } from '../../kernel/config/index.ts';

/** The `settings` option has no file, so it stands under its own name. */
export const placeOf = ({ file, line = 0, source }: Entry): Place => ({ file: file ?? source, line });

export const profileEntries = ({ profiles }: Config): Entry[] =>
  [...profiles.values()].flatMap(({ entries }) => entries);

export const groupEntries = ({ levels }: Group): Entry[] => [...levels.values()].flatMap(({ entries }) => entries);

export const levelEntries = ({ groups }: Config): Entry[] => [...groups.values()].flatMap(groupEntries);

const MAX_LISTED = 20;

/** Takes only as many names as it shows, so a message stays short and cheap however many there are. */
export function listOf(names: Iterable<string>, count: number): string {
  const shown: string[] = [];
  for (const name of names) if (shown.push(name) === MAX_LISTED) break;
  return shown.join(', ') + (count > shown.length ? ` and ${count - shown.length} more` : '');
}
