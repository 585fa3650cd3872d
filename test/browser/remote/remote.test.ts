import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { folderWith } from '../../support/folder.ts';
import { pageWith, serve } from '../../support/site.ts';
import { launchWebKit } from '../../support/webkit.ts';
import { built, drive, FILES, INI, startVite, viteConfig } from './project.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

/** In a window of its own, so that it stays visible. */
async function open(url: string) {
  const context = await browser.createBrowserContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.setViewport({ width: 1100, height: 480 });
  await page.goto(url);
  return Object.assign(page, { ui: drive(page) });
}

async function project() {
  const root = folderWith(FILES);
  const { server, url } = await startVite(root);
  onTestFinished(() => server.close());
  return { root, url, onDisk: () => readFileSync(join(root, 'config/DefaultScalability.ini'), 'utf8') };
}

const SHADOWS = "globalThis.quality?.cvar('r.Shadows').value";
const EXPERIMENTS = 'quality.runtime.snapshot().overrides';

it('tunes a game in WebKit from the panel in Chromium, and saves one changed value', async () => {
  const { url, onDisk } = await project();
  const phone = await launchWebKit();
  onTestFinished(() => phone.close());
  await phone.goto(`${url}?phone`);
  const desktop = await open(url);
  const panel = await open(`${url}__cvarcade/`);
  await expect.poll(panel.ui.text('.device')).toMatch(/Chrome.*epic tier · \d+ fps\n.*Safari.*low tier · \d+ fps/);

  await panel.ui.press('Safari');
  await panel.locator('input[aria-label*="r.Shadows"]').fill('1');
  await panel.keyboard.press('Enter');
  await expect.poll(() => phone.evaluate(SHADOWS)).toBe(1);
  await panel.ui.press('Save');
  await expect.poll(panel.ui.text('.drawer')).toMatch(/− r.Shadows = 0.*\+ r.Shadows = 1.*Desktop_Low, Mobile_Low/);
  await panel.ui.press('Write the files');
  await expect.poll(panel.ui.text('[role=status]')).toContain('Saved r.Shadows=1 in [ShadowQuality@0]');
  expect(onDisk()).toBe(INI.replace('= 0', '= 1'));
  expect([await phone.evaluate(SHADOWS), await phone.evaluate(EXPERIMENTS), await desktop.evaluate(SHADOWS)]).toEqual([
    1,
    [],
    2,
  ]);

  await phone.goto('about:blank');
  await expect.poll(panel.ui.text('h1')).toMatch(/Waiting for fog.*Safari/);
  await phone.goto(`${url}?phone`);
  await panel.ui.enter('r.Shadows 3 | save');
  await expect.poll(onDisk).toBe(INI.replace('= 0', '= 3'));
  await expect.poll(panel.ui.text('.log')).toContain('Saved r.Shadows=3');

  await panel.ui.press('Costs');
  await panel.ui.press('Measure');
  await expect.poll(() => phone.evaluate(`${EXPERIMENTS}.map(({ layer }) => layer)`)).toContain('measure');

  await phone.goto(`${url}__cvarcade/`);
  await expect.poll(() => phone.evaluate('document.body.textContent')).toMatch(/epic tier.*r\.Shadows/);
});

it('lists a game once after a hot reload, and talks to its new instance', async () => {
  const { root, url } = await project();
  const game = await open(`${url}hot.html`);
  const panel = await open(`${url}__cvarcade/`);
  const shadows = () => game.evaluate("instances.map((one) => one.cvar('r.Shadows').value)");
  await panel.ui.enter('r.Shadows 3');
  await expect.poll(shadows).toEqual([3]);

  writeFileSync(join(root, 'hot.js'), `${FILES['hot.js']} // Edited.`);
  await panel.waitForSelector('[aria-label=Game]');
  expect(await panel.$$('.device')).toHaveLength(1);
  await panel.ui.enter('r.Shadows 1');
  await expect.poll(shadows).toEqual([3, 1]);

  const labels = await panel.$$eval('[aria-label=Game] option', (all) => all.map(({ value }) => value));
  await panel.select(
    '[aria-label=Game]',
    labels.find((label) => label.includes('other instance'))!,
  );
  await panel.ui.enter('r.Shadows 4');
  await expect.poll(shadows).toEqual([4, 1]);
});

