import { cvar } from 'cvarcade';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { readMessage, type Action, type Update } from '../../../core/devtools/protocol/messages.ts';
import { applyUpdate, type GameState } from '../../../extension/panel/model/game.ts';
import { createAllowance } from '../../../core/devtools/protocol/allowance.ts';
import { createGameFeed, type GameFeed } from '../../../overlay/agent/game-feed.ts';
import { createHistory } from '../../../overlay/agent/marks.ts';
import { LEVELS } from '../../support/config.ts';
import { memoryStore, startGame } from '../../support/game.ts';

beforeEach(() => {
  vi.stubGlobal('location', { href: 'http://localhost/' });
  vi.stubGlobal('sessionStorage', memoryStore());
});

const overTheWire = (data: unknown) => JSON.parse(JSON.stringify(data));

function follow(feed: GameFeed, state?: GameState) {
  const update = feed.nextUpdate();
  return update ? applyUpdate(state, readMessage(JSON.stringify({ ...update, game: 0 })) as Update) : state!;
}

test("after any actions and any config, the updates add up to the game's own snapshot", () => {
  const write = fc.tuple(
    fc.constantFrom('sg.ShadowQuality', 'r.DetailMode', 'r.QualityTier'),
    fc.constantFrom(0, 1, 2, null),
  );
  const step = fc.oneof(
    write.map(([name, value]): Action => ({ type: 'write', layer: 'console', values: { [name]: value } })),
    fc
      .constantFrom('Mobile_Low', 'Desktop_Epic')
      .map((name): Action => ({ type: 'emulate', emulation: { name, profile: name } })),
    fc.constantFrom(LEVELS, `${LEVELS}\nr.Extra=1`, ''),
    fc.constant(null),
  );
  const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
    const { quality, frame } = startGame();
    const feed = createGameFeed(quality.runtime);
    let state = follow(feed);
    for (const one of steps) {
      if (one === null) feed.rewind();
      else if (typeof one === 'string') quality.setConfig(one);
      else feed.perform(one).catch(() => {});
      frame();
      state = follow(feed, state);
      const { cvars, ...overview } = overTheWire(quality.runtime.snapshot());
      expect(state).toMatchObject(overview);
      expect(new Set(state.cvars.values())).toEqual(new Set(cvars));
    }
    expect(feed.nextUpdate()).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('an update with a stack of the wrong shape is refused whole', () => {
  const update = overTheWire({ ...createGameFeed(startGame().quality.runtime).nextUpdate(), game: 0 });
  const take = (packed: unknown) =>
    applyUpdate(undefined, readMessage(JSON.stringify({ ...update, cvars: [packed] })) as Update);
  expect(take([0, true, [[true, 0, 0]]]).cvars.size).toBe(1);
  for (const packed of [null, ['a', 1, []], [0, {}, []], [0, 1, 'b'], [0, 1, [[{}, 0, 0]]], [0, 1, [[1, 0, {}]]]]) {
    expect(() => take(packed)).toThrow('Invalid type');
  }
  expect(() => take([0, 1, [[1, 999, 0]]])).toThrow(TypeError);
  expect(() => take([999, 1, []])).toThrow(RangeError);
});

test('facts that are forced within one frame all stand', () => {
  const { quality, frame } = startGame();
  const feed = createGameFeed(quality.runtime);
  void feed.perform({ type: 'forceOne', fact: 'state', value: 'Boss' });
  void feed.perform({ type: 'forceOne', fact: 'power', value: 'battery' });
  frame();
  expect(quality.runtime.snapshot().forced).toEqual({ state: 'Boss', power: 'battery' });
});

test('a kept value waits for a cvar that is declared late, and one that no longer fits takes no other with it', async () => {
  const late = { cvars: { 'r.Late': cvar.int(0) } };
  const first = startGame();
  first.quality.extend(late);
  await createGameFeed(first.quality.runtime).perform({ type: 'keep', keep: true });
  await first.type({ 'r.DetailMode': 2, 'r.Bloom': false, 'r.Late': 5 });

  const second = startGame({
    cvars: { 'r.DetailMode': cvar.int(0, { max: 1 }), 'r.Bloom': cvar.bool(true) },
    config: '',
  });
  createGameFeed(second.quality.runtime);
  expect([second.value('r.DetailMode'), second.value('r.Bloom')]).toEqual([0, false]);
  second.quality.extend(late);
  expect(second.value('r.Late')).toBe(5);
});

test('a cvar that moves every frame takes one mark, and each decision has its own', () => {
  const history = createHistory();
  const change = (name: string, to: number, layer: 'code' | 'auto') => [
    { name, from: to - 1, to, cause: { name, value: to, layer, source: layer } },
  ];
  for (let frame = 1; frame <= 10_000; frame++) {
    history.record(change('g.Clock', frame, 'code'), frame * 16);
    if (frame < 3) history.record(change('r.ScreenPercentage', frame, 'auto'), frame * 16);
  }
  expect(history.since(0).map(({ repeats, changes: [first] }) => [repeats, first!.from, first!.to])).toEqual([
    [10_000, 0, 10_000],
    [1, 0, 1],
    [1, 1, 2],
  ]);
});

test('a steady page is never refused, and one that floods is, until it has waited', () => {
  const judge = createAllowance();
  const refusals = (count: number, size: number, timeOf: (index: number) => number) =>
    Array.from({ length: count }, (_, index) => judge(size, timeOf(index))).filter(Boolean).length;
  expect(refusals(5000, 100_000, (index) => index * 50)).toBe(0);
  expect(refusals(5000, 10, () => 1e6)).toBeGreaterThanOrEqual(4000);
  expect(refusals(20, 2 ** 20, () => 2e6)).toBe(4);
  expect(refusals(1, 2 ** 24 + 1, () => 3e6)).toBe(1);
});

test('a mark names what set it off', () => {
  const config = `${LEVELS}[Web+Boss DeviceProfile]\n+CVars=r.Bloom=0\n[Web_Battery DeviceProfile]\n+CVars=t.MaxFPS=30`;
  const { quality, frame } = startGame({ config });
  const feed = createGameFeed(quality.runtime);
  const steps = {
    'State none → Boss': () => quality.setState('Boss'),
    'State Boss → Normal': () => quality.setState('Normal'),
    'Power none → battery': () => quality.setDevice({ power: 'battery' }),
    'Code set r.DetailMode': () => quality.cvar('r.DetailMode').set(1),
    'Console set r.QualityTier': () =>
      feed.perform({ type: 'write', layer: 'console', values: { 'r.QualityTier': 'low' } }),
    Reset: () => feed.perform({ type: 'reset' }),
    'Changed config.ini': () => quality.setConfig(config.replace('2048', '2000')),
    'Device real → Mobile_Low': () => quality.emulate({ profile: 'Mobile_Low' }),
  };
  for (const step of Object.values(steps)) {
    void step();
    frame();
  }
  expect(follow(feed).marks.map(({ trigger }) => trigger)).toEqual(Object.keys(steps));
});

test('what is forced stays apart from a kept device, and keeping ends when another page ends it', async () => {
  const first = createGameFeed(startGame().quality.runtime);
  await first.perform({ type: 'keep', keep: true });
  await first.perform({ type: 'emulate', emulation: { name: 'a device report', device: { power: 'battery' } } });
  await first.perform({ type: 'forceOne', fact: 'power', value: 'docked' });

  const second = createGameFeed(startGame().quality.runtime);
  await second.perform({ type: 'force', forced: {} });
  expect(follow(second).situation.device.power).toBe('battery');
  await second.perform({ type: 'keep', keep: false });
  await first.perform({ type: 'reset' });
  expect(follow(first).kept).toBe(false);
});

test("a kept report's console values end with its emulation, and the developer's own come back", async () => {
  const late = { cvars: { 'r.Late': cvar.int(0) } };
  const names = ['r.DetailMode', 'r.Shadow.Size', 'r.Bloom', 'r.Late'];
  const first = startGame();
  first.quality.extend(late);
  const feed = createGameFeed(first.quality.runtime);
  await feed.perform({ type: 'keep', keep: true });
  await first.type({ 'r.DetailMode': 1, 'r.Late': 1 });
  const reported = { 'r.Shadow.Size': 64, 'r.Late': 2 };
  await feed.perform({ type: 'emulate', emulation: { name: 'a device report', console: reported } });
  await first.type({ 'r.Bloom': false });

  const second = startGame();
  createGameFeed(second.quality.runtime);
  second.frame();
  second.quality.extend(late);
  expect(names.map(second.value)).toEqual([2, 64, false, 2]);
  second.quality.emulate();
  expect(names.map(second.value)).toEqual([1, 2048, false, 1]);
});

test('the steps of a measurement share one mark, and hide nothing else that happens meanwhile', () => {
  const { quality, frame } = startGame();
  const feed = createGameFeed(quality.runtime);
  for (const group of ['sg.ShadowQuality', 'sg.EffectsQuality']) {
    for (const level of [0, 1, 2, 1, null]) {
      void feed.perform({ type: 'write', layer: 'measure', values: { [group]: level } });
      frame();
      if (level === 0) quality.cvar('r.Bloom').set(false);
      frame();
    }
  }
  expect(follow(feed).marks.map(({ trigger }) => trigger)).toEqual(['Costs were measured', 'Code set r.Bloom']);
});
