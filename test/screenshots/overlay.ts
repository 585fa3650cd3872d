import { openDemo, serveDemo } from '../browser/demo/demo-page.ts';
import { launchChromium } from '../support/chromium.ts';
import { bundle } from '../support/site.ts';

const WINDOW = { width: 900, height: 560 };

export default async function retake() {
  const [browser, site] = await Promise.all([launchChromium(), serveDemo()]);
  try {
    const { page, run, reload } = await openDemo(browser, `${site.url}/?tier=medium`, WINDOW);
    await page.evaluateOnNewDocument(`(() => {${await bundle('test/browser/overlay/inject.page.ts')}\n})()`);
    await reload();
    await run('game.Pause', 'game.Restart', 'game.Skip 8.3');
    async function enter(line: string, awaited: string) {
      await page.keyboard.sendCharacter(line);
      await page.keyboard.press('Enter');
      await page.waitForSelector(`cvarcade-overlay >>> ::-p-text(${awaited})`);
    }

    await page.keyboard.press('Backquote');
    await enter('r.DetailMode 2 | sg.EffectsQuality 0', 'held by');
    await page.keyboard.sendCharacter('shadow');
    await page.screenshot({ path: 'docs/images/console.png' });

    await page.keyboard.press('Enter');
    await enter('stat unit | stat rhi | stat memory', 'Display');
    await page.waitForSelector('cvarcade-overlay >>> ::-p-text(in 1)');
    await enter('unset all', 'Unset');
    await page.keyboard.press('Backquote');
    const hud = (await page.waitForSelector('>>> [aria-label="Stats"]'))!;
    await hud.screenshot({ path: 'docs/images/hud.png' });
  } finally {
    await browser.close();
    site.close();
  }
}
