import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { host, newPage } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { audit, pages, QUICK } from './run-audit.ts';

const game = await bundle('test/browser/audit/game.page.ts');
const slowServer = createServer((_, response) => setTimeout(() => response.end(), 500)).listen(0, '127.0.0.1');
await once(slowServer, 'listening');
afterAll(() => void slowServer.close());
const { url } = await host({
  '/': pageWith('/game.js'),
  '/game.js': game,
  '/webgpu': pageWith('/webgpu.js'),
  '/webgpu.js': await bundle('test/browser/audit/webgpu.page.ts'),
  // The game plays while the page is still loading.
  '/late': `${pageWith('/game.js')}<script defer src="http://127.0.0.1:${slowServer.address().port}"></script>`,
  '/framed': '<iframe src="/"></iframe>',
});

it('plays a built folder as each device from its first line, and names the budget that is broken', async () => {
  const files = { 'dist/index.html': pageWith('/game.js'), 'dist/game.js': game };
  const flags = '--profile Desktop_Epic --profile mobile_low --profile Mobile_Epic --json';
  const { code, runs, failures, picture } = await audit('dist', flags, { files });
  expect(runs).toMatchObject([
    { profile: 'Desktop_Epic', state: null, drawCalls: 5, triangles: 10, memoryMiB: 5, megapixels: (192 * 50) / 1e6 },
    { profile: 'Mobile_Low', state: null, drawCalls: 2, triangles: 4, memoryMiB: 5, megapixels: (72 * 40) / 1e6 },
    { profile: 'Mobile_Epic', drawCalls: 5, likeness: 1 },
  ]);
  expect(failures).toEqual([
    { profile: 'Mobile_Epic', message: 'DrawCalls is 5, over its budget of 4 (config.ini:6).' },
  ]);
  expect(code).toBe(1);
  expect(picture(runs[1].screenshot)).toMatchObject({ width: 720, height: 1600 });
});

it('runs console lines in a state, in a game that hides from the tools', async () => {
  const { runs, failures } = await audit(
    `${url}/?hidden`,
    '--profile Mobile_Low --display 200x400 --state Boss --json',
    {
      more: ['--run', 'game.More 1 | game.More 2'],
    },
  );
  expect(runs).toMatchObject([{ state: 'Boss', drawCalls: 9, megapixels: (20 * 120) / 1e6 }]);
  expect(failures.map(({ message }) => message)).toEqual([
    'DrawCalls is 9, over its budget of 4 (config.ini:6) in the state Boss.',
    'Triangles is 18, over its budget of 10 (config.ini:8) in the state Boss.',
  ]);
});

it('counts one frame, whatever drives it', async () => {
  const paths = ['?loop=timer', '?loop=once', '?loop=splash', '?alerts', 'framed'];
  expect(await audit(url, `${QUICK} ${pages(...paths)}`)).toMatchObject({
    code: 0,
    runs: paths.map((page) => ({ page, drawCalls: 5 })),
    failures: [],
  });
});

it("follows the instance that runs, of the two that React's strict mode makes", async () => {
  const { runs } = await audit(url, `${QUICK} ${pages('?strict', '?strict&hidden')}`, {
    more: ['--run', 'game.More 2'],
  });
  expect(runs).toMatchObject([{ drawCalls: 7 }, { drawCalls: 7 }]);
});

it('sees the picture and the labels of a WebGPU game', async () => {
  const { runs, failures, cwd } = await audit(`${url}/webgpu`, QUICK);
  expect(failures).toEqual([]);
  expect(runs).toMatchObject([{ drawCalls: 3, triangles: 3, memoryMiB: 1, megapixelsOfAllPasses: 0.045 }]);
  expect(readFileSync(join(cwd, 'cvarcade-report/index.html'), 'utf8')).toContain('<td>rgba8unorm</td><td>Sky</td>');
});

it('counts the same on a slow machine with a slow network', async () => {
  const { runs } = await audit(url, `${QUICK} ${pages('?loop=chance', 'late?loop=chance&slow')}`);
  const [quick, slow] = runs.map(({ drawCalls }) => drawCalls);
  expect(quick).toBeGreaterThan(250);
  expect(slow).toBe(quick);
});

it('fails the one profile at fault', async () => {
  const paths = ['?blank', '?throws', `?ini=${encodeURIComponent('[Desktop_Low Budget]\nDrawCall=1')}`];
  const { code, failures } = await audit(url, `--profile Desktop_Low ${QUICK} ${pages(...paths)}`);
  expect(paths.map((path) => failures.find(({ page }) => page === path).message)).toEqual([
    'The picture is blank: the canvas is all one colour. If the game is between scenes, use --wait.',
    'The page threw: No <i>Low</i> here',
    expect.stringMatching(/^config.ini:16: .* Did you mean DrawCalls\?/),
  ]);
  expect(failures.filter(({ profile }) => profile !== 'Desktop_Low')).toEqual([]);
  expect(code).toBe(1);
});

it('writes a report that compares, points out a costly low tier, and keeps text as text', async () => {
  const { code, printed, cwd } = await audit(
    url,
    '--profile Kiosk --profile Desktop_Epic --display 320x180 --out shots',
  );
  expect(printed).toMatch(/^Kiosk +9 +18 +5 +0 +\?$/m);
  expect(code).toBe(0);

  const page = await newPage();
  await page.goto(pathToFileURL(join(cwd, 'shots/index.html')).href);
  const shown = await page.evaluate(() => document.body.textContent);
  expect(shown).toContain('<b>known</b>');
  expect(shown).toContain('<img src=x onerror=alert(1)>');
  expect(shown).toContain('Kiosk costs more than Desktop_Epic, a higher tier: DrawCalls is 9 against 5.');
  expect(shown).toContain('4.0 MiBtarget1024×1024RGBA8shadowMap');
  expect(shown).toContain('/game.js');
  expect(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth))).toEqual([320, 320, 320, 320]);

  await page.select('[aria-label="Left picture"]', '2-Desktop_Epic.png');
  await page.focus('[aria-label="Divider"]');
  await page.keyboard.press('End');
  const left = await page.$eval('[alt="Left picture"]', (image) => [
    image.getAttribute('src'),
    getComputedStyle(image).clipPath,
  ]);
  expect(left).toEqual(['2-Desktop_Epic.png', 'inset(0px 0% 0px 0px)']);
});
