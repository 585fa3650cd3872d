import { once } from 'node:events';
import { statSync, watch } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from '../../devtools/check/index.ts';
import { cvar } from '../../kernel/cvars/index.ts';
import { HUB_PATH } from '../../devtools/protocol/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { banner, createHub } from '../hub/index.ts';
import { shipped } from '../read-config.ts';
import { formatFindings, readProject } from '../read-project.ts';
import { readFlag, requirePaths, text, toggle } from './flags.ts';
import { print, printable } from './output.ts';

const DEFAULT_PORT = 5183;
/** An editor empties a file before it writes it, so a change is read this many milliseconds after its last event. */
const SETTLE = 50;

function readAddress(given: string): URL {
  if (/^https?:\/\//.test(given) && URL.canParse(given)) return new URL(given);
  throw new Error(`--game takes an address such as http://localhost:3000, not "${given}".`);
}

const networkAddress = (): string | undefined =>
  Object.values(networkInterfaces())
    .flat()
    .find((one) => one?.family === 'IPv4' && !one.internal)?.address;

/** Runs the hub until the process is ended. */
export async function serveCommand(args: string[]): Promise<number> {
  const options = { cvars: text, strict: toggle, port: text, host: toggle, game: text };
  const { values: flags, positionals } = parseArgs({ args, options, allowPositionals: true });
  const paths = requirePaths(positionals);
  const game = flags.game === undefined ? undefined : readAddress(flags.game);
  const hub = createHub({ paths, cvars: flags.cvars, strict: flags.strict }, game);

  // A game refuses files with new errors by itself, and says why.
  async function publish(): Promise<void> {
    const { files, sources, skipped } = await readProject(paths, flags.cvars);
    const findings = [...check(sources.files, sources), ...skipped];
    if (findings.length) print(printable(formatFindings(findings, files)));
    hub.publish(shipped(files));
  }
  await publish();
  let timer: NodeJS.Timeout | undefined;
  for (const path of paths) {
    // A file's own watcher would not outlive a save by renaming.
    watch(statSync(path).isDirectory() ? path : dirname(path), () => {
      clearTimeout(timer);
      timer = setTimeout(() => void publish().catch((error) => print(printable(messageOf(error)))), SETTLE);
    });
  }

  const server = createServer((request, response) =>
    hub.handle(request, response, () => response.writeHead(404).end()),
  );
  server.on('upgrade', (request, socket, head) => hub.upgrade(request, socket, head, () => socket.destroy()));
  const wanted = readFlag('port', flags.port, cvar.int(0, { min: 0, max: 65_535 })) ?? DEFAULT_PORT;
  await once(server.listen(wanted, flags.host ? undefined : '127.0.0.1'), 'listening');

  const { port } = server.address() as AddressInfo;
  const onNetwork = flags.host ? networkAddress() : undefined;
  const forPhones = onNetwork && game?.href.replace(/\/\/(localhost|127\.0\.0\.1)\b/, `//${onNetwork}`);
  print(`  Put this first in the game's page, in development only:`);
  print(`  <script src="http://${onNetwork ?? 'localhost'}:${port}${HUB_PATH}agent.js"></script>`);
  print(banner({ hub: `http://localhost:${port}`, game: game?.href, phone: forPhones }, hub.secret));
  await once(server, 'close');
  return 0;
}
