// The hub's addresses, on any HTTP server: the panel's page, the agent's script, a socket for each, and saving.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import type { ConfigFile } from '../../kernel/config/index.ts';
import { HUB_PATH, MAX_MESSAGE_SIZE, type ToDevice } from '../../devtools/protocol/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { addressOf, hasSecret, hostOf, isLoopback, mayReadFiles, mayShow } from './access.ts';
import { createExchange } from './exchange.ts';
import { saveRevision, type Project } from './save.ts';
import { secretFor } from './secret.ts';

export interface Hub {
  secret: string;
  /** Answers a request for one of the hub's addresses, and leaves any other to `next`. */
  handle(this: void, request: IncomingMessage, response: ServerResponse, next: () => void): void;
  /** The same for a WebSocket. */
  upgrade(this: void, request: IncomingMessage, socket: Duplex, head: Buffer, next: () => void): void;
  /** For games that have no other way to get their files: those connected now, and later. */
  publish(files: ConfigFile[]): void;
  /** Hangs up on every device and panel. */
  close(): void;
}

const FORBIDDEN = 'That takes the secret, which the dev server printed in its terminal.';

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'self'; connect-src 'self' ws: wss:; img-src data:; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

const PANEL_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Scalability</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${HUB_PATH}panel.css">
<script defer src="${HUB_PATH}panel.js"></script>
<body></body>`;

const builtFile = (name: string): Promise<Buffer> =>
  readFile(join(createRequire(import.meta.url).resolve('cvarcade/package.json'), '../dist/lib/hub', name));

function routeOf(request: IncomingMessage): string | undefined {
  const path = addressOf(request)?.pathname ?? '';
  return `${path}/`.startsWith(HUB_PATH) ? path.slice(HUB_PATH.length) : undefined;
}

/** Such as `iPhone, Safari at 192.168.1.20`. */
function deviceName(request: IncomingMessage): string {
  const agent = request.headers['user-agent'] ?? '';
  const first = (...names: string[]): string | undefined => names.find((name) => agent.includes(name));
  const kind = [
    first('iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'CrOS', 'Linux'),
    first('Firefox', 'Chrome', 'Safari'),
  ];
  const { remoteAddress } = request.socket;
  // A tunnel connects from this machine, for a device that is anywhere.
  const where = isLoopback(remoteAddress)
    ? `via ${hostOf(request)?.hostname}`
    : `at ${remoteAddress?.replace('::ffff:', '')}`;
  return `${kind.filter(Boolean).join(', ') || 'A device'} ${where}`;
}

/** `game` is the game's address, where another server has its pages. */
export function createHub(project: Project, game?: URL): Hub {
  const secret = secretFor(project.paths[0]!);
  const exchange = createExchange();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_SIZE });
  let published: Extract<ToDevice, { type: 'files' }> | undefined;

  async function answer(
    route: string,
    request: IncomingMessage,
  ): Promise<[status: number, body: string | Buffer, type?: string]> {
    if (route === 'agent.js') {
      // With the script, the files are there before the game starts, in time for its `restart` cvars.
      const files = published && mayReadFiles(request, game) ? JSON.stringify(published.files) : 'undefined';
      return [200, `document.currentScript.files = ${files};\n${String(await builtFile(route))}`, 'text/javascript'];
    }
    if (route === 'save' && request.method === 'POST') {
      if (!hasSecret(request, secret)) return [403, FORBIDDEN];
      if (!(Number(request.headers['content-length']) <= 4 * MAX_MESSAGE_SIZE))
        return [413, 'A save takes 64 MB at most.'];
      return saveRevision(await readText(request), project).then(
        () => [200, 'Saved.'],
        (error: unknown) => [409, `Nothing was saved. ${messageOf(error)}`],
      );
    }
    // A browser does not tell a page why its socket was refused, so the panel asks.
    if (route === 'panel') return hasSecret(request, secret) ? [200, 'Connect by WebSocket.'] : [403, FORBIDDEN];
    // The page holds nothing of the project. It must load before it can read the secret that the browser keeps.
    if (route === '') return [200, PANEL_PAGE, 'text/html'];
    if (route === 'panel.js') return [200, await builtFile(route), 'text/javascript'];
    return route === 'panel.css' ? [200, await builtFile(route), 'text/css'] : [404, 'There is no such page.'];
  }

  function mayConnect(route: string, request: IncomingMessage): boolean {
    if (route === 'device') return published ? mayReadFiles(request, game) : mayShow(request);
    return route === 'panel' && hasSecret(request, secret);
  }

  return {
    secret,
    handle(request, response, next) {
      const route = routeOf(request);
      if (route === undefined) return next();
      // A game on any origin loads the agent, and is told why it may not save. Nothing else reaches another origin.
      const open = route === 'agent.js' || route === 'save';
      const sharing = open && { 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' };
      void answer(route, request)
        .catch((error: unknown) => [500, messageOf(error)] as const)
        .then(([status, body, type = 'text/plain']) =>
          response.writeHead(status, { ...HEADERS, ...sharing, 'content-type': `${type}; charset=utf-8` }).end(body),
        );
    },
    upgrade(request, socket, head, next) {
      const route = routeOf(request);
      if (route === undefined) return next();
      socket.on('error', () => socket.destroy());
      if (!mayConnect(route, request))
        return void socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy());
      sockets.handleUpgrade(request, socket, head, (opened) => {
        opened.on('error', () => opened.terminate());
        if (route === 'panel') exchange.admitPanel(opened);
        else exchange.admitDevice(opened, deviceName(request), published);
      });
    },
    publish: (files) => exchange.tellDevices((published = { type: 'files', files })),
    close: () => sockets.clients.forEach((socket) => socket.terminate()),
  };
}
