import {
  BEAT,
  HANG_UP_AFTER,
  HEARTBEAT,
  HUB_PATH,
  joinHub,
  knownHub,
  watchWorkerGames,
  type ToDevice,
  type WorkerGame,
} from '../../core/devtools/protocol/index.ts';
import type { ConfigFile } from '../../core/kernel/config/index.ts';
import { isGuest, watchGames, type Request, type Runtime } from '../../core/kernel/runtime/index.ts';
import { installProbe } from '../probe/index.ts';
import { startAgent } from './agent.ts';
import { claimTabId } from './tab.ts';

/** Gives each game of the page and its workers the hub's files, as it starts and whenever they change. */
function followFiles(latest?: ConfigFile[]): (files: ConfigFile[]) => void {
  let inPage: Runtime[] = [];
  let inWorkers: WorkerGame[] = [];
  function hand(): void {
    if (!latest) return;
    const request: Request = { type: 'configure', files: latest };
    for (const game of inPage) void game.send(request);
    for (const game of inWorkers) void game.ask(request);
  }
  watchGames((games) => ((inPage = games.filter((game) => !isGuest(game))), hand()));
  watchWorkerGames((games) => ((inWorkers = games), hand()));
  return (files) => ((latest = files), hand());
}

/**
 * Shows this page's games to a hub, and calls it again whenever the line is cut or falls silent. A game that starts
 * before the hub has answered gets `files`.
 */
export function connectToHub(origin: string, files?: ConfigFile[]): void {
  if (knownHub().url) return;
  joinHub(origin, 'game');
  // Before the game makes its context, or its memory could not be counted.
  installProbe();
  const configure = followFiles(files);
  let socket: WebSocket | undefined;
  let silence = 0;
  let tellAgent: (json: string) => void;
  function send(json: string): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(json);
  }
  startAgent({ send, listen: (listener) => (tellAgent = listener) }, claimTabId());

  function hear({ data }: MessageEvent<string>): void {
    silence = 0;
    const message = JSON.parse(data) as ToDevice;
    if (message.type === 'beat') send(BEAT);
    else if (message.type === 'files') configure(message.files);
    else if (message.type === 'full') waitForRoom(message.reason);
    else tellAgent(data);
  }

  /** Keeps the closed socket, so that the next call comes only after the long silence. */
  function waitForRoom(reason: string): void {
    socket!.onclose = null;
    console.warn(`[cvarcade] ${reason}`);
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
