import { findAuto, startAuto, type AutoOptions } from 'cvarcade/auto';
import { settingsMenu } from 'cvarcade/menu';
import { describe, expect, test, vi } from 'vitest';
import { scalabilityAuto } from '../../../overlay/console/commands/auto.ts';
import { levels, startGame } from './game.ts';

test('it lowers the resolution, then the levels, then the limits, each with a reason, and never the tier', () => {
  const { auto, play, crushing, changes, value, quality } = startGame();
  auto();
  play(60, crushing);
  const names = [
    'r.ScreenPercentage',
    'r.Shadows',
    'r.Effects',
    'r.MaxMegapixels',
    'r.MaxTextureSize',
    'r.QualityTier',
  ];
  expect(names.map(value)).toEqual([50, 0, 0, 0.9, 1024, 'high']);
  const own = changes.filter(({ cause }) => cause?.layer !== 'scalability');
  expect(own.map(({ cause }) => cause?.reason)).toEqual(
    own.map(() => expect.stringMatching(/^Lowered: frames took \d+/)),
  );
  expect(settingsMenu(quality).inForce).toEqual({
    levels: { lowest: 0, highest: 0 },
    percentage: 50,
    megapixels: 0.9,
    resolution: 19,
    summary: 'Low, 19% resolution',
  });
});

test('resolution alone answers a GPU that is a little behind, and levels alone a CPU', () => {
  const gpu = startGame();
  gpu.auto();
  gpu.play(5, () => 20 * gpu.pixels());
  expect([gpu.value('r.ScreenPercentage'), gpu.valuesOf('r.Shadows')]).toEqual([70, [2]]);

  const cpu = startGame();
  cpu.auto();
  cpu.play(5, cpu.light, () => 9 * cpu.value('r.Shadows'));
  expect([cpu.valuesOf('r.ScreenPercentage'), cpu.value('r.Shadows')]).toEqual([[100], 1]);
  expect(settingsMenu(cpu.quality).inForce.summary).toBe('Medium to High, 100% resolution');
});

test.each([
  [60, 144],
  [30, 60],
  [30, 120],
])('a game that holds itself to %i fps at %i Hz is lowered only while it is slow', (fps, hertz) => {
  const { auto, playSparingly, pixels, light, value } = startGame();
  auto({ bounds: { 'r.QualityTier': false, 'sg.ShadowQuality': false, 'sg.EffectsQuality': false } });
  playSparingly(30, 1000 / fps, hertz, light);
  expect(value('r.ScreenPercentage')).toBe(100);
  playSparingly(30, 1000 / fps, hertz, () => (1800 / fps) * pixels());
  expect(value('r.ScreenPercentage')).toBeLessThan(75);
  playSparingly(600, 1000 / fps, hertz, light);
  expect(value('r.ScreenPercentage')).toBe(100);
});

test('a game that draws now and then is neither lowered nor raised', () => {
  const { auto, playSparingly, changes } = startGame();
  auto();
  playSparingly(900, 250, 60, () => 40);
  expect(changes).toEqual([]);
});

test('it climbs above the config, but keeps the texture limit of a phone that is short of memory', () => {
  const { auto, play, light, value } = startGame({ device: { renderer: 'Nameless', handheld: true, deviceMemory: 2 } });
  auto();
  play(400, light);
  const names = ['r.QualityTier', 'r.MaxMegapixels', 'r.Shadows', 'r.MaxAnisotropy', 'r.MaxTextureSize'];
  expect(names.map(value)).toEqual(['low', 2.1, 3, 16, 1024]);
});

test('it takes back what bought nothing, with the reason, and leaves no entry', () => {
  const { auto, play, entries, changes, valuesOf } = startGame();
  const { status } = auto();
  play(10, () => 30);
  expect([valuesOf('r.Shadows'), entries(), status().targetFps]).toEqual([[2, 0], [], 30]);
  expect(changes.findLast(({ name }) => name === 'sg.ShadowQuality')!.cause!.reason).toMatch('the display offers');
  play(5, () => 5);
  expect(status().targetFps).toBe(60);
});

test('it does not blame the display once less work has been seen to help', () => {
  const { auto, play, pixels, value } = startGame();
  const { status } = auto({
    bounds: { 'r.QualityTier': false, 'sg.ShadowQuality': false, 'sg.EffectsQuality': false },
  });
  // The CPU's time falls with the resolution, until the game passes for idle.
  play(
    8,
    () => 15 + 5 * pixels(),
    () => 1 + pixels(),
    0.1,
  );
  expect(status().targetFps).toBe(60);
  expect(value('r.ScreenPercentage')).toBeLessThan(70);
});

test('it waits longer after each retry that fails', () => {
  const { auto, play, pixels } = startGame();
  const times: number[] = [];
  auto().subscribe(({ reason }) => reason.startsWith('Took a climb back') && times.push(performance.now()));
  play(1200, () => 25 * pixels());
  const [first, second, third] = times.slice(-3);
  expect(times.length).toBeLessThan(6);
  expect(third! - second!).toBeGreaterThan(3 * (second! - first!));
});

test('a choice that does not bear on the load disturbs nothing', () => {
  const run = (volume: () => number) => {
    const { auto, play, pixels, quality } = startGame();
    const log: string[] = [];
    auto().subscribe(({ reason }) => log.push(`${performance.now()} ${reason}`));
    for (let turn = 0; turn < 40; turn++) {
      if (volume() < 1) quality.player.set('s.Volume', volume());
      play(2, () => 25 * pixels());
    }
    return log;
  };
  expect(run(() => (performance.now() % 97) / 100)).toEqual(run(() => 1));
});

