// Follows docs/walkthrough.md, taking every file and command from the page itself.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KnownDevices, type Page } from 'puppeteer-core';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { launchWithExtension } from '../../support/devtools.ts';
import { browserPath } from '../../support/install-browsers.ts';
import { pageWith } from '../../support/site.ts';
import { blocksOf, textOf } from '../../unit/package/manual.ts';
import { projectWith, run, tool, USER_ENV } from '../../unit/package/package.ts';
import { drive, typeInConsole } from '../extension/panel.ts';
import { hudOf } from '../overlay/kit.ts';
import { addressesOf } from '../remote/project.ts';

const PLAIN_GAME = {
  'index.html': pageWith(
    '/main.js',
    '<meta name="viewport" content="width=device-width"><style>canvas { display: block }</style>',
  ),
  'main.js': `${textOf('test/browser/walkthrough/forest.js')}window.renderer = renderer;\n`,
};

const blocksOfStep = (step: number) => blocksOf(textOf('docs/walkthrough.md').split(/^## /m)[step]);

/** Waits for a frame of the game's own, shadows included, whose number of draws is between the two. */
const drawsUntil = (page: Page, { above = 0, below = 1e6 }) =>
  page.waitForFunction(
    async (least, most) => {
      await new Promise(requestAnimationFrame);
      if (!window.renderer) return false;
      Object.assign(renderer.info, { autoReset: false }).reset();
      await new Promise(requestAnimationFrame);
      return renderer.info.render.calls > least && renderer.info.render.calls < most;
    },
    { polling: 50, timeout: 90_000 },
    above,
    below,
  );

/** `npm run screenshots` takes the page's pictures this way. */
async function shoot(name: string, page: Page) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `docs/images/walkthrough-${name}.png` });
}

it('each step of the walk-through does what the page says', { timeout: 600_000 }, async () => {
  const project = projectWith(PLAIN_GAME);
  function addFilesOf(step: number) {
    for (const { file, code } of blocksOfStep(step).filter(({ file }) => file)) {
      mkdirSync(dirname(join(project, file!)), { recursive: true });
      appendFileSync(join(project, file!), code);
    }
  }
  const cvarcade = (...args: string[]) =>
    run(project, process.execPath, 'node_modules/cvarcade/dist/lib/cli.js', ...args);
  const startVite = async () =>
    (await createServer({ root: project, logLevel: 'error', server: { port: 0, fs: { strict: false } } })).listen();
  const chromium = await launchWithExtension();
  const newPage = async (width: number, height: number) => {
    const page = await chromium.browser.newPage({ type: 'window' });
    await page.setViewport({ width, height });
    return page;
  };

  let vite = await startVite();
  const address = () => vite.resolvedUrls!.local[0];
  onTestFinished(async () => {
    await chromium.browser.close();
    await vite.close();
  });

  const game = await newPage(720, 405);
  await game.goto(address());
  await drawsUntil(game, { above: 500 });
  await typeInConsole(game, [blocksOfStep(1)[0].code.trim()], { leaveOpen: true });
  await drawsUntil(game, { below: 310 });
  await expect.poll(() => hudOf(game)).toMatch(/Draw calls [23]\d\d\b/);
  await shoot('try', game);
  await game.keyboard.type('unset all\n');
  await drawsUntil(game, { above: 500 });

  await game.goto('about:blank');
  await vite.close();
  addFilesOf(2);
  vite = await startVite();
  await game.setViewport({ width: 320, height: 180 });
  await game.goto(address());
  // A software renderer is judged to be a weak device.
  await drawsUntil(game, { below: 310 });

  const panel = drive(await chromium.openPanel(game, { width: 860, height: 380 }));
  await panel.press('Costs');
  await panel.choose('Groups', 'sg.ShadowQuality');
  await panel.press('Measure');
  await panel.frame.waitForSelector('::-p-text(Export JSON)', { timeout: 120_000 });
  await shoot('costs', panel.window);
  await game.close();

  const phone = await newPage(1, 1);
  await phone.emulate({
    ...KnownDevices['Moto G4'],
    viewport: { width: 320, height: 180, isMobile: true, hasTouch: true },
  });
  await phone.goto(address());
  const window = await newPage(1000, 520);
  await window.goto(addressesOf(vite).panelUrl);
  const webPanel = drive({ window, frame: window.mainFrame() });
  await webPanel.edit('r.ViewDistanceScale', '0.5');
  await drawsUntil(phone, { below: 200 });

  await webPanel.click('::-p-xpath(//button[. = "Save"])');
  await webPanel.find('::-p-text(Write the files)');
  await shoot('save', window);
  await webPanel.press('Write the files');
  await webPanel.find('[role=status]::-p-text(Saved)');
  const levels = join(project, 'config/DefaultScalability.ini');
  const saved = blocksOfStep(5)[0].code;
  expect(readFileSync(levels, 'utf8')).toContain(saved);
  expect(await cvarcade('check', 'config', '--strict')).toContain('0 warnings');
  await Promise.all([window.close(), phone.close()]);

  addFilesOf(6);
  const player = await newPage(860, 480);
  await player.goto(address());
  await drawsUntil(player, { above: 0 });
  await player.locator('button::-p-text(Settings)').click();
  await player.waitForSelector('fieldset');
  const groups = await player.$$eval('fieldset[name^="sg."]', (rows) => rows.map((row) => row.getAttribute('name')));
  expect(groups).toEqual(['sg.ShadowQuality', 'sg.ViewDistanceQuality']);
  await shoot('settings', player);
  await player.close();

  addFilesOf(7);
  USER_ENV.CHROME_PATH = await browserPath('chrome');
  async function runCi() {
    await run(project, tool('vite'), 'build');
    const audit = /^npx cvarcade (.*)/m.exec(blocksOfStep(7)[1].code)![1].split(' ');
    await cvarcade(...audit);
  }
  await runCi();
  writeFileSync(levels, readFileSync(levels, 'utf8').replace(saved, ''));
  await expect(runCi()).rejects.toThrow(/DrawCalls/);
});
