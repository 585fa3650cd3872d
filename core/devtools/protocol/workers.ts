// How the tools of a page reach the agents in its workers. Each tool has a port, and an agent, of its own.
import { shared } from '../../kernel/support/index.ts';
import type { Action, Answer, FromAgent, Printed, ToAgent } from './messages.ts';

/** Has a worker start an agent on the port. */
type StartAgent = (port: MessagePort) => void;

const registry = (): { workers: Set<StartAgent>; watchers: Set<() => void> } =>
  shared('workers', () => ({ workers: new Set(), watchers: new Set() }));

/** Shows a worker to the tools. Returns how to withdraw it. */
export function publishWorker(worker: StartAgent): () => void {
  const { workers, watchers } = registry();
  const announce = (): void => watchers.forEach((watcher) => watcher());
  workers.add(worker);
  announce();
  return () => (workers.delete(worker), announce());
}

export type TellWorker = (message: ToAgent) => void;

/** What a tool hears of one worker: its agent's messages, and last of all that it has gone. */
type FromWorker = FromAgent | { type: 'gone' };

type OnConnect = (tell: TellWorker) => (message: FromWorker) => void;

/** Returns how to hang up, which fails the requests that are still open. */
function connect(startAgent: StartAgent, onConnect: OnConnect): () => void {
  const { port1, port2 } = new MessageChannel();
  const open = new Set<string>();
  startAgent(port2);
  function tell(message: ToAgent): void {
    if (message.type === 'ask') open.add(message.id);
    port1.postMessage(JSON.stringify(message));
  }
  const hear = onConnect(tell);
  port1.onmessage = ({ data }: MessageEvent<string>) => {
    const message = JSON.parse(data) as FromAgent;
    if (message.type === 'reply') open.delete(message.id);
    hear(message);
  };
  return () => {
    tell({ type: 'stop' });
    port1.onmessage = null;
    for (const id of open) hear({ type: 'reply', id, error: 'The worker has stopped answering.' });
    hear({ type: 'gone' });
  };
}

/** Calls `onConnect` for each worker, now and later, and what it returns with that worker's messages. Returns how to stop. */
export function watchWorkers(onConnect: OnConnect): () => void {
  const { workers, watchers } = registry();
  const connected = new Map<StartAgent, () => void>();
  function update(): void {
    for (const [worker, hangUp] of connected) if (!workers.has(worker) && connected.delete(worker)) hangUp();
    for (const worker of workers) if (!connected.has(worker)) connected.set(worker, connect(worker, onConnect));
  }
  update();
  watchers.add(update);
  return () => {
    watchers.delete(update);
    for (const hangUp of connected.values()) hangUp();
  };
}

/** A game in a worker, for a tool that only asks things of it. */
export interface WorkerGame {
  id: string;
  ask(action: Action): Promise<Answer>;
}

/** Calls the listener whenever a game comes or goes in a worker, with the newest worker's first. Returns how to stop. */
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
    byWorker.set(tell, []);
    tell({ type: 'start', quiet: true });
    return (message) => {
      if (message.type === 'reply') asked.get(message.id)?.(message);
      if (message.type === 'printed') print?.(message);
      if (message.type === 'games') {
        byWorker.set(
          tell,
          message.games.map(({ key, id }) => ({ id, ask: (action) => ask(key, action) })),
        );
      } else if (message.type === 'gone') byWorker.delete(tell);
      else return;
      listener([...byWorker.values()].reverse().flat());
    };
  });
}
