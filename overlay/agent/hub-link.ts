import {
  BEAT,
  HANG_UP_AFTER,
  HEARTBEAT,
  HUB_PATH,
  knownHub,
  watchGames,
  watchWorkerGames,
  type Request,
  type ToDevice,
  type WorkerGame,
} from '../../core/protocol/index.ts';
import type { Runtime } from '../../core/runtime/index.ts';
import { installProbe } from '../probe/index.ts';
import { startAgent } from './agent.ts';

/** Gives each game of the page and its workers the hub's files, as it starts and whenever they change. */
function followFiles(): (request: Request) => void {
  let latest: Request | undefined;
  let inPage: Runtime[] = [];
  let inWorkers: WorkerGame[] = [];
  function hand(): void {
    if (!latest) return;
    for (const game of inPage) void game.send(latest);
    for (const game of inWorkers) void game.ask(latest);
  }
  watchGames((games) => ((inPage = games), hand()));
  watchWorkerGames((games) => ((inWorkers = games), hand()));
  return (request) => ((latest = request), hand());
}

/** Shows this page's games to a hub, and calls it again whenever the line is cut or falls silent. */
export function connectToHub(origin: string): void {
  if (knownHub().url) return;
  knownHub().url = origin;
  // Before the game makes its context, or its memory could not be counted.
  installProbe();
  const configure = followFiles();
  let socket: WebSocket | undefined;
  let silence = 0;
  let tellAgent: (json: string) => void;
  function send(json: string): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(json);
  }
  startAgent({ send, listen: (listener) => (tellAgent = listener) });

  function hear({ data }: MessageEvent<string>): void {
    silence = 0;
    const message = JSON.parse(data) as ToDevice;
    if (message.type === 'beat') send(BEAT);
    else if (message.type === 'files') configure({ type: 'configure', files: message.files });
    else tellAgent(data);
  }

  function hangUp(): void {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
    tellAgent(JSON.stringify({ type: 'stop' }));
  }

  function call(): void {
    silence = 0;
    socket = new WebSocket(`${origin.replace(/^http/, 'ws')}${HUB_PATH}device`);
    socket.onmessage = hear;
    socket.onclose = hangUp;
  }

  setInterval(() => {
    if ((silence += HEARTBEAT) > HANG_UP_AFTER) hangUp();
    if (!socket) call();
  }, HEARTBEAT);
  addEventListener('pagehide', hangUp);
  call();
}
