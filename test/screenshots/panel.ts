// The real DevTools window on the real demo, for docs/panel.md and the README.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { openDemo, serveDemo } from '../browser/demo/demo-page.ts';
import { asIfOn } from '../browser/extension/as-if-on.ts';
import { drive, rowOf, typeInConsole, type Panel } from '../browser/extension/panel.ts';
import { launchWithExtension, type ExtensionBrowser } from '../support/devtools.ts';

const HERO = { game: 560, panel: 870, height: 520 };
const SMALL_GAME = { width: 480, height: 270 };

/** Waits for flashes to fade, with the pointer and the focus out of the way. */
async function still({ window, frame }: Panel) {
  await window.mouse.move(0, 0);
  await frame.evaluate(async () => {
    (document.activeElement as HTMLElement).blur();
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  });
  return window;
}

const save = async (panel: Panel, name: string) =>
  (await still(panel)).screenshot({ path: `docs/images/panel-${name}.png` });

/** The game's picture gives up the low bits of its colours, which the eye does not miss, to keep the file small. */
function saveHero(game: Uint8Array, tools: Uint8Array) {
  const [left, right] = [game, tools].map((file) => PNG.sync.read(Buffer.from(file)));
  left.data.forEach((byte: number, index: number) => (left.data[index] = byte | 3));
  const whole = new PNG({ width: HERO.game + HERO.panel, height: HERO.height });
  PNG.bitblt(left, whole, 0, 0, HERO.game, HERO.height, 0, 0);
  PNG.bitblt(right, whole, 0, 0, HERO.panel, HERO.height, HERO.game, 0);
  writeFileSync('docs/images/hero.png', PNG.sync.write(whole, { colorType: 2, deflateStrategy: 0 }));
}

async function hero(chromium: ExtensionBrowser, url: string) {
  const demo = await openDemo(asIfOn('NVIDIA GeForce GTX 1060', chromium.browser), `${url}/?tier=high`, {
    width: HERO.game,
    height: HERO.height,
  });
  await demo.run('game.Pause', 'game.Restart', 'game.Skip 8.3');
  await typeInConsole(demo.page, ['sg.ShadowQuality 0', 'r.DetailMode 1'], { leaveOpen: true });
  // Gives the HUD's graph something to show.
  const { frames } = await demo.figures();
  await demo.page.waitForFunction(
    (from) => window.demo.stats.get('game').frames > from + 90,
    { timeout: 120_000 },
    frames,
  );
  const game = await demo.page.screenshot();
  // The picture is taken; from here the game would only slow DevTools down.
  await demo.page.setViewport({ width: 64, height: 64 });
  // Chromium warns that software compositing reads the canvas back, which says nothing of the game.
  await (await demo.page.createCDPSession()).send('Log.clear');
  const panel = drive(await chromium.openPanel(demo.page, { width: HERO.panel, height: HERO.height, theme: 'dark' }));
  await panel.expand('r.DetailMode');
  await panel.find(`${rowOf('r.DetailMode')} .why`);
  const tools = await (await still(panel)).screenshot();
  await demo.page.close();
  saveHero(game, tools);
}

async function explaining(chromium: ExtensionBrowser, url: string) {
  const demo = await openDemo(chromium.browser, url, { width: 64, height: 64 });
  const panel = drive(await chromium.openPanel(demo.page, { width: 1200, height: 560 }));
  await panel.choose('Device', 'HandheldConsole');
  await panel.edit('r.DetailMode', '0');
  await panel.fill('Search', 'shadow');
  await panel.expand('r.Shadows');
  await panel.click('.why .place');
  await save(panel, 'cvars');
  await panel.press('Close');
  await panel.press('Cascade');
  await panel.press('ShadowQuality@');
  await save(panel, 'cascade');
  await panel.press('Compare');
  await save(panel, 'compare');
  await demo.page.close();
}

async function measuring(chromium: ExtensionBrowser, url: string) {
  const demo = await openDemo(asIfOn('NVIDIA GeForce RTX 4070', chromium.browser), url, SMALL_GAME);
  const panel = drive(await chromium.openPanel(demo.page, { width: 1200, height: 560, theme: 'dark' }));
  await panel.press('Timeline');
  await demo.reload();
  await panel.frame.waitForFunction(() => document.querySelectorAll('.flag[data-layer=auto]').length > 1, {
    timeout: 120_000,
  });
  await demo.page.waitForFunction(() => performance.now() > 11_000);
  await save(panel, 'timeline');
  await demo.set({ 'r.QualityTier': 'medium' });
  await panel.window.setViewport({ width: 1200, height: 300 });
  await panel.press('Costs');
  await panel.choose('Groups', 'sg.PostProcessQuality');
  await panel.press('Measure');
  await panel.frame.waitForSelector('.costs', { timeout: 300_000 });
  await save(panel, 'costs');
  await demo.page.close();
}

export default async function retake() {
  const [chromium, site] = await Promise.all([launchWithExtension(), serveDemo()]);
  try {
    for (const take of [hero, explaining, measuring]) await take(chromium, site.url);
  } finally {
    await chromium.browser.close();
    site.close();
  }
}
