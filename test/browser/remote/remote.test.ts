import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { host, newPage } from '../../support/browser.ts';
import { folderWith } from '../../support/folder.ts';
import { pageWith } from '../../support/site.ts';
import { launchWebKit } from '../../support/webkit.ts';
import { startServe } from '../../unit/node/serve.ts';
import { drive, FILES, INI, startVite, viteConfig } from './project.ts';

const viewport = { width: 1100, height: 480 };

/** In a window of its own, so that it stays visible. It shares its storage only with the page that it is `beside`. */
async function open(url: string, beside?: Page) {
  const page = await (beside?.browserContext().newPage({ type: 'window' }) ?? newPage());
  await page.setViewport(viewport);
  await page.goto(url);
  return Object.assign(page, { ui: drive(page) });
}

async function openConsole(game: Page) {
  await game.keyboard.press('Backquote');
  await game.waitForSelector('cvarcade-overlay >>> dialog[open]');
  return () => game.$eval('cvarcade-overlay', (overlay) => overlay.shadowRoot!.textContent);
}

async function project() {
  const root = folderWith(FILES);
  const { server, url, panelUrl } = await startVite(root);
  onTestFinished(() => server.close());
  return { root, url, panelUrl, onDisk: () => readFileSync(join(root, 'config/DefaultScalability.ini'), 'utf8') };
}

const shadows = () => globalThis.quality?.cvar('r.Shadows').value;
const layersSet = () => quality.runtime.snapshot().overrides.map(({ layer }) => layer);

it('tunes a game in WebKit from the panel in Chromium, and saves one changed value', async () => {
  const { url, panelUrl, onDisk } = await project();
  const phone = await launchWebKit();
  onTestFinished(() => phone.close());
  await phone.goto(`${url}?phone`);
  const desktop = await open(url);
  const panel = await open(panelUrl);
  await expect.poll(panel.ui.text('.device')).toMatch(/Chrome.*epic tier · \d+ fps\n.*Safari.*low tier · \d+ fps/);

  await panel.ui.press('Safari');
  await panel.locator('input[aria-label*="r.Shadows"]').fill('1');
  await panel.keyboard.press('Enter');
  await expect.poll(() => phone.evaluate(shadows)).toBe(1);
  await panel.ui.press('Save');
  await expect.poll(panel.ui.text('.drawer')).toMatch(/− r.Shadows = 0.*\+ r.Shadows = 1.*Desktop_Low, Mobile_Low/);
  await panel.ui.press('Write the files');
  await expect.poll(panel.ui.text('[role=status]')).toContain('Saved r.Shadows=1 in [ShadowQuality@0]');
  expect(onDisk()).toBe(INI.replace('= 0', '= 1'));
  expect([await phone.evaluate(shadows), await phone.evaluate(layersSet), await desktop.evaluate(shadows)]).toEqual([
    1,
    [],
    2,
  ]);

  await phone.goto('about:blank');
  await expect.poll(panel.ui.text('h1')).toMatch(/Waiting for fog.*Safari/);
  await phone.goto(`${url}?phone`);
  await panel.ui.enter('r.Shadows 3 | save');
  await expect.poll(panel.ui.text('.log')).toMatch(/\+ r.Shadows = 3.*\nNothing is written yet/);
  // The device has a say in what is saved, so edits that differ from those shown are shown in turn.
  await phone.evaluate(() => quality.runtime.send({ type: 'write', layer: 'console', values: { 'r.Shadows': 4 } }));
  await panel.ui.enter('r.Shadows | save');
  await expect.poll(panel.ui.text('.log')).toContain('+ r.Shadows = 4');
  expect(onDisk()).toBe(INI.replace('= 0', '= 1'));
  await panel.ui.enter('save');
  await expect.poll(onDisk).toBe(INI.replace('= 0', '= 4'));
  await expect.poll(panel.ui.text('.log')).toContain('Saved r.Shadows=4');

  await panel.ui.press('Costs');
  await panel.ui.press('Measure');
  await expect.poll(() => phone.evaluate(layersSet)).toContain('measure');

  await phone.goto(panelUrl);
  await expect.poll(() => phone.evaluate(() => document.body.textContent)).toMatch(/epic tier.*r\.Shadows/);
});

it('says which address to open, and then keeps its secret for the origin, in no cookie', async () => {
  const { url, panelUrl, onDisk } = await project();
  const address = `${url}__cvarcade/?secret=…`;
  const game = await open(`${url}console.html`);
  const log = await openConsole(game);
  await game.keyboard.type('r.Shadows 4 | save\n');
  await expect.poll(log).toContain(`Nothing was saved. Open ${address}`);
  const panel = await open(`${url}__cvarcade/`, game);
  await expect.poll(panel.ui.text('.screen')).toContain(address);

  await panel.goto(panelUrl);
  expect(panel.url()).toBe(`${url}__cvarcade/`);
  await panel.reload();
  await panel.waitForSelector('.device');
  expect([onDisk(), await panel.browserContext().cookies()]).toEqual([INI, []]);
  await game.keyboard.type('save\n');
  await expect.poll(onDisk).toBe(INI.replace('=2', '=4'));
});

