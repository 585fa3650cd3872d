// Who may do what. Anyone who can play the game may show it; the rest is the developer's alone.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

/** It lasts as long as the process, so an open panel outlives a restart of the dev server. */
export const SECRET = randomBytes(16).toString('hex');

/** A tunnel or a proxy connects from loopback, and leaves one of these. */
const FORWARDING =
  /^(forwarded|via|x-(forwarded|original|envoy)-.*|(.*-)?(real|client|connecting)-ip|cf-ray|tailscale-.*)$/;

const parsed = (url = ''): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);
const hostOf = ({ headers }: IncomingMessage): URL | undefined =>
  parsed(`http://${String(headers[':authority'] ?? headers.host)}`);
const isLoopback = (name = ''): boolean => /^((.+\.)?localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/.test(name);

export const addressOf = ({ url }: IncomingMessage): URL | undefined => parsed(`http://hub${url}`);

export function hasSecret(request: IncomingMessage): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(addressOf(request)?.searchParams.get('secret') ?? ''), digest(SECRET));
}

/** Another site can point its own name at this machine, so the name that was asked for counts too. */
export const isFromThisMachine = (request: IncomingMessage): boolean =>
  isLoopback(request.socket.remoteAddress) &&
  isLoopback(hostOf(request)?.hostname) &&
  !Object.keys(request.headers).some((name) => FORWARDING.test(name));

function isFromOwnPage(request: IncomingMessage): boolean {
  const { origin, 'sec-fetch-site': site = 'none' } = request.headers;
  return origin === undefined
    ? site === 'none' || site === 'same-origin'
    : parsed(origin)?.host === hostOf(request)?.host;
}

export const isDeveloper = (request: IncomingMessage): boolean =>
  hasSecret(request) || (isFromThisMachine(request) && isFromOwnPage(request));

/** `origins` are the game's own, where another server has its pages. */
export const maySave = (request: IncomingMessage, origins: string[]): boolean =>
  isDeveloper(request) || (isFromThisMachine(request) && origins.includes(request.headers.origin!));

/** A game comes from the hub's own host, on any port. Where it gets the ini files, that must be no name in public DNS. */
export function mayShow(
  request: IncomingMessage,
  origins: string[],
  getsFiles: boolean,
  origin = request.headers.origin ?? `http://${request.headers.host}`,
): boolean {
  const forwarded = request.headers['x-forwarded-host'];
  const name = parsed(origin)?.hostname;
  if (name === undefined) return false;
  if (origins.includes(origin) || isLoopback(name)) return true;
  if (getsFiles && !isIP(name.replace(/^\[|\]$/g, '')) && !/^[^.]+(\.local)?$/.test(name)) return false;
  return name === hostOf(request)?.hostname || name === (forwarded && parsed(`http://${String(forwarded)}`)?.hostname);
}

/** Any site can load a script. Its tag names the page only as the referrer, and a page that withholds that gets no files. */
export const mayLoadFiles = (request: IncomingMessage, origins: string[]): boolean =>
  mayShow(request, origins, true, request.headers.origin ?? parsed(request.headers.referer)?.origin ?? 'null');
