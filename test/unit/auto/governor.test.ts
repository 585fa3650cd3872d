import { createScalability, cvar } from 'cvarcade';
import { findAuto, startAuto, type AutoOptions } from 'cvarcade/auto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scalabilityAuto } from '../../../overlay/console/commands/auto.ts';
import { simulateBrowser } from '../../bench/auto/browser.ts';

const levels = (group: string, ...members: string[]) =>
  [0, 1, 2, 3].map((at) => `[${group}@${at}]\n${members.map((name) => `${name}=${at}\n`).join('')}`).join('');
const CONFIG = levels('ShadowQuality', 'r.Shadows') + levels('EffectsQuality', 'r.Effects');
const cvars = {
  'r.Shadows': cvar.int(0),
  'r.Effects': cvar.int(0),
  'r.Shared': cvar.int(0),
  'r.Samples': cvar.int(0, { restart: true }),
};

/** A desktop of the high tier at 60 Hz, whose frames take what `cost` makes of the values. */
function startGame({ config = '', ...options }: { config?: string; url?: string; device?: object } = {}) {
  const device = { renderer: 'NVIDIA GeForce GTX 1060', display: { width: 3000, height: 2000 }, ...options.device };
  const quality = createScalability({
    id: 'test',
    cvars,
    config: CONFIG + config,
    store: false,
    logger: false,
    ...options,
    device,
  });
  const browser = simulateBrowser();
  onTestFinished(() => (quality.dispose(), browser.restore()));
  const value = (name: string) => quality.cvar(name as never).value as number;
  const seen = new Map<string, Set<unknown>>();

  function play(seconds: number, cost: () => number) {
    for (const end = browser.now + seconds * 1000; browser.now < end;) {
      const start = browser.now;
      quality.beginFrame();
      for (const { name, stack } of quality.runtime.snapshot().cvars) {
        seen.set(name, (seen.get(name) ?? new Set()).add(stack[0]?.value));
      }
      browser.now += 1;
      quality.endFrame();
      browser.now = start + Math.ceil(cost() / (1000 / 60)) * (1000 / 60);
    }
  }
  const pixels = () => quality.sceneSize({ clientWidth: 3000, clientHeight: 2000 }).width ** 2 / 3000 ** 2;
  return {
    quality,
    value,
    play,
    auto: (given?: AutoOptions) => startAuto(quality, given),
    /** Every step down helps, and none is enough. */
    crushing: () => 100 * (value('r.Shadows') + value('r.Effects')) + 1700 * pixels(),
    light: () => 5,
    /** Every value that a cvar has had on top of its stack. */
    valuesOf: (name: string) => [...seen.get(name)!],
    entries: () => quality.runtime.snapshot().overrides.filter(({ layer }) => layer === 'auto'),
    type: (values: object) => void quality.runtime.send({ type: 'write', layer: 'console', values: { ...values } }),
  };
}

test('it lowers the resolution, the groups and the tier in the auto layer, each with a reason', () => {
  const { auto, play, crushing, entries, quality } = startGame();
  auto();
  play(60, crushing);
  expect(Object.fromEntries(entries().map(({ name, value }) => [name, value]))).toMatchObject({
    'r.ScreenPercentage': 50,
    'r.QualityTier': 'low',
    'sg.ShadowQuality': 0,
    'sg.EffectsQuality': 0,
  });
  expect(quality.cvar('sg.ShadowQuality').stack()[0]!.reason).toMatch(/^Lowered: frames took \d+ ms/);
});

test('it climbs above the detected tier, but keeps the texture limit of a phone that is short of memory', () => {
  const { auto, play, light, value } = startGame({ device: { renderer: 'Nameless', handheld: true, deviceMemory: 2 } });
  auto();
  play(10, light);
  expect(['r.QualityTier', 'r.MaxMegapixels', 'r.Shadows', 'r.MaxTextureSize'].map(value)).toEqual([
    'epic',
    2.1,
    3,
    1024,
  ]);
});

