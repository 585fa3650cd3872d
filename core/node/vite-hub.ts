// Puts the hub on Vite's dev server, whether that stands alone or runs inside a framework's.
import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { ViteDevServer } from 'vite';
import { intercept } from '../kernel/support/index.ts';
import { banner, hostOf, isLoopback, type Hub } from './hub/index.ts';

/** A link with the secret must not lead to a host that a request has named. */
function localAddressOf(request: IncomingMessage): string {
  const host = hostOf(request);
  const scheme = 'encrypted' in request.socket ? 'https' : 'http';
  return `${scheme}://${isLoopback(host?.hostname) ? host!.host : `localhost:${request.socket.localPort}`}`;
}

/** Keeps the hub's sockets from a server's other listeners: Nuxt's closes any that it does not know. Returns how to stop. */
function takeUpgrades(hub: Hub, host: EventEmitter): () => void {
  // Node offers an upgrade only to a server that listens for one.
  const listener = (): void => {};
  host.on('upgrade', listener);
  const stop = intercept(host, 'emit', (emit, event, ...args: unknown[]) => {
    if (event !== 'upgrade') return emit(event, ...args);
    const [request, socket, head] = args as Parameters<Hub['upgrade']>;
    hub.upgrade(request, socket, head, () => emit(event, ...args));
    return true;
  });
  return () => (host.off('upgrade', listener), stop());
}

export function mountHub(hub: Hub, server: ViteDevServer): void {
  const hosts = new Map<EventEmitter, () => void>();
  function listenOn(host: EventEmitter): void {
    if (!hosts.has(host)) hosts.set(host, takeUpgrades(hub, host));
  }
  // A framework's server outlives a restart of Vite. Its devices and panels must come over to the new hub.
  intercept(server, 'close', (close) => (hosts.forEach((stop) => stop()), hub.close(), close()));

  let isAnnounced = false;
  function announce(print: (text: string) => void, fallback?: string): void {
    const { local = [], network: [phone] = [] } = server.resolvedUrls ?? {};
    const address = local[0] ?? phone ?? fallback;
    if (address) print(banner({ hub: address, phone }, hub.secret));
    isAnnounced = true;
  }
  const { logger, logLevel } = server.config;
  intercept(server, 'printUrls', (printUrls) => (printUrls(), announce((text) => logger.info(text))));

  if (server.httpServer) listenOn(server.httpServer);
  server.middlewares.use((request, response, next) => {
    // As middleware, Vite is not told whose server it runs in.
    if (!server.httpServer) listenOn((request.socket as unknown as { server: EventEmitter }).server);
    // Nuxt and Astro print their own addresses, and filter Vite's log.
    if (!isAnnounced && logLevel !== 'silent' && logLevel !== 'error') announce(console.info, localAddressOf(request));
    hub.handle(request, response, next);
  });
}
