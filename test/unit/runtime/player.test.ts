import { readFileSync } from 'node:fs';
import { cvar } from 'cvarcade';
import { deviceReport, settingsMenu } from 'cvarcade/menu';
import { describe, expect, it } from 'vitest';
import { emulationOf } from '../../../core/devtools/emulation/emulation.ts';
import { LEVELS } from '../../support/config.ts';
import { memoryStore, startGame } from '../../support/game.ts';

describe('setTier', () => {
  it('saves the pick, clears the groups, keeps other choices and logs one entry', () => {
    const store = memoryStore();
    const { quality, frame, logged } = startGame({ store });
    quality.player.set('sg.ShadowQuality', 'Cine');
    quality.player.set('r.Bloom', false);
    quality.setTier('low');
    frame();
    expect(store.values()).toEqual({ 'r.QualityTier': 'low', 'r.Bloom': false });
    expect(quality.tier()).toMatchObject({
      tier: 'low',
      own: 'high',
      confidence: 'known',
      defaults: { 'r.MaxDPR': 1.5 },
    });
    expect(logged).toEqual([
      expect.stringMatching(/^\[quality\] Tier high/),
      expect.stringMatching(/^\[quality\] Tier low.*GTX 1060/),
    ]);
  });

  it('drops earlier code entries that scale, but not sticky, later or unrelated ones', () => {
    const { quality, value } = startGame();
    quality.cvar('r.DetailMode').set(1);
    quality.cvar('r.MaxDPR').set(3);
    quality.cvar('r.Shadow.Size').set(64, { sticky: true });
    quality.cvar('r.MaxAnisotropy').set(2);
    quality.cvar('r.Bloom').set(false);
    quality.setTier('low');
    quality.cvar('r.MaxAnisotropy').set(2);
    expect(['r.DetailMode', 'r.MaxDPR', 'r.Shadow.Size', 'r.MaxAnisotropy', 'r.Bloom'].map(value)).toEqual([
      0,
      1.5,
      64,
      2,
      false,
    ]);
  });

  it('keeps code entries when the tier in force stays, and stops Auto even so', async () => {
    const { quality, value } = startGame();
    await quality.runtime.send({ type: 'write', layer: 'auto', values: { 'sg.ShadowQuality': 0 } });
    quality.cvar('r.DetailMode').set(1);
    quality.setTier('high');
    expect(['r.DetailMode', 'sg.ShadowQuality'].map(value)).toEqual([1, 2]);
  });
});

it('describes a menu: options, what is current, what is custom and what is locked', () => {
  const { quality, frame } = startGame({
    config: `${LEVELS}[Web DeviceProfile]\n+CVars=r.DetailMode=1`,
    url: '?r.Bloom=0',
  });
  expect(settingsMenu(quality).tier).toMatchObject({ current: 'high', own: 'high', chosen: undefined, custom: false });
  settingsMenu(quality).groups[1].choose(3);
  settingsMenu(quality).cvars[1].choose('nearest');
  frame();
  expect(settingsMenu(quality)).toMatchObject({
    tier: { custom: true },
    groups: [
      { name: 'sg.EffectsQuality', current: 2, pinned: [{ name: 'r.DetailMode', source: 'Web' }] },
      { current: 2, chosen: 3, options: ['Low', 'Medium', 'High', 'Cine'].map((label) => ({ label })) },
    ],
    cvars: [
      { name: 'r.Bloom', current: false, lockedBy: { layer: 'url' } },
      { name: 'r.Filter', current: 'nearest', needsRestart: true },
    ],
  });
  settingsMenu(quality).tier.choose('low');
  frame();
  expect(settingsMenu(quality).tier).toMatchObject({ current: 'low', chosen: 'low', custom: false });
});

describe("the menu's Reset all", () => {
  const values = { 'r.QualityTier': 'high', 'sg.ShadowQuality': 0, 'r.Bloom': false, 'sg.Water': 1 };
  const savedStore = () => memoryStore(JSON.stringify({ version: 1, values }));

  it('leaves the choices beneath a lock', () => {
    const store = savedStore();
    settingsMenu(startGame({ store, url: '?tier=low' }).quality).resetAll();
    expect(store.values()).toEqual({ 'r.QualityTier': 'high', 'sg.ShadowQuality': 0 });
  });

  it('can be undone once, even after a second press, but not over a newer choice', () => {
    const store = savedStore();
    const { quality } = startGame({ store });
    expect(settingsMenu(quality).undo).toBeUndefined();
    settingsMenu(quality).resetAll();
    settingsMenu(quality).resetAll();
    expect(store.values()).toEqual({});
    quality.player.set('sg.ShadowQuality', 1);
    settingsMenu(quality).undo!();
    expect(store.values()).toEqual({ ...values, 'sg.ShadowQuality': 1 });
    expect(settingsMenu(quality).undo).toBeUndefined();
  });
});