test('it keeps within the bounds', () => {
  const { auto, play, crushing, light, valuesOf } = startGame();
  auto({
    bounds: {
      'r.ScreenPercentage': { min: 72 },
      'r.QualityTier': { min: 'medium', max: 'high' },
      'sg.shadowquality': { min: 1, max: 2 },
      'sg.EffectsQuality': false,
    },
  });
  play(60, crushing);
  play(60, light);
  expect(Math.min(...(valuesOf('r.ScreenPercentage') as number[]))).toBe(72);
  expect(['r.QualityTier', 'r.Shadows', 'r.Effects'].map(valuesOf)).toEqual([['high', 'medium'], [2, 1], [2]]);
});

test.each([
  [{ bounds: { 'sg.ShadowQualty': {} } }, 'Did you mean sg.ShadowQuality?'],
  [{ bounds: { 'r.Shadows': {} } }, 'r.Shadows takes no bounds'],
  [{ bounds: { 'r.QualityTier': { min: 'high', max: 'low' } } }, 'run backwards'],
  [{ bounds: { 'r.ScreenPercentage': { min: 0.5 } } }, 'takes a number from 1'],
  [{ targetFps: 0 }, 'targetFps must be above 0'],
])('it refuses %j', (options, message) => {
  expect(() => startGame().auto(options as AutoOptions)).toThrow(message);
});

test.each([
  [
    'a member of a chosen group that another group sets too',
    'r.Shared',
    {
      url: 'x:?sg.ShadowQuality=3',
      config: levels('ShadowQuality', 'r.Shared') + levels('EffectsQuality', 'r.Shared'),
    },
  ],
  ['the percentage of a chosen sg.ResolutionQuality', 'r.ScreenPercentage', { url: 'x:?sg.ResolutionQuality=80' }],
  [
    'a tier limit that a chosen group leaves to the tier',
    'r.MaxAnisotropy',
    { url: 'x:?sg.ShadowQuality=3', config: '[ShadowQuality@0]\nr.MaxAnisotropy=2' },
  ],
  ['a restart cvar in a group', 'r.Samples', { config: levels('ShadowQuality', 'r.Samples') }],
])('it never moves %s', (_, name, options) => {
  const { auto, play, crushing, light, valuesOf, entries } = startGame(options);
  auto();
  play(60, crushing);
  expect(entries()).not.toEqual([]);
  play(60, light);
  expect(valuesOf(name)).toHaveLength(1);
});

test('it lets go of what the player goes on to choose', () => {
  const { auto, play, crushing, quality, value } = startGame();
  auto();
  play(60, crushing);
  quality.player.set('sg.ResolutionQuality', 90);
  play(2, crushing);
  expect(value('r.ScreenPercentage')).toBe(90);
});

test('its steps are relative to the level beneath, and a variant that lowers a group gets its way', () => {
  const config = '[Desktop+Boss DeviceProfile]\n+CVars=sg.ShadowQuality=1\n+CVars=sg.EffectsQuality=1';
  const { auto, play, quality, value } = startGame({ config });
  const cost = () => (value('r.Shadows') > 1 ? 30 : 5);
  auto();
  play(70, cost);
  expect(['r.Shadows', 'r.Effects'].map(value)).toEqual([1, 3]);
  quality.setState('Boss');
  play(0.1, cost);
  expect(['r.Shadows', 'r.Effects'].map(value)).toEqual([0, 1]);
  quality.setState();
  play(0.1, cost);
  expect(['r.Shadows', 'r.Effects'].map(value)).toEqual([1, 3]);
});

