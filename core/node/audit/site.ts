import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';

export interface Site {
  url: string;
  close(): void;
}

/** An address is taken as it is. A folder, or a page in one, is served to this machine alone. */
export async function openSite(target: string, needsIndex: boolean): Promise<Site> {
  if (/^https?:\/\//i.test(target)) return { url: target, close() {} };
  if (!existsSync(target)) throw new Error(`There is no folder ${target}. An address starts with http:// or https://.`);
  const isFolder = statSync(target).isDirectory();
  if (isFolder && needsIndex && !existsSync(join(target, 'index.html'))) {
    throw new Error(
      `${target} has no index.html. Name the folder of the game's build, or give a page in it with --page.`,
    );
  }
  const { default: sirv } = await import('sirv');
  const server = createServer(sirv(isFolder ? target : dirname(target), { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}/${isFolder ? '' : encodeURIComponent(basename(target))}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
