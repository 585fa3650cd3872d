import { cvar } from 'cvarcade';
import { deviceReport } from 'cvarcade/menu';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readReport } from '../../../core/devtools/emulation/read-report.ts';
import { emulationOf } from '../../../core/devtools/emulation/emulation.ts';
import { LEVELS } from '../../support/config.ts';
import { memoryStore, startGame } from '../../support/game.ts';
import { addGame, openConsole } from '../overlay/open-console.ts';

const config = `${LEVELS}[Web+Boss DeviceProfile]\n+CVars=r.Bloom=0`;
const emulate = ({ runtime }, target: string) =>
  runtime.send({ type: 'emulate', emulation: emulationOf(target, runtime.config(), runtime.id) });

describe("the game's own entries", () => {
  it.each(['unset all', 'tier reset', 'unset r.QualityTier'])('come back from a tried tier with "%s"', async (undo) => {
    const { quality, value } = addGame();
    const { run } = openConsole();
    quality.cvar('r.Shadow.Size').set(100);
    await run('tier low | tier medium');
    expect(value('r.Shadow.Size')).toBe(1024);
    await run(undo);
    expect(value('r.Shadow.Size')).toBe(100);
  });

  it('stand if they are made again during the trial', async () => {
    const { quality, value, type } = startGame();
    quality.cvar('r.Shadow.Size').set(100);
    await type({ 'r.QualityTier': 'low' });
    quality.cvar('r.Shadow.Size').set(100);
    expect(value('r.Shadow.Size')).toBe(100);
  });

  it('outlast a pick in the menu of an emulated device, and a tool forgetting the saved pick', async () => {
    const { quality, value } = startGame({ store: memoryStore('{"version":1,"values":{"r.QualityTier":"medium"}}') });
    quality.cvar('r.Shadow.Size').set(100);
    await emulate(quality, 'Desktop_Epic');
    quality.setTier('low');
    expect(value('r.Shadow.Size')).toBe(256);
    quality.emulate();
    await quality.runtime.send({ type: 'unset', layer: 'player' });
    expect(['r.QualityTier', 'r.Shadow.Size'].map(value)).toEqual(['high', 100]);
  });
});

it('undoes every kind of experiment with "unset all"', async () => {
  const { quality } = addGame({ config });
  const { run } = openConsole();
  const before = quality.runtime.snapshot().cvars;
  await run('state Boss | dp.Override LowPhone | r.DetailMode 1');
  expect(await run('unset all')).toContain('Unset r.DetailMode, the emulation of LowPhone, the forced state.');
  expect(quality.runtime.snapshot().cvars).toEqual(before);
});

describe('saved choices', () => {
  const late = { cvars: { 'r.Fx': cvar.int(0) }, config: '[Fx@0]\nr.Fx=0\n[Fx@2]\nr.Fx=2\n[Fx@3]\nr.Fx=3' };

  it.each([
    ['a pick', (quality) => quality.setTier('low'), 0],
    ['a reset', (quality) => quality.player.reset(), 2],
  ])('are cleared by %s, even of a later group or from another game on the store', (_, clear, level) => {
    const store = memoryStore();
    const [one, other] = [startGame({ store }), startGame({ store })];
    other.quality.extend(late);
    other.quality.player.set('sg.Fx', 3);
    clear(one.quality);
    one.quality.extend(late);
    expect([one.value('r.Fx'), other.value('r.Fx')]).toEqual([level, level]);
    expect(store.values()).not.toHaveProperty(['sg.Fx']);
  });

  it('that a tool forgot can be recalled, but never over a newer choice', async () => {
    const store = memoryStore('{"version":1,"values":{"r.Bloom":false,"sg.Water":1,"sg.ShadowQuality":0}}');
    const { quality } = startGame({ store });
    await quality.runtime.send({ type: 'unset', layer: 'player' });
    expect(store.values()).toEqual({});
    quality.player.set('sg.ShadowQuality', 1);
    await quality.runtime.send({ type: 'recall' });
    expect(store.values()).toEqual({ 'r.Bloom': false, 'sg.Water': 1, 'sg.ShadowQuality': 1 });
  });
});