it.each([
  [{ clientWidth: 2000, clientHeight: 1500 }, 29],
  [{ clientWidth: 800, clientHeight: 600 }, 50],
])("gives the scene's true resolution under a limit that Auto has lowered, on %j", async (canvas, resolution) => {
  const { quality } = startGame({ settings: { 'r.MaxMegapixels': 3 } });
  const values = { 'r.ScreenPercentage': 50, 'r.MaxMegapixels': 1 };
  await quality.runtime.send({ type: 'write', layer: 'auto', values });
  expect(Math.round((100 * quality.sceneSize(canvas).width) / canvas.clientWidth)).toBe(resolution);
  expect(settingsMenu(quality).inForce).toMatchObject({ resolution, summary: `High, ${resolution}% resolution` });
});

it('says that a level or a tier needs a restart when a cvar that it sets does', () => {
  const config = '[TextureQuality@0]\nr.Filter=nearest\n[TextureQuality@2]\nr.Filter=linear\n';
  const { quality, frame } = startGame({ config });
  const needing = () => [settingsMenu(quality).tier.needsRestart, settingsMenu(quality).groups[0].needsRestart];
  frame();
  expect(needing()).toEqual([false, false]);
  quality.setTier('low');
  frame();
  expect(needing()).toEqual([true, true]);
});

it("lists a link's entries by their declared names, however it spells them", () => {
  const { quality } = startGame({ url: '?r.qualitytier=low&SG.shadowquality=1' });
  expect(quality.runtime.snapshot().overrides.map(({ name }) => name)).toEqual(['r.QualityTier', 'sg.ShadowQuality']);
});

describe('saving', () => {
  it('opens version 1', () => {
    const { value } = startGame({ store: memoryStore(readFileSync('test/fixtures/saved-settings-v1.json', 'utf8')) });
    expect(['r.QualityTier', 'sg.ShadowQuality', 'r.Bloom', 'r.Filter'].map(value)).toEqual([
      'low',
      2,
      false,
      'nearest',
    ]);
  });

  it('keeps nothing that the player did not choose', async () => {
    const store = memoryStore();
    const { quality, type } = startGame({ store, url: '?tier=low&r.Bloom=0' });
    await type({ 'sg.ShadowQuality': 0, 'r.QualityTier': 'epic' });
    quality.cvar('r.Bloom').set(true);
    expect(() => quality.player.set('r.DetailMode', 0)).toThrow('not a player setting');
    expect(store.text()).toBeUndefined();
  });

  it('leaves alone what this build does not know, through the saving of other choices', () => {
    const unknown = { 'sg.Water': 1, 'r.Future': { nested: true } };
    const store = memoryStore(JSON.stringify({ version: 1, note: 'kept', values: { ...unknown, 'R.BLOOM': false } }));
    const { quality } = startGame({ store });
    quality.player.unset('r.Bloom');
    expect(JSON.parse(store.text()!)).toEqual({ version: 1, note: 'kept', values: unknown });
  });

  it("does not erase another tab's choices", () => {
    const store = memoryStore();
    const [one, other] = [startGame({ store }), startGame({ store })];
    one.quality.player.set('r.Bloom', false);
    other.quality.player.set('sg.ShadowQuality', 0);
    expect(store.values()).toEqual({ 'r.Bloom': false, 'sg.ShadowQuality': 0 });
  });

  it('never overwrites a newer version', () => {
    const newer = '{"version":2,"choices":[]}';
    const store = memoryStore(newer);
    const { quality, value, logged } = startGame({ store });
    quality.player.set('r.Bloom', false);
    expect([value('r.Bloom'), store.text()]).toEqual([false, newer]);
    expect(logged.join()).toContain('newer version');
  });

  it.each(['{"vers', 'null', '[]', '{"version":1,"values":7}'])(
    'reports the corrupt text %s and starts afresh',
    (text) => {
      const store = memoryStore(text);
      const { quality, logged } = startGame({ store });
      quality.setTier('low');
      expect(logged[0]).toContain('corrupt');
      expect(store.values()).toEqual({ 'r.QualityTier': 'low' });
    },
  );

  it('ignores a saved value that a player could not have chosen', () => {
    const store = memoryStore('{"version":1,"values":{"g.God":true,"sg.ShadowQuality":"lots"}}');
    const { value, logged } = startGame({ store });
    expect(['g.God', 'sg.ShadowQuality'].map(value)).toEqual([false, 2]);
    expect(logged.filter((line) => line.includes('Ignoring a player entry'))).toHaveLength(2);
  });

  it('reports a full store, and saves the choice with the next one', () => {
    const store = memoryStore();
    const { setItem } = store;
    const { quality, value, logged } = startGame({ store });
    store.setItem = () => expect.unreachable('quota');
    quality.player.set('r.Bloom', false);
    expect([value('r.Bloom'), logged.at(-1)]).toEqual([false, expect.stringMatching(/could not be saved.*quota/)]);
    store.setItem = setItem;
    quality.setTier('low');
    expect(store.values()).toEqual({ 'r.Bloom': false, 'r.QualityTier': 'low' });
  });
});

