import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';
import { enter, logOf, openConsole } from '../overlay/kit.ts';
import type { Game } from './costs.page.ts';

declare const game: Game;

const site = await serve({ '/': pageWith('/game.js'), '/game.js': await bundle('test/browser/auto/costs.page.ts') });
const browser = await launchChromium({ defaultViewport: { width: 640, height: 400 } });
afterAll(() => (site.close(), browser.close()));

async function open(query = '') {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(`${site.url}/${query}`);
  return { page, overrides: () => page.evaluate(() => game.quality.runtime.snapshot().overrides) };
}

test.each([
  ['', 'whichever is longer'],
  ['?untimed', 'no GPU timer'],
])('the price list finds each level’s time, draws and memory %s', async (query, basis) => {
  const { page, overrides } = await open(query);
  const list = await page.evaluate(() => game.measureCosts(game.quality.runtime, { groups: ['shadowquality'] }));
  const [low, medium] = list.groups[0]!.levels;
  expect(list.basis).toMatch(basis);
  expect([low!.draws!.value, medium!.draws!.value]).toEqual([1, 40]);
  expect(medium!.memory!.value - low!.memory!.value).toBe(3 * 2 ** 20);
  expect(medium!.time.value).toBeGreaterThan(low!.time.value);
  expect(await overrides()).toEqual([]);
  expect(await page.evaluate(() => game.gl.getError())).toBe(0);
});

test('an error restores what the console had set, and lets the governor go on', async () => {
  const { page, overrides } = await open();
  const outcome = await page.evaluate(async () => {
    const { quality, startAuto, measureCosts } = game;
    await quality.runtime.send({ type: 'write', layer: 'console', values: { 'sg.ShadowQuality': 0 } });
    const auto = startAuto(quality);
    const statuses: boolean[] = [];
    const onProgress = ({ done }: { done: number }) => {
      statuses.push(auto.status().running);
      if (done === 2) throw new Error('Broken');
    };
    const message = await measureCosts(quality.runtime, { onProgress }).catch((error: Error) => error.message);
    return { message, statuses: [...statuses, auto.status().running] };
  });
  expect(outcome).toEqual({ message: 'Broken', statuses: [false, false, false, true] });
  expect((await overrides()).filter(({ layer }) => layer === 'console')).toEqual([
    { layer: 'console', name: 'sg.ShadowQuality', value: 0 },
  ]);
});

test('a value that is typed or reset during a run stands, and the run is never seen as the console’s', async () => {
  const { page, overrides } = await open();
  const typedLevels = await page.evaluate(async () => {
    const { runtime } = game.quality;
    const type = (values: Record<string, number | null>) => runtime.send({ type: 'write', layer: 'console', values });
    await type({ 'sg.CrowdQuality': 0 });
    const seen = new Set();
    runtime.watch(() => {
      seen.add(
        runtime.snapshot().overrides.find(({ layer, name }) => layer === 'console' && /Shadow/.test(name))?.value,
      );
    });
    const onProgress = ({ done }: { done: number }) => {
      if (done === 3) void type({ 'sg.ShadowQuality': 1, 'sg.CrowdQuality': null });
    };
    await game.measureCosts(runtime, { groups: ['ShadowQuality', 'CrowdQuality'], onProgress });
    return [...seen].map(String);
  });
  expect(typedLevels).toEqual(['undefined', '1']);
  expect(await overrides()).toEqual([{ layer: 'console', name: 'sg.ShadowQuality', value: 1 }]);
});

test('ProfileScalability prints bars, exports them, and can be cancelled', async () => {
  const { page, overrides } = await open();
  await openConsole(page);
  await enter(page, 'ProfileScalability CrowdQuality');
  await expect
    .poll(() => logOf(page), { timeout: 60_000 })
    .toMatch(/\* Low .*\n {2}Medium +[█░]{16} +\d+.* ms .*1 draw/);
  await enter(page, 'ProfileScalability export');
  await expect.poll(() => logOf(page)).toMatch('{"groups":');
  const { groups } = JSON.parse(/\{"groups":.*\}/.exec(await logOf(page))![0]);
  expect(groups).toMatchObject([{ name: 'sg.CrowdQuality', levels: [{ level: 0 }, { level: 1 }] }]);
  expect(groups[0].levels[1].cpu.value).toBeGreaterThan(groups[0].levels[0].cpu.value);
  await enter(page, 'ProfileScalability');
  await expect.poll(overrides).not.toEqual([]);
  await enter(page, 'ProfileScalability cancel');
  await expect.poll(() => logOf(page)).toMatch('Cancelled. Every value is as it was.');
  expect(await overrides()).toEqual([]);
});

test('a game that draws only now and then is not taken for a slow one', async () => {
  const { page, overrides } = await open();
  await page.evaluate(() => {
    Object.assign(game, { every: 3, frames: 0 });
    game.startAuto(game.quality);
  });
  await page.waitForFunction(() => game.frames > 50);
  expect(await overrides()).toEqual([]);
});
