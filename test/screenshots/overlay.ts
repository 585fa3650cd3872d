import { openDemo, serveDemo } from '../browser/demo/demo-page.ts';
import { launchChromium } from '../support/chromium.ts';
import { asClassicScript, bundle } from '../support/site.ts';

const WINDOW = { width: 900, height: 480 };

/** Runs in the page. */
const overlayShows = (pattern: string) =>
  new RegExp(pattern).test(document.querySelector('cvarcade-overlay').shadowRoot.textContent);

export default async function retake() {
  const [browser, site] = await Promise.all([launchChromium(), serveDemo()]);
  try {
    const game = await openDemo(browser, `${site.url}/?tier=low`, WINDOW);
    const { page } = game;
    await page.evaluateOnNewDocument(asClassicScript(await bundle('test/browser/overlay/inject.page.ts')));
    await game.reload();
    await game.run('game.Pause', 'game.Restart', 'game.Skip 8.3');
    async function enter(line: string, awaited: RegExp) {
      await page.keyboard.sendCharacter(line);
      await page.keyboard.press('Enter');
      await page.waitForFunction(overlayShows, { timeout: 120_000 }, awaited.source);
    }

    await page.keyboard.press('Backquote');
    await enter('stat unit | stat rhi | stat memory', /in [3-9]\d\d frames/);
    await enter('r.ScreenPercentage 70', /r.ScreenPercentage → 70/);
    await enter('clear', /in [4-9]\d\d frames/);
    await (await page.$('>>> [aria-label="Stats"]'))!.screenshot({ path: 'docs/images/hud.png' });

    await enter('stat none | stat summary | unset all | clear', /^(?![^]*Triangles)/);
    await enter('r.DetailMode 2 | sg.EffectsQuality 1', /held by[^]*→ 1/);
    await page.keyboard.sendCharacter('r.shad');
    await page.screenshot({ path: 'docs/images/console.png' });
  } finally {
    await browser.close();
    site.close();
  }
}