it('writes the diff that was on show when the button went down', async () => {
  const { url, panelUrl, onDisk } = await project();
  const [game, panel] = [await open(url), await open(panelUrl)];
  const set = (value: number) =>
    game.evaluate(
      (to) => quality.runtime.send({ type: 'write', layer: 'console', values: { 'r.Shadows': to } }),
      value,
    );
  await set(3);
  await panel.ui.press('Save');
  await expect.poll(panel.ui.text('ins')).toBe('+ r.Shadows=3');
  await panel.hover('::-p-text(Write the files)');
  await panel.mouse.down();
  await set(4);
  await expect.poll(panel.ui.text('ins')).toBe('+ r.Shadows=4');
  await panel.mouse.up();
  await expect.poll(panel.ui.text('[role=status]')).toContain('Saved r.Shadows=3');
  expect([onDisk(), await game.evaluate(shadows)]).toEqual([INI.replace('=2', '=3'), 4]);
});

it('lists a game once after a hot reload, and talks to its new instance', async () => {
  const { root, url, panelUrl } = await project();
  const game = await open(`${url}hot.html`);
  const panel = await open(panelUrl);
  const ofEach = () => game.evaluate(() => instances.map((one) => one.cvar('r.Shadows').value));
  await panel.ui.enter('r.Shadows 3');
  await expect.poll(ofEach).toEqual([3]);

  writeFileSync(join(root, 'hot.js'), `${FILES['hot.js']} // Edited.`);
  await panel.waitForSelector('[aria-label=Game]');
  expect(await panel.$$('.device')).toHaveLength(1);
  await panel.ui.enter('r.Shadows 1');
  await expect.poll(ofEach).toEqual([3, 1]);

  const labels = await panel.$$eval('[aria-label=Game] option', (all) => all.map(({ value }) => value));
  await panel.select(
    '[aria-label=Game]',
    labels.find((label) => label.includes('other instance'))!,
  );
  await panel.ui.enter('r.Shadows 4');
  await expect.poll(ofEach).toEqual([4, 1]);
});

it("reaches a core in a worker from the panel and the page's console, and keeps its choices and experiments", async () => {
  const { url, panelUrl, onDisk } = await project();
  const panel = await open(panelUrl);
  const game = await open(`${url}worker.html`, panel);
  const inWorker = (work: () => unknown) => async () => (
    await game.waitForFunction(() => window.ready),
    game.evaluate((source) => window.inWorker(source), String(work))
  );
  await panel.ui.enter('r.Shadows 3');
  await expect.poll(inWorker(shadows)).toBe(3);

  const log = await openConsole(game);
  await game.keyboard.type('r.Shadows 4 | save\n');
  await expect.poll(onDisk).toBe(INI.replace('=2', '=4'));
  await expect.poll(log).toContain('Saved r.Shadows=4');

  await inWorker(() => quality.player.set('r.Gamma', 1.5))();
  await expect.poll(panel.ui.text('.actions')).toContain('Saved (1)');
  await panel.ui.enter('r.Shadows 1');
  await expect.poll(inWorker(shadows)).toBe(1);
  await panel.locator('::-p-text(Keep on reload)').click();
  await game.waitForFunction(() => Object.keys(sessionStorage).some((key) => key.includes('experiments')));
  await game.reload();
  await expect.poll(inWorker(() => quality.cvar('r.Gamma').value)).toBe(1.5);
  await expect.poll(inWorker(shadows)).toBe(1);
});

it('serves a game without Vite by one script tag, with live ini files', async () => {
  const root = folderWith({ ...FILES, 'config/DefaultEngine.ini': '[SystemSettings]\nr.Threads=3' });
  const ini = join(root, 'config/DefaultScalability.ini');
  const routes = {};
  const [site, otherPort] = [await host(routes, 'dist/lib'), await host(routes, 'dist/lib')];
  const { printed, panel } = await startServe(join(root, 'config'), { flags: ['--game', site.url] });
  const main = `import { createScalability, cvar } from '/index.js';
    import { mountOverlay } from '/overlay.js';
    mountOverlay();
    const cvars = { 'r.Shadows': cvar.int(9), 'r.Threads': cvar.int(1, { restart: true }) };
    globalThis.quality = createScalability({ id: 'plain', cvars, device: { renderer: 'Mali-T720' } });
    globalThis.atStart = Object.keys(cvars).map((name) => quality.cvar(name).value);`;
  Object.assign(routes, { '/': pageWith('/main.js', /<script.*script>/.exec(printed)![0]), '/main.js': main });
  expect(await (await open(otherPort.url)).evaluate(() => atStart)).toEqual([9, 1]);
  const game = await open(/open once: (\S+)/.exec(printed)![1]);
  expect([await game.evaluate(() => atStart), game.url()]).toEqual([[0, 3], `${site.url}/`]);
  writeFileSync(ini, INI.replace('= 0', '= 1'));
  await expect.poll(() => game.evaluate(shadows)).toBe(1);

  await (await open(panel)).ui.enter('r.Shadows 4 | save | save');
  await expect.poll(() => readFileSync(ini, 'utf8')).toBe(INI.replace('= 0', '= 4'));
  await expect.poll(() => game.evaluate(layersSet)).toEqual([]);
  await openConsole(game);
  await game.keyboard.type('r.Shadows 5 | save\n');
  await expect.poll(() => readFileSync(ini, 'utf8')).toBe(INI.replace('= 0', '= 5'));
});

it('leaves all of it out of a build', async () => {
  const { output } = await build(viteConfig(folderWith(FILES)));
  const all = output.map((file) => file.code ?? file.source).join();
  expect(all).toContain('r.Shadows=2');
  expect(all).not.toMatch(/__cvarcade|WebSocket/);
});
