// The games in a page, as the tools find them.
import { meetingPoint } from '../support/index.ts';
import type { Runtime } from './runtime.ts';

/** The id of a core that the tools have made for a page without one. */
export const GUEST_ID = 'this page';

export const isGuest = ({ id }: { id: string }): boolean => id === GUEST_ID;

interface Registry {
  games: Set<Runtime>;
  watchers: Set<() => void>;
}

const registry = (): Registry => meetingPoint('games', () => ({ games: new Set(), watchers: new Set() }));

/** Shows a game to the tools. Returns how to withdraw it. */
export function publishGame(game: Runtime): () => void {
  const { games, watchers } = registry();
  const announce = (): void => watchers.forEach((watcher) => watcher());
  games.add(game);
  announce();
  return () => {
    if (games.delete(game)) announce();
  };
}

const hiddenIds = (): Set<string> => meetingPoint('hidden', () => new Set());

/** Who is told of hidden games. Only `cvarcade audit` joins, in its own browser, before the page's first line. */
export const auditors = (): Set<(game: Runtime) => void> => meetingPoint('auditors', () => new Set());

/** For a game that the tools are not to see. They learn only that the page has a core, and so give it no other. */
export function hideGame(game: Runtime): undefined {
  hiddenIds().add(game.id);
  auditors().forEach((auditor) => auditor(game));
  registry().watchers.forEach((watcher) => watcher());
}

export const hasHiddenGame = (): boolean => hiddenIds().size > 0;

/**
 * Calls the listener now and whenever a game comes or goes. What it sends to a new game at once is in place before the
 * game reads its first value. Returns how to stop.
 */
export function watchGames(listener: (games: Runtime[]) => void): () => void {
  const { games, watchers } = registry();
  const watcher = (): void => {
    try {
      listener([...games]);
    } catch (error) {
      // A fault in a tool must not stop the game from starting.
      console.error(error);
    }
  };
  watchers.add(watcher);
  watcher();
  return () => void watchers.delete(watcher);
}
