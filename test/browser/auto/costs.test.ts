import { expect, test } from 'vitest';
import { openModule } from '../../support/browser.ts';
import { enter, logOf, openConsole } from '../overlay/kit.ts';

async function open(query = '?untimed', clock: 'playing' | 'paused' = 'playing') {
  const options = { query, clock, viewport: { width: 640, height: 400 } };
  const { page, run } = await openModule<typeof import('./costs.page.ts')>('test/browser/auto/costs.page.ts', options);
  return { page, run, overrides: () => run(({ quality }) => quality.runtime.snapshot().overrides) };
}

test.each([
  ['', 'whichever is longer'],
  ['?untimed', 'no GPU timer'],
])('the price list finds each level’s time, draws and memory %s', async (query, basis) => {
  const { run, overrides } = await open(query);
  const list = await run(({ measureCosts, quality }) => measureCosts(quality.runtime, { groups: ['shadowquality'] }));
  const [low, medium] = list.groups[0]!.levels;
  expect(list.basis).toMatch(basis);
  expect([low!.draws!.value, medium!.draws!.value]).toEqual([1, 40]);
  expect(medium!.memory!.value - low!.memory!.value).toBe(3 * 2 ** 20);
  expect([low!.cpu!.value, medium!.cpu!.value]).toEqual([expect.closeTo(0.25), expect.closeTo(10)]);
  for (const { time, cpu } of [low!, medium!]) expect(time.value).toBeGreaterThanOrEqual(cpu!.value);
  expect(await overrides()).toEqual([]);
  expect(await run(({ gl }) => gl.getError())).toBe(0);
});

test('an error restores what the console had set, and lets the governor go on', async () => {
  const { run, overrides } = await open();
  const outcome = await run(async ({ quality, startAuto, measureCosts }) => {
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
  const { run, overrides } = await open();
  const typedLevels = await run(async ({ quality: { runtime }, measureCosts }) => {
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
    await measureCosts(runtime, { groups: ['ShadowQuality', 'CrowdQuality'], onProgress });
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
  expect(groups[0].levels.map(({ cpu }) => cpu.value)).toEqual([0.25, 30.25]);
  await enter(page, 'ProfileScalability');
  await expect.poll(overrides).not.toEqual([]);
  await enter(page, 'ProfileScalability cancel');
  await expect.poll(() => logOf(page)).toMatch('Cancelled. Every value is as it was.');
  expect(await overrides()).toEqual([]);
});

test('a game that draws only now and then is not taken for a slow one', async () => {
  const { run, overrides } = await open('?untimed', 'paused');
  const seen = await run(async ({ quality, startAuto, loop }) => {
    loop.every = 3;
    const { status } = startAuto(quality);
    await clock.advance(3000);
    return [loop.frames, status().reason];
  });
  expect(seen).toEqual([60, 'It has had no cause to move anything.']);
  expect(await overrides()).toEqual([]);
});
