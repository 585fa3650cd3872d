import { watchWorkers, type Ask, type FromAgent, type TellWorker } from '../../core/devtools/protocol/index.ts';

type Listed = Extract<FromAgent, { type: 'games' }>['games'];

/** The keys of each worker's games start at a multiple of this. */
const KEYS_EACH = 1_000_000;

/** The games of the page's workers, shown to a tool as the page's own. */
export interface WorkerRelay {
  games(): Listed;
  listen(isListening: boolean): void;
  /** Passes a request on if it is for a worker's game, and says whether it was. */
  pass(ask: Ask): boolean;
  close(): void;
}

export function relayWorkers(send: (message: FromAgent) => void, gamesChanged: () => void): WorkerRelay {
  /** By the first of their keys. */
  const workers = new Map<number, { tell: TellWorker; games: Listed }>();
  let count = 0;
  let listening = false;
  const close = watchWorkers((tell) => {
    const worker = { tell, games: [] as Listed };
    const firstKey = ++count * KEYS_EACH;
    workers.set(firstKey, worker);
    if (listening) tell({ type: 'start' });
    // The page's own probe has the worker's frames.
    return (message) => {
      if (message.type === 'gone') return (workers.delete(firstKey), gamesChanged());
      if (!listening || message.type === 'samples') return;
      if (message.type === 'reply') return send(message);
      if (message.type === 'games') {
        worker.games = message.games.map((game) => ({ ...game, key: firstKey + game.key }));
        return gamesChanged();
      }
      const game = firstKey + message.game;
      send(message.type === 'update' ? { ...message, game, url: location.href } : { ...message, game });
    };
  });
  return {
    close,
    // The newest first, since it may be there to replace one that has just been terminated.
    games: () => [...workers.values()].reverse().flatMap(({ games }) => games),
    listen(isListening) {
      listening = isListening;
      for (const worker of workers.values()) {
        worker.games = [];
        worker.tell({ type: listening ? 'start' : 'stop' });
      }
    },
    pass(ask) {
      const worker = workers.get(ask.game - (ask.game % KEYS_EACH));
      worker?.tell({ ...ask, game: ask.game % KEYS_EACH });
      return !!worker;
    },
  };
}
