// A game as a user has it, with the built package.
import { fileURLToPath } from 'node:url';
import type { Page } from 'puppeteer-core';
import { createServer, type ViteDevServer } from 'vite';
import cvarcade from '../../../core/node/vite-plugin.ts';
import { pageWith } from '../../support/site.ts';

export const built = (name: string) => fileURLToPath(new URL(`../../../dist/lib/${name}.js`, import.meta.url));

export const INI = `; Shadows\r\n[ShadowQuality@0]\r\nr.Shadows = 0  ; none on a weak phone\r\n\r\n[ShadowQuality@1]\r\nr.Shadows=2\r\n`;

const GAME = `import { createScalability, cvar } from 'cvarcade';
  import config from 'cvarcade/config';
  const cvars = { 'r.Shadows': cvar.int(0, { max: 4 }), 'r.Gamma': cvar.float(2, { player: true }) };
  const device = location.search === '?phone' ? { renderer: 'Mali-T720', handheld: true } : { renderer: 'NVIDIA GeForce RTX 4090' };
  const quality = (globalThis.quality = createScalability({ id: 'fog', cvars, config, device }));`;

export const FILES = {
  'config/DefaultScalability.ini': INI,
  'index.html': pageWith('/main.js', '<canvas width="8" height="8"></canvas>'),
  'main.js': `${GAME}
    const gl = document.querySelector('canvas').getContext('webgl');
    requestAnimationFrame(function frame() {
      requestAnimationFrame(frame);
      quality.beginFrame();
      gl?.clear(gl.COLOR_BUFFER_BIT);
      quality.endFrame();
    });`,
  'console.html': pageWith('/console.js'),
  'console.js': `${GAME}
    import { mountOverlay } from 'cvarcade/overlay';
    mountOverlay();`,
  'hot.html': pageWith('/hot.js'),
  'hot.js': `${GAME}
    (globalThis.instances ??= []).push(quality);
    import.meta.hot.accept();`,
  'worker.html': pageWith('/host.js'),
  'host.js': `import { mountOverlay, openReportPort } from 'cvarcade/overlay';
    mountOverlay();
    const worker = new Worker('/worker.js', { type: 'module' });
    const port = openReportPort();
    worker.onmessage = () => worker.postMessage(port, [port]);
    window.inWorker = (work) => new Promise((done) => ((worker.onmessage = ({ data }) => done(data)), worker.postMessage('(' + work + ')()')));
    worker.addEventListener('message', () => (window.ready = true));`,
  'worker.js': `${GAME}
    import { reportFrames } from 'cvarcade/overlay';
    onmessage = ({ data }) => (typeof data === 'string' ? postMessage((0, eval)(data)) : reportFrames(data));
    postMessage('ready');`,
};

export const viteConfig = (root: string) => ({
  root,
  configFile: false as const,
  logLevel: 'silent' as const,
  resolve: {
    alias: [
      { find: /^cvarcade$/, replacement: built('index') },
      { find: 'cvarcade/overlay', replacement: built('overlay') },
    ],
  },
  plugins: [cvarcade()],
  server: { port: 0, fs: { strict: false } },
});

/** The game's address, and the panel's as the server prints it. */
export function addressesOf(server: ViteDevServer) {
  let printed = '';
  server.config.logger.info = (text) => void (printed += text);
  server.printUrls();
  return { url: server.resolvedUrls!.local[0]!, panelUrl: /panel: (\S+)/.exec(printed)![1]! };
}

export async function startVite(root: string) {
  const server = await (await createServer(viteConfig(root))).listen();
  return { server, ...addressesOf(server) };
}

export function drive(page: Page) {
  const press = (text: string) =>
    page.locator(`::-p-xpath(//button[contains(., "${text}") and not(starts-with(., "Saved"))])`).click();
  return {
    press,
    text: (selector: string) => () => page.$$eval(selector, (all) => all.map((one) => one.textContent).join('\n')),
    async enter(line: string) {
      await press('Console');
      await page.locator('.prompt').fill(line);
      await page.keyboard.press('Enter');
    },
  };
}
