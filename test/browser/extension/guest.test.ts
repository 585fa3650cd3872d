import { expect, it } from 'vitest';
import { complaintsOf, exportsOf, host } from '../../support/browser.ts';
import { cleanUp } from '../../support/cleanup.ts';
import { bundle, pageWith } from '../../support/site.ts';
import type * as Exports from './guest.page.ts';
import { sharedExtension } from './light-game.ts';
import { drive, typeInConsole } from './panel.ts';

const [script, chromium] = await Promise.all([bundle('test/browser/extension/guest.page.ts'), sharedExtension()]);
const site = await host({ '/': pageWith('/page.js'), '/page.js': script });

async function visit(query = '') {
  const page = await chromium.browser.newPage({ type: 'window' });
  const complaints = complaintsOf(page);
  cleanUp(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(site.url + query);
  const { run } = exportsOf<typeof Exports>(page);
  await run(() => {});
  return { page, run, figures: () => run(({ figures }) => figures()), ids: () => run(({ gameIds }) => gameIds()) };
}

it('scales an unmodified three.js page from the console, gives it back, and saves no setting', async () => {
  const { page, figures } = await visit();
  const asMade = { width: 200, draws: 2, isUntouched: true };
  await expect.poll(figures).toEqual(asMade);
  expect(await page.$('cvarcade-overlay')).toBeNull();

  await typeInConsole(page, ['sg.ShadowQuality 0', 'r.ScreenPercentage 50']);
  await expect.poll(figures).toEqual({ width: 100, draws: 1, isUntouched: false });
  await typeInConsole(page, ['unset all']);
  await expect.poll(figures).toEqual(asMade);

  await typeInConsole(page, ['dp.Override LowPhone']);
  await expect.poll(figures).toMatchObject({ draws: 1 });
  await page.reload();
  await expect.poll(figures).toEqual(asMade);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('this page')))).toEqual([]);
});

it('scales any page from the panel, and offers what adopts it: lines for PixiJS, and else the tag', async () => {
  const { page, figures } = await visit('?pixi');
  const panel = drive(await chromium.openPanel(page));
  await panel.edit('r.ScreenPercentage', '50');
  await expect.poll(figures).toEqual({ width: 100, isUntouched: false });
  await panel.press('Adopt it');
  const lines = await panel.value('Text to copy');
  expect(lines).toContain('attachPixi(quality, app);');
  expect(lines).not.toContain('three');

  await page.goto(`${site.url}?bare`);
  await expect.poll(() => panel.value('r.ScreenPercentage')).toBe('100');
  await panel.press('Adopt it');
  await expect.poll(() => panel.value('Text to copy')).toMatch(/^<script src="cvarcade.js"/);

  // A canvas gets its samples as it is made, so that takes a reload.
  await panel.edit('r.MSAA', '0');
  await expect.poll(panel.text).toContain('r.MSAA changes nothing');
  await panel.press('Keep on reload');
  await expect.poll(panel.text).toContain('Experiments are kept');
  await page.reload();
  await expect.poll(figures).toMatchObject({ hasSamples: false });
});

it('emulates a phone, measures the levels and runs Auto on a page with no engine', async () => {
  const { page, figures } = await visit('?bare');
  const log = () => page.$eval('cvarcade-overlay', ({ shadowRoot }) => shadowRoot!.textContent);
  const enter = (line: string) => page.keyboard.type(`${line}\n`);
  await expect.poll(figures).toMatchObject({ width: 200, anisotropy: 8 });
  await typeInConsole(page, ['dp.Override LowPhone'], { leaveOpen: true });
  await expect.poll(figures).toMatchObject({ anisotropy: 1 });
  await enter('unset all | ProfileScalability ResolutionQuality');
  await expect.poll(log).toMatch(/50%[^]*75%[^]*100%.*\d ms/);
  await enter('scalability auto');
  await expect.poll(log).toContain('Auto is running');
  await enter('unset all');
  await expect.poll(figures).toMatchObject({ width: 200, anisotropy: 8 });
});

it('passes over a PixiJS application that has been destroyed', async () => {
  const { page, figures } = await visit('?pixi&remounted');
  await typeInConsole(page, ['r.ScreenPercentage 50']);
  await expect.poll(figures).toEqual({ width: 100, isUntouched: false });
});

it.each(['three', 'pixi'])("the devtools of %s still hear of the page's renderer", async (engine) => {
  const { run, ids } = await visit(`?devtools&${engine}`);
  expect(await run(({ heard }) => heard)).toEqual([engine]);
  expect(await ids()).toEqual(['this page']);
});

it.each([
  ['?own', ['own']],
  ['?own=hidden', []],
])('a page with a core of its own (%s) gets no other', async (query, expected) => {
  const { figures, ids } = await visit(query);
  expect(await ids()).toEqual(expected);
  expect(await figures()).toMatchObject({ isUntouched: true });
});