it("reaches a core in a worker from the panel and the page's console, and keeps its choices and experiments", async () => {
  const { url, onDisk } = await project();
  const game = await open(`${url}worker.html`);
  const panel = await open(`${url}__cvarcade/`);
  const inWorker = (code: string) => async () => (
    await game.waitForFunction('window.ready'),
    game.evaluate(`inWorker(${JSON.stringify(code)})`)
  );
  await panel.ui.enter('r.Shadows 3');
  await expect.poll(inWorker(SHADOWS)).toBe(3);

  await game.keyboard.press('Backquote');
  await game.waitForSelector('cvarcade-overlay >>> dialog[open]');
  await game.keyboard.type('r.Shadows 4 | save\n');
  await expect.poll(onDisk).toBe(INI.replace('=2', '=4'));
  await expect
    .poll(() => game.$eval('cvarcade-overlay', (host) => host.shadowRoot!.textContent))
    .toContain('Saved r.Shadows=4');

  await inWorker("quality.player.set('r.Gamma', 1.5)")();
  await expect.poll(panel.ui.text('.actions')).toContain('Saved (1)');
  await panel.ui.enter('r.Shadows 1');
  await expect.poll(inWorker(SHADOWS)).toBe(1);
  await panel.locator('::-p-text(Keep on reload)').click();
  await game.waitForFunction('sessionStorage.length');
  await game.reload();
  await expect.poll(inWorker("quality.cvar('r.Gamma').value")).toBe(1.5);
  await expect.poll(inWorker(SHADOWS)).toBe(1);
});

it('serves a game without Vite by one script tag, with live ini files', async () => {
  const root = folderWith({ ...FILES, 'config/DefaultEngine.ini': '[SystemSettings]\nr.Threads=3' });
  const ini = join(root, 'config/DefaultScalability.ini');
  const hub = spawn(process.execPath, [built('cli'), 'serve', 'config', '--port', '0'], { cwd: root });
  onTestFinished(() => void hub.kill());
  let printed = '';
  hub.stdout.on('data', (text) => (printed += text));
  const [, tag, address] = await vi.waitUntil(() => /(<script.*script>)[^]*panel: (\S+)/.exec(printed), {
    timeout: 20_000,
  });
  const main = `import { createScalability, cvar } from '/index.js';
    const cvars = { 'r.Shadows': cvar.int(9), 'r.Threads': cvar.int(1, { restart: true }) };
    globalThis.quality = createScalability({ id: 'plain', cvars, device: { renderer: 'Mali-T720' } });
    globalThis.atStart = Object.keys(cvars).map((name) => quality.cvar(name).value);`;
  const site = await serve({ '/': pageWith('/main.js', tag), '/main.js': main }, 'dist/lib');
  onTestFinished(() => site.close());
  const game = await open(site.url);
  expect(await game.evaluate('atStart')).toEqual([0, 3]);
  writeFileSync(ini, INI.replace('= 0', '= 1'));
  await expect.poll(() => game.evaluate(SHADOWS)).toBe(1);

  await (await open(address)).ui.enter('r.Shadows 4 | save');
  await expect.poll(() => readFileSync(ini, 'utf8')).toBe(INI.replace('= 0', '= 4'));
});

it('leaves all of it out of a build', async () => {
  const { output } = await build(viteConfig(folderWith(FILES)));
  const all = output.map((file) => file.code ?? file.source).join();
  expect(all).toContain('r.Shadows=2');
  expect(all).not.toMatch(/__cvarcade|WebSocket/);
});
