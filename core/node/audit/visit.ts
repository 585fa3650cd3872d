// One fresh page that is one device, and all that it reports.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HTTPRequest, Page } from 'puppeteer-core';
import type { AuditPage, Skipping } from '../../devtools/protocol/index.ts';
import { messageOf, someOf } from '../../kernel/support/index.ts';
import type { Device } from './devices.ts';

declare global {
  /** In the page only. */
  var cvarcadeAudit: AuditPage;
}

export interface Download {
  address: string;
  /** Its media type, such as `image/png`. */
  type: string;
  /** As sent where the server says, and else as received. */
  bytes: number;
}

export interface Visit {
  page: Page;
  /** Uncaught errors and unhandled rejections. */
  errors: Set<string>;
  /** Requests that failed, each with its status. */
  missing: Set<string>;
  downloads(): Promise<Download[]>;
  /** Waits until no download is under way. Resolves to whether there has been one since the last call. */
  finishLoading(): Promise<boolean>;
}

/** These may stay open for as long as the page does. */
const STREAMS = ['eventsource', 'websocket', 'media', 'ping'];
/** A request is taken for a stream too once it has had no answer, or no end, for this many milliseconds. */
const LONGEST_WAIT = { answer: 10_000, end: 60_000 };
const POLL = 5;
const MAX_REPEATS = 10;

const userAgentOf = (version: string, handheld: boolean): string =>
  `Mozilla/5.0 (${handheld ? 'Linux; Android 10; K' : 'Windows NT 10.0; Win64; x64'}) AppleWebKit/537.36 ` +
  `(KHTML, like Gecko) Chrome/${version.split('/')[1]} ${handheld ? 'Mobile ' : ''}Safari/537.36`;

async function becomeDevice(
  page: Page,
  { handheld, display, requests, lentRequests }: Device,
  skipping: Skipping,
): Promise<void> {
  const deviceScaleFactor = display.pixelRatio;
  const width = Math.round(display.width / deviceScaleFactor);
  const height = Math.round(display.height / deviceScaleFactor);
  const isLandscape = width > height;
  await page.setViewport({ width, height, deviceScaleFactor, isMobile: handheld, hasTouch: handheld, isLandscape });
  await page.setUserAgent({ userAgent: userAgentOf(await page.browser().version(), handheld) });
  // A viewport sets the screen's size only for a phone.
  const session = await page.createCDPSession();
  const screen = { screenWidth: width, screenHeight: height };
  if (!handheld)
    await session.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      deviceScaleFactor,
      mobile: false,
      ...screen,
    });

  const script = readFileSync(new URL(/* @vite-ignore */ './audit-page.js', import.meta.url), 'utf8');
  await page.evaluateOnNewDocument(
    `${script};\ncvarcadeAudit.start(${JSON.stringify({ requests, lentRequests, skipping })});`,
  );
}

export async function openVisit(page: Page, url: string, device: Device, skipping: Skipping): Promise<Visit> {
  const errors = new Set<string>();
  const missing = new Set<string>();
  const open = new Map<HTTPRequest, number>();
  const downloads: Promise<Download>[] = [];
  const asked = new Map<string, number>();
  let hasLoaded = false;

  const addressOf = (request: HTTPRequest): string => request.url().replace(`${new URL(url).origin}/`, '/');
  const isDownload = (request: HTTPRequest): boolean => /^https?:(?!.*\/favicon\.ico$)/.test(request.url());

  async function downloadOf(request: HTTPRequest): Promise<Download> {
    const response = request.response();
    const sent = response?.headers()['content-length'];
    // A redirect has no body, and the browser may have dropped a large one.
    const bytes = Number(sent ?? (await response?.content().catch(() => undefined))?.length ?? 0);
    return { address: addressOf(request), type: response?.headers()['content-type']?.split(';')[0] ?? '', bytes };
  }

  page.on('pageerror', (error) => errors.add(messageOf(error)));
  // The page may be closed before the answer reaches it.
  page.on('dialog', (dialog) => void dialog.accept().catch(() => undefined));
  page.on('request', (request) => {
    // What is posted, or asked for again and again, is a page talking to its server and not loading.
    const path = request.url().split('?')[0]!;
    asked.set(path, (asked.get(path) ?? 0) + 1);
    const isTalk =
      request.method() !== 'GET' || asked.get(path)! > MAX_REPEATS || STREAMS.includes(request.resourceType());
    if (isDownload(request) && !isTalk) open.set(request, Date.now());
  });
  page.on('response', (response) => {
    const request = response.request();
    if (isDownload(request) && response.status() >= 400) missing.add(`${addressOf(request)} (${response.status()})`);
  });
  page.on('requestfailed', (request) => {
    const reason = request.failure()?.errorText;
    hasLoaded ||= open.has(request);
    if (open.delete(request) && reason !== 'net::ERR_ABORTED') missing.add(`${addressOf(request)} (${reason})`);
  });
  page.on('requestfinished', (request) => {
    if (open.delete(request)) hasLoaded = true;
    if (isDownload(request) && request.response()?.ok()) downloads.push(downloadOf(request));
  });

  await becomeDevice(page, device, skipping);
  const response = await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 60_000 }).catch((error: unknown) => {
    throw new Error(`The page could not be opened: ${messageOf(error)}`);
  });
  if (response && !response.ok()) throw new Error(`${url} answers ${response.status()} ${response.statusText()}.`);
  return {
    page,
    errors,
    missing,
    downloads: async () => (await Promise.all(downloads)).sort((a, b) => b.bytes - a.bytes),
    async finishLoading() {
      const isAwaited = ([request, since]: [HTTPRequest, number]): boolean =>
        Date.now() - since < LONGEST_WAIT[request.response() ? 'end' : 'answer'];
      while ([...open].some(isAwaited)) await sleep(POLL);
      const hadLoaded = hasLoaded;
      hasLoaded = false;
      return hadLoaded;
    },
  };
}

/** The screen in the page's CSS pixels. A phone zooms out of a page that has no viewport tag. */
export const viewOf = (page: Page): Promise<Record<'pageLeft' | 'pageTop' | 'width' | 'height' | 'scale', number>> =>
  page.evaluate(() => {
    const { pageLeft, pageTop, width, height, scale } = visualViewport!;
    return { pageLeft, pageTop, width, height, scale };
  });

/** What went wrong in a page, to end a message with. */
export function cluesFrom({ errors, missing }: Pick<Visit, 'errors' | 'missing'>): string {
  const thrown = errors.size ? `\nThe page threw: ${someOf([...errors], 3)}` : '';
  return thrown + (missing.size ? `\nIt could not load ${someOf([...missing], 3)}.` : '');
}
