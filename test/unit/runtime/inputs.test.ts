import { cvar } from 'cvarcade';
import { describe, expect, it, vi } from 'vitest';
import { LEVELS } from '../../support/config.ts';
import { startGame } from '../../support/game.ts';

describe('a link', () => {
  const url =
    'https://example.com/?utm=a%20b&TIER=Low;sg.ShadowQuality=high&r.bloom=off&r.DetailMode=1&g.God=1&g.Title=x&quit=1#r.Bloom=1';
  const names = ['r.QualityTier', 'sg.ShadowQuality', 'r.Bloom', 'r.DetailMode', 'g.God', 'g.Title'];

  it('reaches the tier, groups and player cvars, and runs no command', () => {
    const run = vi.fn();
    expect(names.map(startGame({ url, commands: { quit: { run } } }).value)).toEqual([
      'low',
      2,
      false,
      0,
      false,
      'Arcade',
    ]);
    expect(run).not.toHaveBeenCalled();
  });

  it('reaches all but read-only cvars in development', () => {
    expect(names.map(startGame({ url, development: true }).value)).toEqual(['low', 2, false, 1, true, 'Arcade']);
  });
});

it("lets only the game's own code write a cheat, outside development", async () => {
  const { quality, type, value } = startGame();
  expect(await type({ 'g.God': true })).toMatchObject({ ok: false, error: expect.stringContaining('cheat') });
  quality.cvar('g.God').set(true);
  expect(await quality.runtime.send({ type: 'unset', layer: 'code', name: 'g.God' })).toMatchObject({ ok: false });
  await quality.runtime.send({ type: 'unset', layer: 'code' });
  await quality.runtime.send({ type: 'emulate', emulation: { name: 'report', player: { 'g.God': false } } });
  expect(value('g.God')).toBe(true);
});

it('puts the settings option above the project sections and beneath profiles', () => {
  const config = '[SystemSettings]\nr.DetailMode=0\n[Web DeviceProfile]\n+CVars=r.Bloom=1';
  const { value } = startGame({ config, settings: { 'r.DetailMode': 1, 'r.Bloom': false } });
  expect(['r.DetailMode', 'r.Bloom'].map(value)).toEqual([1, true]);
});

describe('a config', () => {
  it('with a faulty line or a cycle is reported, and the game goes on', () => {
    const { value, logged } = startGame({
      config: '[SystemSettings]\nr.DetailMode=9\nr.Bloom=0\n[Web DeviceProfile]\nBaseProfileName=Desktop',
    });
    expect(['r.DetailMode', 'r.Bloom'].map(value)).toEqual([2, false]);
    expect(logged.slice(0, 2)).toEqual([expect.stringContaining('config.ini:2'), expect.stringContaining('cycle')]);
  });

  it('can be swapped, keeping overrides, but not for a broken one', async () => {
    const { quality, value, type } = startGame();
    await type({ 'sg.ShadowQuality': 1 });
    expect(quality.setConfig(LEVELS.replace('1024', '999'))).toEqual([]);
    expect(quality.setConfig(LEVELS.replace('1024', 'big'))).toMatchObject([{ line: 11 }]);
    expect(value('r.Shadow.Size')).toBe(999);
  });
});

it("follows the game's state and facts, unless the tools force others", async () => {
  const { quality, frame } = startGame({
    config: ['Web+Boss', 'Web+Menu', 'Web_Battery'].map((name) => `[${name} DeviceProfile]`).join('\n'),
  });
  const variants = () => (frame(), quality.runtime.snapshot().selection.variants);
  quality.setState('Boss');
  quality.setDevice({ power: 'battery' });
  expect(variants()).toEqual(['Web_Battery', 'Web+Boss']);
  await quality.runtime.send({ type: 'force', forced: { state: 'Menu', power: 'docked' } });
  expect(variants()).toEqual(['Web+Menu']);
  await quality.runtime.send({ type: 'force', forced: {} });
  quality.setDevice({ power: undefined });
  expect(variants()).toEqual(['Web+Boss']);
});

it("takes an adapter's cvars and levels, beneath the project's, and gives them back", () => {
  const { quality, frame } = startGame({ config: '[Fog@0]\nr.Haze=5', url: '?sg.Fog=0' });
  quality.beginFrame();
  const added = quality.extend({
    cvars: { 'r.Fog': cvar.int(0), 'r.Haze': cvar.int(0) },
    config: '[Fog@0]\nr.Fog=1\nr.Haze=1\n[Fog@1]\nr.Fog=2',
  });
  expect([added.cvar('r.Fog').value, added.cvar('r.Haze').value]).toEqual([1, 5]);
  added.dispose();
  frame();
  expect(quality.runtime.setup().cvars).not.toHaveProperty(['r.Fog']);
});

it("runs the game's commands, and turns a failure into a reply", async () => {
  const commands = {
    Spawn: { run: async (kind, count) => `${count} ${kind}` },
    fail: { run: () => expect.unreachable('no room') },
  };
  const { quality } = startGame({ commands });
  const run = (name: string, ...args: string[]) => quality.runtime.send({ type: 'run', name, args });
  expect(await run('spawn', 'orcs', '3')).toMatchObject({ ok: true, output: '3 orcs' });
  expect(await run('fail')).toMatchObject({ ok: false, error: expect.stringContaining('no room') });
  expect(await run('spwan')).toMatchObject({ ok: false, error: expect.stringContaining('Did you mean Spawn') });
  expect(() => quality.command('r.bloom', commands.fail)).toThrow('is in use');
});
