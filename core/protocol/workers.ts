// How the tools of a page reach the agents in its workers. Each tool has a port, and an agent, of its own.
import { knownHub } from './hub.ts';
import type { Action, Answer, FromAgent, Printed, ToAgent } from './messages.ts';
import { shared } from './registry.ts';

const registry = (): { doors: MessagePort[]; watchers: Set<(door: MessagePort) => void> } =>
  shared('workers', () => ({ doors: [], watchers: new Set() }));

/** A door is a port to a worker, which starts an agent on each port that comes through it. */
export function publishWorker(door: MessagePort): void {
  registry().doors.push(door);
  registry().watchers.forEach((watcher) => watcher(door));
}

export type TellWorker = (message: ToAgent) => void;

/** Calls `meet` for each worker, now and later, and what it returns with that worker's messages. Returns how to stop. */
export function watchWorkers(meet: (tell: TellWorker) => (message: FromAgent) => void): () => void {
  const { doors, watchers } = registry();
  const tellers: TellWorker[] = [];
  function enter(door: MessagePort): void {
    const { port1, port2 } = new MessageChannel();
    door.postMessage(knownHub().url, [port2]);
    const tell: TellWorker = (message) => port1.postMessage(JSON.stringify(message));
    const hear = meet(tell);
    port1.onmessage = ({ data }: MessageEvent<string>) => hear(JSON.parse(data) as FromAgent);
    tellers.push(tell);
  }
  doors.forEach(enter);
  watchers.add(enter);
  return () => {
    watchers.delete(enter);
    for (const tell of tellers) tell({ type: 'stop' });
  };
}

/** A game in a worker, for a tool that only asks things of it. */
export interface WorkerGame {
  id: string;
  ask(action: Action): Promise<Answer>;
}

/** Calls the listener whenever a game comes or goes in a worker. Returns how to stop. */
export function watchWorkerGames(
  listener: (games: WorkerGame[]) => void,
  print?: (printed: Printed) => void,
): () => void {
  const byWorker = new Map<TellWorker, WorkerGame[]>();
  const asked = new Map<string, (answer: Answer) => void>();
  let nextId = 0;
  return watchWorkers((tell) => {
    const ask = (game: number, action: Action): Promise<Answer> =>
      new Promise((resolve) => {
        const id = String(nextId++);
        asked.set(id, (answer) => (asked.delete(id), resolve(answer)));
        tell({ type: 'ask', id, game, action });
      });
    tell({ type: 'start', quiet: true });
    return (message) => {
      if (message.type === 'reply') asked.get(message.id)?.(message);
      if (message.type === 'printed') print?.(message);
      if (message.type !== 'games') return;
      byWorker.set(
        tell,
        message.games.map(({ key, id }) => ({ id, ask: (action) => ask(key, action) })),
      );
      listener([...byWorker.values()].flat());
    };
  });
}