describe('emulation', () => {
  const emulate = ({ runtime }, target: string) =>
    runtime.send({ type: 'emulate', emulation: emulationOf(target, runtime.config(), runtime.id) });
  const monitor = { clientWidth: 3840, clientHeight: 2160 };

  it('sets the saved choices aside, saves nothing, and goes back', async () => {
    const store = memoryStore('{"version":1,"values":{"r.QualityTier":"epic"}}');
    const { quality, value } = startGame({ store });
    await emulate(quality, 'mobile_low');
    quality.player.set('r.Bloom', false);
    expect(['r.QualityTier', 'r.Bloom'].map(value)).toEqual(['low', false]);
    quality.emulate();
    expect(['r.QualityTier', 'r.Bloom'].map(value)).toEqual(['epic', true]);
    expect(store.values()).toEqual({ 'r.QualityTier': 'epic' });
  });

  it("renders at the device's resolution on a 4K monitor, without the 4K variant", async () => {
    const device = { display: { width: 3840, height: 2160 } };
    const { quality } = startGame({ device, config: '[Web_4K DeviceProfile]' });
    await emulate(quality, 'HandheldConsoleDocked');
    expect(quality.sceneSize(monitor)).toEqual({ width: 1264, height: 711, displayWidth: 1920, displayHeight: 1080 });
    await emulate(quality, 'Mobile_Low');
    expect(quality.sceneSize(monitor)).toMatchObject({ width: 942, height: 530 });
    expect(quality.runtime.snapshot().selection.variants).toEqual([]);
  });

  it("reproduces a player's settings from their report", async () => {
    const phone = startGame({ device: { renderer: 'Mali-G78', handheld: true }, url: '?r.Bloom=0' });
    phone.quality.player.set('sg.ShadowQuality', 0);
    phone.frame();
    const { quality } = startGame({ url: '?tier=epic' });
    await emulate(quality, `\`\`\`json\n${deviceReport(phone.quality)}\n\`\`\``);
    expect(quality.runtime.snapshot().cvars).toEqual(phone.quality.runtime.snapshot().cvars);
  });

  it('opens a version 1 report', async () => {
    const { quality, value } = startGame();
    await emulate(quality, readFileSync('test/fixtures/device-report-v1.json', 'utf8'));
    expect(quality.tier().profile).toBe('Mobile_Medium');
    expect(['sg.ShadowQuality', 'r.ScreenPercentage', 'r.Bloom'].map(value)).toEqual([0, 80, false]);
  });

  it.each([
    ['Mobile_Lwo', /Did you mean Mobile_Low/],
    ['Zzz', /The devices are LowPhone, Flagship.* and the profiles .*Mobile_Low/],
    ['{"version":1,', /not valid JSON/],
    ['{"version":2}', /newer/],
    ['{"version":1,"game":"other","device":{}}', /another game/],
    ['{"version":1,"game":"test","device":{"renderer":5}}', /faulty "renderer"/],
  ])('refuses %s', (target, cause) => {
    expect(() => emulate(startGame().quality, target)).toThrow(cause);
  });
});

it('never writes to a store that answers with a promise, since it cannot know what is there', () => {
  const store = memoryStore('{"version":1,"values":{"r.Bloom":false}}');
  const { quality, logged } = startGame({ store: { ...store, getItem: async (key: string) => store.getItem(key) } });
  quality.setTier('low');
  expect(store.values()).toEqual({ 'r.Bloom': false });
  expect(logged).toContainEqual(expect.stringContaining('The store must return text.'));
});

it('offers in the menu only what the player could choose', () => {
  const cvars = { 'g.Fly': cvar.bool(false, { player: true, cheat: true }) };
  expect(settingsMenu(startGame({ cvars }).quality).cvars).toEqual([]);
  expect(settingsMenu(startGame({ cvars, development: true }).quality).cvars).toHaveLength(1);
});

it('keeps a built-in cvar within the range that the game has declared it with', () => {
  const { quality, value } = startGame({ cvars: { 'r.MaxAnisotropy': cvar.int(4, { min: 1, max: 4, player: true }) } });
  expect(value('r.MaxAnisotropy')).toBe(4);
  quality.setTier('low');
  expect(value('r.MaxAnisotropy')).toBe(1);
});