test.each<[string, (game: ReturnType<typeof startGame>) => void]>([
  ['a new state', ({ quality }) => quality.setState('Shop')],
  ['a pause', ({ quality }) => findAuto(quality.runtime)!.pause()()],
])('levels that are nearly due climb under cover of %s', (_, interrupt) => {
  const game = startGame();
  game.auto();
  game.play(10, game.light);
  expect(game.value('r.Shadows')).toBe(2);
  interrupt(game);
  game.play(0.1, game.light);
  expect(game.value('r.Shadows')).toBe(3);
});

test('its steps are relative to the config, and a variant that lowers a group gets its way', () => {
  const { auto, play, quality, value, light } = startGame({
    config:
      '[Desktop+Boss DeviceProfile]\n+CVars=sg.ShadowQuality=1\n[Desktop+Shop DeviceProfile]\n+CVars=sg.ShadowQuality=3',
  });
  const shadowsIn = (state?: string) => (quality.setState(state), play(0.1, light), value('r.Shadows'));
  const { stop, start } = auto();
  play(3, light, () => 9 * value('r.Shadows'));
  expect([undefined, 'Boss', 'Shop', undefined].map(shadowsIn)).toEqual([1, 0, 2, 1]);
  stop();
  start();
  play(20, light);
  expect([undefined, 'Boss', undefined].map(shadowsIn)).toEqual([3, 1, 3]);
});

test('it scales from a pixel ratio of the game’s own', () => {
  const { auto, play, quality, valuesOf } = startGame({
    device: { display: { width: 9000, height: 6000, pixelRatio: 3 } },
  });
  const width = () => quality.sceneSize({ clientWidth: 3000, clientHeight: 2000 }, 1).width;
  auto({ bounds: { 'r.ScreenPercentage': false } });
  play(6, () => 3e-6 * width() ** 2);
  expect(width()).toBeGreaterThan(2000);
  expect(width()).toBeLessThan(2357);
  expect(valuesOf('r.Shadows')).toEqual([2]);
});

describe('with prices', () => {
  const priced = (name: string, step: number) => ({
    name,
    levels: [0, 1, 2, 3].map((level) => ({ level, time: { value: 22 + step * (level - 2), noise: 0.05 } })),
  });
  const only = { 'r.ScreenPercentage': false, 'r.QualityTier': false } as const;

  test.each([
    ['leaves alone a group that is free', 0, 8, [2]],
    ['ignores a list that vsync has flattened', 0, 0, [2, 1]],
  ])('it %s', (_, shadows, effects, seen) => {
    const { auto, play, value, valuesOf } = startGame();
    const cost = () => 2 + 10 * value('r.Effects');
    auto({
      prices: { groups: [priced('sg.ShadowQuality', shadows), priced('sg.EffectsQuality', effects)] },
      gpu: cost,
      bounds: only,
    });
    play(5, cost);
    expect([valuesOf('r.Shadows'), value('r.Effects')]).toEqual([seen, 1]);
  });

  test('it raises the cheap group, where there is no room for the dear one', () => {
    const { auto, play, value } = startGame();
    const cost = () => 8 * value('r.Shadows') - 3 + 0.1 * value('r.Effects');
    auto({ gpu: cost }).usePrices({ groups: [priced('sg.ShadowQuality', 8), priced('sg.EffectsQuality', 0.1)] });
    play(20, cost);
    expect(['r.Shadows', 'r.Effects'].map(value)).toEqual([2, 3]);
  });
});

test('it says so while no frames are reported', () => {
  const { auto, play, light } = startGame();
  const { status } = auto();
  expect(status().reason).toMatch('no frames');
  play(0.1, light);
  expect(status().reason).toBe('It has had no cause to move anything.');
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
  expect(Math.min(...(valuesOf('r.MaxMegapixels') as number[]).filter(Boolean))).toBe(2.1);
  expect(['r.MaxTextureSize', 'r.Shadows', 'r.Effects'].map(valuesOf)).toEqual([[0, 2048], [2, 1], [2]]);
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
  play(400, light);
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
  play(20, () => 30);
  expect([first.status().targetFps, valuesOf('r.Shadows')]).toEqual([30, [2, 3]]);
  const second = auto({ targetFps: 20 });
  expect([first.status().running, second.status().targetFps]).toEqual([false, 20]);
});

test('a listener of its status that throws is reported, and stops no other', () => {
  const error = vi.fn();
  const auto = startGame({ logger: { info() {}, warn() {}, error } }).auto();
  const heard: boolean[] = [];
  auto.subscribe(() => {
    throw new Error('Broken');
  });
  auto.subscribe(({ running }) => heard.push(running));
  auto.pause()();
  expect(heard).toEqual([false, true]);
  expect(error).toHaveBeenCalledTimes(2);
});

test('the console uses the game’s governor, or starts one, and takes back its own tier pick', async () => {
  const { quality, play, light, type } = startGame();
  const run = (...args: string[]) => {
    const answer = scalabilityAuto.run(args, { game: () => quality.runtime });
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
  await expect(run('of')).rejects.toThrow('takes on, off or status');
});
