// The built script, in pages that it knows nothing of. A software renderer is of the low tier.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Frame, HTTPRequest, Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { complaintsOf, exportsOf, host, newPage } from '../../support/browser.ts';
import { cleanUp } from '../../support/cleanup.ts';
import { bundle } from '../../support/site.ts';

declare const cvarcade;

const BUILT = 'dist/lib/tag';
const HALF = '[Web DeviceProfile]\n+CVars=r.ScreenPercentage=50\n+CVars=r.MaxTextureSize=0\n+CVars=r.MSAA=4\n';

const moduleOf = async (name: string) => ({
  body: await bundle(`test/browser/tag/${name}.page.ts`),
  headers: { 'access-control-allow-origin': '*' },
});
const routes: Parameters<typeof host>[0] = {
  '/bare.js': await moduleOf('bare'),
  '/playcanvas.js': await moduleOf('playcanvas'),
  '/game.ini': HALF,
  '/faulty.ini': `${HALF}+CVars=t.MaxFPS=fast\n`,
  '/pool.ini': `${HALF}+CVars=r.Streaming.PoolSize=lots\n`,
  '/portal': '<iframe sandbox="allow-scripts" src="/" width="390" height="280"></iframe>',
};
const site = await host(routes, BUILT);

async function open(
  attributes: string,
  { game = 'bare', before = '', path = '/', prepare = undefined as ((page: Page) => Promise<void>) | undefined } = {},
) {
  routes['/'] =
    `<!doctype html><link rel="icon" href="data:,">${before}<script src="cvarcade.js" ${attributes}></script>
    <body style="margin:0"><script type="module" src="${game}.js"></script>`;
  const page = await newPage({ viewport: { deviceScaleFactor: 2 } });
  const complaints = complaintsOf(page);
  const requests: string[] = [];
  const logged: string[] = [];
  page.on('request', (request) => request.url().startsWith('http') && requests.push(new URL(request.url()).pathname));
  page.on('console', (message) => message.type() === 'info' && logged.push(message.text()));
  await prepare?.(page);
  await page.goto(site.url + path);
  const frame = page.frames().at(-1)!;
  cleanUp(() => expect(complaints).toEqual([]));
  // oxlint-disable-next-line typescript/no-explicit-any -- the exports are of either page
  return { page, frame, complaints, requests, logged, ...exportsOf<any>(frame, `${site.url}/${game}.js`) };
}

const openSettings = (frame: Frame) => frame.evaluate(async () => !!(await cvarcade.openSettings()));
const choose = (frame: Frame, tier: string) =>
  frame.$eval(`[name="r.QualityTier"] [value="${tier}"]`, (radio) => (radio as HTMLElement).click());

it('is at most 51 kB gzipped, with Auto', () => {
  const script = readFileSync(`${BUILT}/cvarcade.js`);
  expect(gzipSync(script, { level: 9 }).length).toBeLessThanOrEqual(51_000);
  expect(String(script)).toContain('targetFps');
});

it('scales PlayCanvas, which draws the same picture and picks the same box, and makes no request', async () => {
  const { page, frame, run, until, requests, logged } = await open('data-id="box"', { game: 'playcanvas' });
  const read = async () => {
    const before = await run(({ game }) => game.frames);
    await until(({ game }, frames) => game.frames > frames + 3, before);
    return run(({ canvas, gl, pictureOf, findContext, glTexture }) => ({
      ...pictureOf(canvas),
      seen: canvas.width,
      hasSamples: gl.getContextAttributes().antialias,
      texture: findContext(canvas).scaler.state.surfaces.get(glTexture()).real.width,
    }));
  };
  await until(({ canvas, pictureOf }) => pictureOf(canvas).cells.some((mean) => mean > 250));
  const low = await read();
  expect(low).toMatchObject({ seen: 800, width: 600, height: 450, hasSamples: false, texture: 1024 });
  for (const x of [50, 180, 25, 215]) await page.mouse.click(x, 150);
  expect(await run(({ game }) => game.hits)).toEqual([true, true, false, false]);
  expect(requests.sort()).toEqual(['/', '/cvarcade.js', '/playcanvas.js']);
  expect(logged).toEqual([
    expect.stringMatching(/^\[quality\] Tier low;[^=]*$/),
    '[quality] Applied: r.MaxMegapixels=0.9 r.MaxDPR=1.5 r.MaxAnisotropy=1 r.MaxTextureSize=1024',
  ]);

  await openSettings(frame);
  await choose(frame, 'high');
  const high = await read();
  expect(high).toMatchObject({ seen: 800, width: 800, texture: 2048 });
  expect(Math.max(...high.cells.map((mean, at) => Math.abs(mean - low.cells[at])))).toBeLessThan(8);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['cvarcade:box']);
});

