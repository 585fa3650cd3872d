import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchWithExtension, type ExtensionBrowser } from '../../support/devtools.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { complaintsOf } from '../engines/console.ts';
import { drive, typeInConsole } from './panel.ts';

let site: Awaited<ReturnType<typeof serve>>;
let chromium: ExtensionBrowser;
beforeAll(async () => {
  site = await serve({ '/': pageWith('/game.js'), '/game.js': await bundle('test/browser/extension/guest.page.ts') });
  chromium = await launchWithExtension();
});
afterAll(async () => {
  await chromium?.browser.close();
  site?.close();
});

async function visit(query = '') {
  const page = await chromium.browser.newPage({ type: 'window' });
  const complaints = complaintsOf(page);
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(`http://localhost:${site.port}/${query}`);
  await page.waitForFunction('window.figures');
  return { page, figures: () => page.evaluate('figures()') };
}

const GAME_IDS = `[...globalThis[Symbol.for('cvarcade.games')].games].map(({ id }) => id)`;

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
  await page.waitForFunction('window.figures');
  await expect.poll(figures).toEqual(asMade);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('this page')))).toEqual([]);
});

it('scales an unmodified PixiJS page from the panel, which offers the lines that adopt it', async () => {
  const { page, figures } = await visit('?pixi');
  const panel = drive(await chromium.openPanel(page));
  await panel.edit('r.ScreenPercentage', '50');
  await expect.poll(figures).toEqual({ width: 100, isUntouched: false });
  await panel.press('Adopt it');
  const lines = await panel.value('Text to copy');
  expect(lines).toContain('attachPixi(quality, app);');
  expect(lines).not.toContain('three');
});

it('passes over a PixiJS application that has been destroyed', async () => {
  const { page, figures } = await visit('?pixi&remounted');
  await typeInConsole(page, ['r.ScreenPercentage 50']);
  await expect.poll(figures).toEqual({ width: 100, isUntouched: false });
});

it.each(['three', 'pixi'])("the devtools of %s still hear of the page's renderer", async (engine) => {
  const { page } = await visit(`?devtools&${engine}`);
  expect(await page.evaluate('heard')).toEqual([engine]);
  expect(await page.evaluate(GAME_IDS)).toEqual(['this page']);
});

it.each([
  ['?own', ['own']],
  ['?own=hidden', []],
])('a page with a core of its own (%s) gets no other', async (query, ids) => {
  const { page, figures } = await visit(query);
  expect(await page.evaluate(GAME_IDS)).toEqual(ids);
  expect(await figures()).toMatchObject({ isUntouched: true });
});
