import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { exportsOf, host } from '../../support/browser.ts';
import { launchChromium } from '../../support/chromium.ts';
import { bundle } from '../../support/site.ts';

const site = await host({ '/': '<!doctype html>', '/core.js': await bundle('core/index.ts') });

/** Chromium on a display of its own, with the zoom that a player has chosen in its settings. */
async function launchZoomed(zoom: number, screen: string) {
  const userDataDir = mkdtempSync(join(tmpdir(), 'cvarcade-zoom-'));
  mkdirSync(join(userDataDir, 'Default'));
  const preferences = { partition: { default_zoom_level: { x: Math.log(zoom) / Math.log(1.2) } } };
  writeFileSync(join(userDataDir, 'Default/Preferences'), JSON.stringify(preferences));
  const args = [`--screen-info={${screen}}`, '--window-size=1200,800'];
  const browser = await launchChromium({ userDataDir, defaultViewport: null, args });
  onTestFinished(async () => {
    await browser.close();
    rmSync(userDataDir, { recursive: true, maxRetries: 5 });
  });
  return browser;
}

it.each([
  [2, '1920x1080', { width: 1920, height: 1080, pixelRatio: 2 }],
  [1, '3840x2160 devicePixelRatio=2', { width: 3840, height: 2160, pixelRatio: 2 }],
  [0.75, '3840x2160 devicePixelRatio=2', { width: 3840, height: 2160, pixelRatio: 1.5 }],
])('a zoom of %d does not change the size of a display of %s', async (zoom, screen, display) => {
  const page = await (await launchZoomed(zoom, screen)).newPage();
  await page.goto(site.url);
  const situation = await exportsOf<typeof import('cvarcade')>(page, '/core.js').run(
    ({ createScalability }) => createScalability({ id: 'zoom' }).runtime.snapshot().situation,
  );
  expect(situation).toMatchObject({ device: { display } });
});
