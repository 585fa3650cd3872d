import { openDemo, serveDemo } from '../browser/demo/demo-page.ts';
import { launchChromium } from '../support/chromium.ts';

const WINDOW = { width: 1120, height: 630 };
/** Pixel for pixel, so that the levels can be compared. */
const DETAIL = { x: 170, y: 110, width: 520, height: 440 };
/** Shrunk, to keep the file small. */
const WHOLE = { x: 0, y: 0, ...WINDOW, scale: 0.52 };

const SHOTS = [
  { name: 'low', tier: 'low', commands: ['game.Skip 8.3'], clip: DETAIL },
  { name: 'epic', tier: 'epic', commands: ['game.Skip 8.3'], clip: DETAIL },
  { name: 'cutscene', tier: 'epic', commands: ['game.Skip 60', 'game.Cutscene', 'game.Skip 3.4'], clip: WHOLE },
  { name: 'boss', tier: 'epic', commands: ['game.Boss', 'game.Skip 7'], clip: WHOLE },
];

export default async function retake() {
  const [browser, site] = await Promise.all([launchChromium(), serveDemo()]);
  try {
    const game = await openDemo(browser, `${site.url}/?tier=low&t.MaxFPS=1`, WINDOW);
    await game.page.addStyleTag({ content: "#hud:not([data-phase='Cutscene']) #caption { display: none }" });
    for (const { name, tier, commands, clip } of SHOTS) {
      await game.run('game.Pause', 'game.Restart', ...commands);
      await game.set({ 'r.QualityTier': tier });
      await game.frame();
      await game.page.screenshot({ path: `docs/images/demo-${name}.png`, clip });
    }

    const { page } = await openDemo(browser, `${site.url}/`, { width: 1000, height: 720 });
    await page.click('#open-menu');
    await page.click('[name="sg.ShadowQuality"][value="2"]');
    await page.waitForSelector('[aria-label="Reset Shadows"]:enabled');
    await page.screenshot({ path: 'docs/images/settings.png' });
  } finally {
    await browser.close();
    site.close();
  }
}
