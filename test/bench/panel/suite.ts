// The built extension in the real DevTools window, on a game of 5,000 cvars. Each time ends once the result is painted.
import { execSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'puppeteer-core';
import { launchWithExtension, type ExtensionBrowser } from '../../support/devtools.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';

const OPENINGS = 5;
const SWITCHES = 20;
const BUSY_SECONDS = 5;

const FIRST_ROW = '[aria-label="r.Group0.Setting0"]';

/** What to wait for: an element, with this value if one is given. The wait starts at the next `event`, if one is given. */
type Change = { selector: string; value?: string; event?: string };

/** Runs in the panel. `ms` runs from the event, or else from navigation, until a frame is painted with the element. */
function timePaint({ selector, value, event }: Change) {
  const ms = new Promise<number>((resolve) => {
    function look(start: number) {
      const element = document.querySelector<HTMLInputElement>(selector);
      if (element && (!value || element.value === value)) setTimeout(() => resolve(performance.now() - start));
      else requestAnimationFrame(() => look(start));
    }
    const begin = (start: number) => requestAnimationFrame(() => look(start));
    if (event) addEventListener(event, ({ timeStamp }) => begin(timeStamp), { once: true, capture: true });
    else begin(0);
  });
  return { ms };
}

/** From the start of the panel's navigation. If the probe gets there after the rows, the figure errs on the high side. */
async function firstPaint(chromium: ExtensionBrowser, page: Page) {
  const { window, showPanel } = await chromium.openDevTools(page);
  // DevTools' own start is not the panel's.
  await sleep(1500);
  const frame = await showPanel();
  const timing = await frame.evaluateHandle(timePaint, { selector: '.cvar' });
  return { window, frame, time: await timing.evaluate(({ ms }) => ms) };
}

/** From an input event in the panel to the paint that answers it. */
async function response(frame: Frame, change: Change, act: () => Promise<unknown>) {
  const timing = await frame.evaluateHandle(timePaint, change);
  await act();
  const time = await timing.evaluate(({ ms }) => ms);
  await sleep(200);
  return time;
}

async function keystrokes(window: Page, frame: Frame) {
  const times: number[] = [];
  const search = 'group17.setting2';
  const keydown = { event: 'keydown', selector: 'body' };
  await frame.focus('[aria-label=Search]');
  for (const key of search) times.push(await response(frame, keydown, () => window.keyboard.type(key)));
  for (const _ of search) times.push(await response(frame, keydown, () => window.keyboard.press('Backspace')));
  return times;
}

/** Each switch goes to the game and back, and moves all 5,000 values. */
async function profileSwitches(frame: Frame) {
  const times: number[] = [];
  for (let round = 0; round < SWITCHES; round++) {
    const [profile, level] = round % 2 ? ['Desktop_Epic', 3] : ['Mobile_Medium', 1];
    const change = { event: 'change', selector: FIRST_ROW, value: `${level}` };
    times.push(await response(frame, change, () => frame.select('[aria-label=Profile]', profile)));
  }
  return times;
}

async function traffic(page: Page) {
  const heard = await page.evaluateHandle(() => {
    const lengths: number[] = [];
    addEventListener('cvarcade:from-page', ({ detail }) => lengths.push(detail.length));
    return lengths;
  });
  const start = performance.now();
  await sleep(BUSY_SECONDS * 1000);
  const sizes = await heard.jsonValue();
  const seconds = (performance.now() - start) / 1000;
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  return { messagesPerSecond: sizes.length / seconds, kilobytesPerSecond: bytes / 1000 / seconds };
}

export default async function measure() {
  execSync('npm run -s build', { stdio: ['ignore', 'ignore', 'inherit'] });
  const site = await serve({ '/': pageWith('/game.js'), '/game.js': await bundle('test/bench/panel/game.page.ts') });
  const chromium = await launchWithExtension();
  try {
    const page = await chromium.browser.newPage();
    await page.goto(site.url);
    const openings = [await firstPaint(chromium, page)];
    while (openings.length < OPENINGS) {
      await openings.at(-1)!.window.close();
      openings.push(await firstPaint(chromium, page));
    }
    const { window, frame } = openings.at(-1)!;
    // The checker runs once, just after the first paint.
    await sleep(2000);
    const keys = await keystrokes(window, frame);
    const switches = await profileSwitches(frame);

    await page.goto(`${site.url}/?busy`);
    await frame.waitForFunction((row) => document.querySelector(row)?.value > 3, {}, FIRST_ROW);
    return {
      firstPaintMs: median(openings.map(({ time }) => time)),
      keystrokeMs: median(keys),
      slowestKeystrokeMs: Math.max(...keys),
      profileSwitchMs: median(switches),
      ...(await traffic(page)),
    };
  } finally {
    await chromium.browser.close();
    site.close();
  }
}
