// Who may do what. A game may show itself; all else takes the secret, since a proxy can make any host look local.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

const parsed = (url = ''): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);

export const addressOf = ({ url }: IncomingMessage): URL | undefined => parsed(`http://hub${url}`);

export const hostOf = ({ headers }: IncomingMessage): URL | undefined =>
  parsed(`http://${String(headers[':authority'] ?? headers.host)}`);

export const isLoopback = (name = ''): boolean => /^((.+\.)?localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/.test(name);

/** Another site can point a name in public DNS at this machine. */
const isPrivate = (name: string): boolean => !!isIP(name.replace(/^\[|\]$/g, '')) || /^[^.]+(\.local)?$/.test(name);

export function hasSecret(request: IncomingMessage, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(addressOf(request)?.searchParams.get('secret') ?? ''), digest(secret));
}

/** A script's tag names its page only as the referrer. */
const pageOf = ({ headers }: IncomingMessage): URL | undefined => parsed(headers.origin ?? headers.referer);

/** Whether a page may join the list of devices: it comes from the hub's own host, on any port, or through a tunnel to it. */
export function mayShow(request: IncomingMessage): boolean {
  const { origin, 'x-forwarded-host': forwarded = '' } = request.headers;
  const name = pageOf(request)?.hostname;
  const hosts = [hostOf(request), parsed(`http://${String(forwarded)}`)];
  return origin === undefined || isLoopback(name) || hosts.some((host) => host && host.hostname === name);
}

/** Whether a page is the game, under any of this machine's names. Without its address, its port is not known. */
export function mayReadFiles(request: IncomingMessage, game?: URL): boolean {
  const page = pageOf(request);
  if (!page) return false;
  if (page.origin === game?.origin) return true;
  const isOnThisMachine =
    isLoopback(page.hostname) || (isPrivate(page.hostname) && page.hostname === hostOf(request)?.hostname);
  return isOnThisMachine && (!game || page.port === game.port);
}
