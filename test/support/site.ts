import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { build, type Rolldown } from 'vite';
import { alias } from './alias.ts';

const bundles = new Map<string, Promise<string>>();

/** Bundles a source file, given from the project's root, into the text of one ES module. `packages` swaps some for others. */
export function bundle(entry: string, { minify = false, packages = {} } = {}) {
  const key = JSON.stringify([entry, minify, packages]);
  if (!bundles.has(key)) bundles.set(key, buildModule(entry, minify, packages));
  return bundles.get(key)!;
}

async function buildModule(entry: string, minify: boolean, packages: Record<string, string>) {
  const swapped = Object.entries(packages).map(([find, replacement]) => ({ find, replacement }));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: [...alias, ...swapped] },
    build: {
      write: false,
      minify,
      modulePreload: false,
      rolldownOptions: { input: entry, preserveEntrySignatures: 'strict', output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

/** A bundle as a classic script, for which a bundler empties `import.meta` in the same way. */
export const asClassicScript = (code: string) => `(() => {${code.replaceAll('import.meta', '({})')}\n})()`;

/** A page that loads one module. */
export const pageWith = (script: string, body = '') =>
  `<!doctype html><meta charset="utf-8"><body style="margin:0">${body}<script type="module" src="${script}"></script>`;

/** Headers that give `performance.now()` its finest resolution. */
export const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

type Route = string | { body: string; headers: Record<string, string> };

/** Serves texts by path, and then the files of a folder, on a free port of localhost. */
export async function serve(routes: Record<string, Route>, folder?: string) {
  const files = folder ? sirv(folder, { dev: true }) : undefined;
  const server = createServer((request, response) => {
    const path = request.url!.split('?')[0]!;
    const route = routes[path];
    if (route === undefined) return files ? files(request, response) : void response.writeHead(404).end();
    const { body, headers } = typeof route === 'string' ? { body: route, headers: {} } : route;
    const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://localhost:${port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** For a program that cannot choose a port by itself. */
export async function freePort() {
  const site = await serve({});
  site.close();
  return site.port;
}
