import { readdirSync, readFileSync } from 'node:fs';
import type { Viewport } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { readReport } from '../../../core/devtools/emulation/read-report.ts';
import { host, newPage } from '../../support/browser.ts';
import { afterDoubleTap } from '../settings/double-tap.ts';
import { openDemo, type Demo } from './demo-page.ts';

// From a folder, since the build must work at any path.
const site = await host({}, 'dist');

const open = (query: string, viewport?: Partial<Viewport>) =>
  openDemo({ newPage }, `${site.url}/demo/${query}`, { width: 400, height: 300, ...viewport });

const textOf = (game: Demo, selector: string) => game.page.$eval(selector, (element) => element.textContent);
const rowOf = (game: Demo, name: string) =>
  game.page.$eval(`fieldset[name="${name}"]`, (row) => ({
    checked: row.querySelector<HTMLInputElement>(':checked')?.value,
    locked: row.disabled,
    note: row.querySelector('.cvarcade-note')!.textContent,
  }));
const choose = (game: Demo, name: string, value: string) => game.page.click(`input[name="${name}"][value="${value}"]`);

test('the menu starts on Auto, and its choices survive a reload until they are reset', async () => {
  const game = await open('');
  const tier = () => rowOf(game, 'r.QualityTier');
  await game.page.click('#open-menu');
  expect(await tier()).toMatchObject({ checked: 'auto' });
  await choose(game, 'r.QualityTier', 'medium');
  await expect.poll(() => rowOf(game, 'sg.ShadowQuality')).toMatchObject({ checked: '1' });
  await choose(game, 'sg.ShadowQuality', '0');
  await choose(game, 't.MaxFPS', '30');
  await expect.poll(tier).toMatchObject({ checked: 'medium', note: 'Custom.' });

  await game.reload();
  expect(await game.entry('r.QualityTier')).toMatchObject({ value: 'medium', layer: 'player' });
  expect(await game.entry('r.Shadows')).toMatchObject({ value: 'none' });
  expect(await game.entry('t.MaxFPS')).toMatchObject({ value: 30 });

  await game.page.click('#open-menu');
  await choose(game, 'r.QualityTier', 'auto');
  await expect.poll(() => game.page.evaluate(() => demo.snapshot().saved)).toEqual({ 't.MaxFPS': 30 });
  await game.page.click('[name="reset"]');
  await expect.poll(() => game.page.evaluate(() => demo.snapshot().saved)).toEqual({});
  expect(await tier()).toMatchObject({ checked: 'auto' });
  expect(game.errors).toEqual([]);
});

test('the menu says what a link has locked, and copies a report that the tools can read', async () => {
  const game = await open('?sg.ShadowQuality=1');
  await game.page.browserContext().overridePermissions(site.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await game.page.click('#open-menu');
  expect(await rowOf(game, 'sg.ShadowQuality')).toEqual({ checked: '1', locked: true, note: 'Locked by the link.' });

  await game.page.click('[name="report"]');
  await expect.poll(() => textOf(game, 'footer [role="status"]')).toBe('Copied.');
  const report = await game.page.evaluate(() => navigator.clipboard.readText());
  expect(readReport(report, 'emberwing')).toMatchObject({ url: { 'sg.ShadowQuality': '1' } });
});

test('keys fly the ship, fire a nova and work the menu, behind which play waits', async () => {
  const game = await open('');
  const { keyboard } = game.page;
  await keyboard.down('ArrowRight');
  await expect.poll(async () => (await game.figures()).shipX).toBeGreaterThan(420);
  await keyboard.up('ArrowRight');
  await keyboard.press('Space');
  await expect.poll(() => textOf(game, '#novas')).toBe('1');

  for (const key of ['Escape', 'Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight'] as const) await keyboard.press(key);
  await expect.poll(() => game.entry('r.QualityTier')).toMatchObject({ value: 'low', layer: 'player' });
  const { seconds } = await game.figures();
  await game.frame();
  await game.frame();
  expect(await game.figures()).toMatchObject({ seconds });
  await keyboard.press('Escape');
  await expect.poll(async () => (await game.figures()).seconds).toBeGreaterThan(seconds);
});

test('a finger drags the ship as far as it moves, and the menu jumps to the boss', async () => {
  const game = await open('?tier=low', { width: 360, height: 480, hasTouch: true, isMobile: true });
  const finger = await game.page.touchscreen.touchStart(180, 200);
  await expect.poll(() => textOf(game, '#caption')).toBe('');
  const { shipX } = await game.figures();
  const towardsMiddle = shipX > 0 ? -1 : 1;
  await finger.move(180 + 90 * towardsMiddle, 200);
  await finger.end();
  // A quarter of an arena that is 727 wide.
  await expect.poll(async () => ((await game.figures()).shipX - shipX) * towardsMiddle).toBeCloseTo(182, 0);

  await game.page.tap('#open-menu');
  await game.page.waitForSelector('dialog[open]');
  await afterDoubleTap();
  await game.page.tap('button[value="Boss"]');
  await expect.poll(() => game.page.evaluate(() => demo.snapshot().situation.state)).toBe('Boss');
});

test('t.MaxFPS holds the game to exactly its rate', async () => {
  const onClock = { newPage: () => newPage({ clock: 'playing' }) };
  const game = await openDemo(onClock, `${site.url}/demo/?tier=low&t.MaxFPS=12`, { width: 160, height: 90 });
  const frames = await game.page.evaluate(async () => {
    clock.isPlaying = false;
    await clock.step();
    const before = demo.stats.get('game').frames;
    await clock.advance(1000);
    return demo.stats.get('game').frames - before;
  });
  expect(frames).toBe(12);
});

test('without WebGL2 the page says so', async () => {
  const page = await newPage();
  await page.evaluateOnNewDocument(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(`${site.url}/demo/`);
  await expect.poll(() => page.$eval('#notice', (notice) => notice.textContent)).toContain('needs WebGL2');
});

test('the build holds neither the overlay nor the checker', () => {
  const scripts = readdirSync('dist/demo', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.js'),
  );
  const code = scripts.map((file) => readFileSync(`dist/demo/${file}`, 'utf8')).join();
  const holds = (mark: string) => code.includes(mark);
  expect(['emberwing', 'cvarcade-overlay', '__preact', 'uneven-level'].filter(holds)).toEqual(['emberwing']);
});