it('works in a sandboxed frame, with its ini in the page and Auto, and loads the screen once it is opened', async () => {
  const before = `<script type="text/plain" id="ini">${HALF}</script>`;
  const { frame, run, requests, complaints } = await open('data-config="#ini" data-auto="30"', {
    before,
    path: '/portal',
  });
  await expect.poll(() => run(({ figures }) => figures())).toEqual({ width: 150, hasSamples: true, texture: 2048 });
  expect(await frame.evaluate(() => [origin, cvarcade.auto.status().targetFps])).toEqual(['null', 30]);
  expect(requests).not.toContain('/cvarcade-settings.js');
  expect(await Promise.all([openSettings(frame), openSettings(frame)])).toEqual([true, true]);
  expect(await frame.$$('dialog[open]')).toHaveLength(1);
  expect(requests.filter((path) => path === '/cvarcade-settings.js')).toHaveLength(1);
  expect(complaints.splice(0)).toEqual([expect.stringContaining('settings could not be read')]);
});

it('says on the settings screen when detail or samples come back only after a restart', async () => {
  const { frame, run, complaints } = await open('');
  const notes = () =>
    frame.$$eval('fieldset', (rows) => rows.filter((row) => /restart/.test(row.textContent)).map(({ name }) => name));
  await expect.poll(() => run(({ figures }) => figures())).toMatchObject({ texture: 1024 });
  await openSettings(frame);
  expect(await notes()).toEqual([]);
  await choose(frame, 'high');
  await expect.poll(notes).toEqual(['r.QualityTier', 'sg.AntiAliasingQuality', 'sg.TextureQuality']);
  expect(complaints.splice(0)).toEqual([expect.stringContaining('1 texture comes back only after a restart')]);
  await choose(frame, 'low');
  await expect.poll(notes).toEqual([]);
});

describe('an ini file', () => {
  it('that comes after the context has lost nothing to the defaults', async () => {
    let held: HTTPRequest;
    const prepare = async (page: Page) => {
      await page.setRequestInterception(true);
      page.on('request', (request) => (request.url().endsWith('.ini') ? (held = request) : void request.continue()));
    };
    const { frame, run, until } = await open('data-config="game.ini"', { prepare });
    await until(({ game }) => game.frames > 35);
    expect(await run(({ figures }) => figures())).toEqual({ width: 300, hasSamples: true, texture: 2048 });
    await held!.continue();
    await frame.evaluate(() => cvarcade.ready);
    await expect.poll(() => run(({ figures }) => figures())).toEqual({ width: 150, hasSamples: true, texture: 2048 });
  });

  it.each([
    ['missing.ini', /Could not read missing.ini, so the defaults are used: The server answered 404/],
    ['#nowhere', /No element before the tag has that id/],
    ['faulty.ini?v=2', /faulty.ini:5.*t.MaxFPS[^]*faulty.ini has errors, so none of it is used/],
    ['pool.ini', /pool.ini:5.*r.Streaming.PoolSize[^]*pool.ini has errors, so none of it is used/],
  ])('that is %s is logged, and the defaults hold', async (source, message) => {
    const { run, complaints } = await open(`data-config="${source}"`);
    await expect.poll(() => run(({ figures }) => figures())).toMatchObject({ width: 300, texture: 1024 });
    expect(complaints.splice(0).join('\n')).toMatch(message);
  });
});

it.each([
  ['data-auto', 60, []],
  ['data-auto="false"', undefined, []],
  ['data-auto="fast"', undefined, [expect.stringContaining('data-auto takes a frame rate')]],
])('with %s, Auto aims for %s fps', async (attribute, targetFps, errors) => {
  const { frame, complaints } = await open(attribute);
  expect(await frame.evaluate(() => cvarcade.auto?.status().targetFps)).toBe(targetFps);
  expect(complaints.splice(0)).toEqual(errors);
});