test('a tier pick and emulation stop it, with the reason, and it resumes when they end', () => {
  const { auto, play, crushing, quality, value } = startGame();
  const { status } = auto();
  quality.setTier('high');
  play(60, crushing);
  expect(status()).toMatchObject({ running: false, reason: 'The player picked the high tier.' });
  quality.setTier();
  quality.emulate({ profile: 'Desktop_High' });
  play(60, crushing);
  expect(status()).toMatchObject({ running: false, reason: 'The page is emulating Desktop_High.' });
  expect(value('r.Shadows')).toBe(2);
  quality.emulate();
  play(60, crushing);
  expect([status().running, value('r.Shadows')]).toEqual([true, 0]);
});

test('a pause ignores frames, stopping takes back every step, and starting begins again', () => {
  const { auto, play, crushing, entries } = startGame();
  const { pause, stop, start, subscribe } = auto();
  const reasons: string[] = [];
  subscribe(({ reason }) => reasons.push(reason));
  const resume = pause('Loading.');
  play(60, crushing);
  expect([entries(), reasons]).toEqual([[], ['Loading.']]);
  resume();
  play(60, crushing);
  stop();
  play(1, crushing);
  expect(entries()).toEqual([]);
  start();
  play(60, crushing);
  expect(entries()).not.toEqual([]);
});

test('it steps down again after a tool has emptied its layer', () => {
  const { auto, play, value, quality } = startGame();
  const cost = () => (value('r.Shadows') > 0 ? 30 : 5);
  auto();
  play(70, cost);
  void quality.runtime.send({ type: 'unset', layer: 'auto' });
  play(70, cost);
  expect(value('r.Shadows')).toBe(0);
});

test('it aims no higher than t.MaxFPS or the game’s own target', () => {
  const { auto, play, type, valuesOf } = startGame();
  const first = auto();
  type({ 't.MaxFPS': 30 });
  play(10, () => 30);
  expect([first.status().targetFps, valuesOf('r.Shadows')]).toEqual([30, [2, 3]]);
  const second = auto({ targetFps: 20 });
  expect([first.status().running, second.status().targetFps]).toEqual([false, 20]);
});

test('a listener of its status that throws is reported, and stops no other', () => {
  const report = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => report.mockRestore());
  const auto = startGame().auto();
  const heard: boolean[] = [];
  auto.subscribe(() => {
    throw new Error('Broken');
  });
  auto.subscribe(({ running }) => heard.push(running));
  auto.pause()();
  expect(heard).toEqual([false, true]);
  expect(report).toHaveBeenCalledTimes(2);
});

test('with prices, its first step is on the group that is dear', () => {
  const { auto, play, value, valuesOf } = startGame();
  const priced = (name: string, step: number) => ({
    name,
    levels: [0, 1, 2, 3].map((level) => {
      const time = { value: 22 + step * (level - 2), noise: 0.05 };
      return { level, time, gpu: time };
    }),
  });
  const cost = () => 2 + 10 * value('r.Effects');
  const prices = { groups: [priced('sg.ShadowQuality', 0), priced('sg.EffectsQuality', 10)] };
  auto({ prices, gpu: cost, bounds: { 'r.ScreenPercentage': false, 'r.QualityTier': false } });
  play(1.5, cost);
  expect([valuesOf('r.Shadows'), valuesOf('r.Effects')]).toEqual([[2], [2, 1]]);
});

test('the console uses the game’s governor, or starts one, and takes back its own tier pick', async () => {
  const { quality, play, light, type } = startGame();
  const run = (...args: string[]) => {
    const answer = scalabilityAuto(quality.runtime, args);
    play(0.05, light);
    return answer;
  };
  expect(await run('status')).toBe('Auto has not been started.');
  type({ 'r.QualityTier': 'low' });
  expect(await run()).toMatch('Auto is running, and aims for 60 fps.');
  const own = startAuto(quality, { targetFps: 30 });
  expect(await run('OFF')).toBe('Auto is not running. It has been stopped.');
  expect(await run('on')).toMatch('aims for 30 fps');
  expect(findAuto(quality.runtime)).toBe(own);
  await expect(run('of')).rejects.toThrow('Usage');
});