describe('a device report', () => {
  async function seenOnAPhone() {
    const userAgent = 'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36';
    const phone = startGame({ config, device: { renderer: 'Adreno (TM) 618', handheld: true, userAgent } });
    phone.quality.setState('Boss');
    phone.quality.cvar('r.Shadow.Size').set(100);
    await phone.type({ 'r.MaxDPR': 1.25 });
    return phone.quality;
  }

  it("reproduces the state and what was tuned, and gives the developer's own back", async () => {
    const phone = await seenOnAPhone();
    const { quality, value } = startGame({ config });
    quality.cvar('r.DetailMode').set(0);
    await emulate(quality, deviceReport(phone));
    expect(quality.runtime.snapshot().cvars).toEqual(phone.runtime.snapshot().cvars);
    quality.cvar('r.MaxAnisotropy').set(3);
    expect(value('r.MaxAnisotropy')).toBe(3);
    quality.emulate();
    const names = ['r.DetailMode', 'r.MaxAnisotropy', 'r.Shadow.Size', 'r.MaxDPR', 'r.Bloom'];
    expect(names.map(value)).toEqual([0, 3, 2048, 0, true]);
  });

  it('sets no cheat', async () => {
    const { quality, value } = startGame();
    await emulate(quality, '{"version":1,"game":"test","device":{},"code":{"g.God":true}}');
    expect(value('g.God')).toBe(false);
  });

  it('has the tiers and the latest frames', () => {
    const { quality, frame } = startGame({ url: '?tier=low' });
    const clock = vi.spyOn(performance, 'now');
    onTestFinished(() => clock.mockRestore());
    for (let count = 1; count <= 300; count++) {
      clock.mockReturnValue(count * 20 + (count > 290 ? 80 : 0));
      frame();
    }
    expect(JSON.parse(deviceReport(quality))).toMatchObject({
      tier: 'low',
      detectedTier: 'high',
      frames: { count: 255, medianMs: 20, p95Ms: 20, worstMs: 100 },
    });
  });

  it.each([
    ['cut at the margin', (text, width) => text.replace(new RegExp(`.{${width}}`, 'g'), '$&\r\n')],
    ['wrapped at spaces', (text, width) => text.replace(new RegExp(`(.{1,${width}}|\\S+)( |$)`, 'g'), '$1\n')],
    ['quoted in a reply', (text, width) => text.replace(new RegExp(`.{1,${width}}`, 'g'), '> $&\n')],
    ['given curly quotes', (text) => text.replace(/"([^"]*)"/g, '“$1”')],
  ])('opens whole once mail has %s', async (_, mail) => {
    const report = deviceReport(await seenOnAPhone());
    for (let width = 60; width <= 80; width++) {
      expect(readReport(mail(`My report: ${report}`, width), 'test')).toEqual(readReport(report, 'test'));
    }
  });
});

it('explains an emulated profile by the profile', async () => {
  const { quality } = startGame();
  for (const tier of ['Low', 'Medium', 'High', 'Epic']) {
    await emulate(quality, `Desktop_${tier}`);
    expect(quality.tier().reason).toContain(`The profile Desktop_${tier}`);
  }
});

describe('a variant that is emulated', () => {
  const variants = `${config}\n[Mobile_Low_Battery DeviceProfile]\n+CVars=t.MaxFPS=24\n[Desktop_High_4K DeviceProfile]`;

  it.each([
    ['mobile_low_battery', 'low', 'Web > Mobile > Mobile_Low > Mobile_Low_Battery'],
    ['Mobile_Medium+Boss', 'medium', 'Web > Mobile > Mobile_Medium > Web+Boss'],
    ['Desktop_High_4K_Docked+Boss', 'high', 'Web > Desktop > Desktop_High > Desktop_High_4K > Web+Boss'],
  ])('is its profile in that situation: %s', async (target, tier, chain) => {
    const { quality } = startGame({ config: variants, device: { renderer: 'RTX 4090' } });
    await emulate(quality, target);
    expect([quality.tier().tier, quality.runtime.snapshot().selection.chain.join(' > ')]).toEqual([tier, chain]);
  });

  it("brings its facts to any device, beneath what is forced, and a 4K display's pixels", async () => {
    const { quality, value } = startGame({ config: variants });
    quality.emulate({ profile: 'Mobile_Low_Battery', device: { power: 'docked' } });
    expect(value('t.MaxFPS')).toBe(24);
    await quality.runtime.send({ type: 'force', forced: { power: 'docked' } });
    expect(value('t.MaxFPS')).not.toBe(24);
    await emulate(quality, 'Desktop_High_4K');
    expect(quality.sceneSize({ clientWidth: 160, clientHeight: 90 }).displayWidth).toBe(3840);
  });
});

it('fails a request that is open when the game is disposed of, and each one after', async () => {
  const { quality, type } = startGame();
  quality.beginFrame();
  const open = type({ 'r.DetailMode': 0 });
  quality.dispose();
  const failure = { ok: false, error: 'The game has been disposed of.' };
  expect([await open, await type({ 'r.DetailMode': 1 })]).toEqual([failure, failure]);
});
