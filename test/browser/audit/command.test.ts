import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import spawn from 'cross-spawn';
import { PNG } from 'pngjs';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { folderWith } from '../../support/folder.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { ROOT } from '../../unit/package/package.ts';

const game = await bundle('test/browser/audit/game.page.ts');
const slowServer = createServer((_, response) => setTimeout(() => response.end(), 2000)).listen(0, '127.0.0.1');
await once(slowServer, 'listening');
const site = await serve({
  '/': pageWith('/game.js'),
  '/game.js': game,
  '/webgpu': pageWith('/webgpu.js'),
  '/webgpu.js': await bundle('test/browser/audit/webgpu.page.ts'),
  // The game plays while the page is still loading.
  '/late': `${pageWith('/game.js')}<script defer src="http://127.0.0.1:${slowServer.address().port}"></script>`,
  '/framed': '<iframe src="/"></iframe>',
  '/empty': pageWith('/gone.js'),
});
afterAll(() => (site.close(), void slowServer.close()));

/** A target that starts with a slash is a page of the site. */
async function audit(target: string, flags: string, { files = {}, env = {}, more = [] as string[] } = {}) {
  const cwd = folderWith(files);
  const args = ['audit', target.replace(/^\//, `${site.url}/`), ...flags.split(' '), ...more];
  const child = spawn(process.execPath, [join(ROOT, 'dist/lib/cli.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const [printed, errors, [code]] = await Promise.all([text(child.stdout!), text(child.stderr!), once(child, 'close')]);
  return { cwd, code, printed, errors, ...(printed.startsWith('{') && JSON.parse(printed)) };
}

it('plays a built folder as each device from its first line, and names the budget that is broken', async () => {
  const files = { 'dist/index.html': pageWith('/game.js'), 'dist/game.js': game };
  const { code, runs, failures, cwd } = await audit(
    'dist',
    '--profile Desktop_High --profile mobile_low --profile Mobile_High --json',
    { files },
  );
  expect(runs).toMatchObject([
    { profile: 'Desktop_High', state: null, drawCalls: 5, triangles: 10, memoryMiB: 5, megapixels: (192 * 50) / 1e6 },
    { profile: 'Mobile_Low', state: null, drawCalls: 2, triangles: 4, memoryMiB: 5, megapixels: (72 * 40) / 1e6 },
    { profile: 'Mobile_High', drawCalls: 5 },
  ]);
  expect(failures).toEqual([
    { profile: 'Mobile_High', message: 'DrawCalls is 5, over its budget of 4 (config.ini:6).' },
  ]);
  expect(code).toBe(1);
  const { width, height } = PNG.sync.read(readFileSync(join(cwd, runs[1].screenshot)));
  expect([width, height]).toEqual([720, 1600]);
});

it('runs console lines in a state, in a game that hides from the tools', async () => {
  const { runs, failures } = await audit('/?hidden', '--profile Mobile_Low --state Boss --json', {
    more: ['--run', 'game.More 1 | game.More 2'],
  });
  expect(runs).toMatchObject([{ state: 'Boss', drawCalls: 9, megapixels: (72 * 120) / 1e6 }]);
  expect(failures.map(({ message }) => message)).toEqual([
    'DrawCalls is 9, over its budget of 4 (config.ini:6) in the state Boss.',
    'Triangles is 18, over its budget of 10 (config.ini:8) in the state Boss.',
  ]);
});

it.each(['/?loop=timer', '/?loop=once', '/?loop=splash', '/?alerts', '/framed'])(
  'counts one frame of %s',
  async (page) => {
    expect(await audit(page, '--profile Mobile_Low --json')).toMatchObject({
      code: 0,
      runs: [{ drawCalls: 2 }],
      failures: [],
    });
  },
);

it('sees the picture and the labels of a WebGPU game', async () => {
  const { runs, failures, cwd } = await audit('/webgpu', '--profile Mobile_Low --json');
  expect(failures).toEqual([]);
  expect(runs).toMatchObject([{ drawCalls: 3, triangles: 3, memoryMiB: 1 }]);
  expect(readFileSync(join(cwd, 'cvarcade-report/index.html'), 'utf8')).toContain('<td>rgba8unorm</td><td>Sky</td>');
});

it('counts the same on a slow machine with a slow network', async () => {
  const { runs: quick } = await audit('/?loop=chance', '--profile Mobile_Low --wait 0.5 --json');
  const { runs: slow } = await audit('/late?loop=chance&slow', '--profile Mobile_Low --wait 0.5 --json');
  expect(quick[0].drawCalls).toBeGreaterThan(250);
  expect(slow).toEqual(quick);
});

it.each([
  ['blank', 'The picture is blank: the canvas is all one colour.'],
  ['throws', 'The page threw: No <i>Low</i> here'],
  [
    `ini=${encodeURIComponent('[Desktop_Low Budget]\nDrawCall=1')}`,
    expect.stringMatching(/^config.ini:16: .* Did you mean DrawCalls\?/),
  ],
])('fails the one profile at fault with ?%s', async (query, message) => {
  const { code, failures } = await audit(`/?${query}`, '--profile Desktop_Low --profile Desktop_High --json');
  expect(failures[0]).toEqual({ profile: 'Desktop_Low', message });
  expect(failures.filter(({ profile }) => profile !== 'Desktop_Low')).toEqual([]);
  expect(code).toBe(1);
});

it('writes a report that compares, points out a costly low tier, and keeps text as text', async () => {
  const { code, printed, cwd } = await audit('/', '--profile Kiosk --profile Desktop_High --out shots');
  expect(printed).toMatch(/^Kiosk +9 +18 +5 +0.02$/m);
  expect(code).toBe(0);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(cwd, 'shots/index.html')).href);
  const shown = await page.evaluate(() => document.body.textContent);
  expect(shown).toContain('<b>known</b>');
  expect(shown).toContain('<img src=x onerror=alert(1)>');
  expect(shown).toContain('Kiosk costs more than Desktop_High, a higher tier: DrawCalls is 9 against 5.');
  expect(shown).toContain('4.0 MiBtarget1024×1024RGBA8shadowMap');
  expect(shown).toContain('/game.js');
  expect(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth))).toEqual([
    1920, 1920, 1920, 1920,
  ]);

  await page.select('[aria-label="Left picture"]', '2-Desktop_High.png');
  await page.focus('[aria-label="Divider"]');
  await page.keyboard.press('End');
  const left = await page.$eval('[alt="Left picture"]', (image) => [
    image.getAttribute('src'),
    getComputedStyle(image).clipPath,
  ]);
  expect(left).toEqual(['2-Desktop_High.png', 'inset(0px 0% 0px 0px)']);
});

describe('gives 2, a reason and no report', () => {
  it.each([
    ['/', '--profile Mobile_Lo', /Unknown profile .* Did you mean Mobile_Low/],
    ['/', '--run game.Mor', /Unknown cvar or command "game.Mor". Did you mean game.More/],
    ['/', '--json', /No browser could be started.*CHROME_PATH/, { env: { CHROME_PATH: 'no-such-browser' } }],
    ['/empty', '--json', /no game on this page[^]*could not load \/gone.js \(404\)/],
    ['/nowhere', '--json', /answers 404/],
    ['/?loop=never', '--json', /never draws/],
    ['dist', '--json', /There is no folder dist/],
    ['dist', '--out dist', /is not a report, and would be overwritten/, { files: { 'dist/index.html': 'The game' } }],
    ['dist', '--out report.json', /report.json is a file/, { files: { 'report.json': '{}' } }],
  ])('%s %s', async (target, flags, reason, options = {}) => {
    const { code, errors, cwd } = await audit(target, flags, options);
    expect(errors).toMatch(reason);
    expect(code).toBe(2);
    expect(existsSync(join(cwd, 'cvarcade-report'))).toBe(false);
  });
});
