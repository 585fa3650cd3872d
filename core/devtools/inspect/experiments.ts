// What the tools have changed in a game. The console and the panel list the same things, and `reset` undoes them all.
import type { Snapshot } from '../../kernel/runtime/index.ts';
import type { Update } from '../protocol/index.ts';

export const consoleEntriesOf = ({ overrides }: Pick<Snapshot, 'overrides'>): Snapshot['overrides'] =>
  overrides.filter(({ layer }) => layer === 'console');

/** What the tools have put in place of the real device and state, in words. */
export function standInsOf({ emulating, forced }: Pick<Snapshot, 'emulating' | 'forced'>): string[] {
  const forcedNames = Object.entries(forced).flatMap(([name, fact]) =>
    fact === undefined ? [] : `the forced ${name}`,
  );
  return emulating === undefined ? forcedNames : [`the emulation of ${emulating}`, ...forcedNames];
}

/** Every experiment, in words. */
export const experimentsOf = (
  game: Pick<Snapshot, 'overrides' | 'emulating' | 'forced'> & Pick<Update, 'autoSwitch'>,
): string[] => [
  ...consoleEntriesOf(game).map(({ name }) => name),
  ...standInsOf(game),
  ...(game.autoSwitch ? [`the ${game.autoSwitch} of Auto`] : []),
];
