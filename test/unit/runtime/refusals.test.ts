import { cvar } from 'cvarcade';
import { expect, it } from 'vitest';
import { LEVELS } from '../../support/config.ts';
import { memoryStore, startGame } from '../../support/game.ts';
import { addGame, openConsole } from '../overlay/open-console.ts';

const cvars = { 'r.ScreenPercentage': cvar.float(100, { min: 50, max: 100 }) };

it.each([
  ['sg.ShadowQuality', 7],
  ['sg.ShadowQuality', 2048],
  ['sg.ResolutionQuality', 5],
  ['sg.ResolutionQuality', 400],
  ['sg.ResolutionQuality', 25],
  ['t.MaxFPS', 'on'],
  ['r.MaxTextureSize', 'true'],
])('refuses %s %s from the console, the code, a link and the settings option', async (name, wrong) => {
  const usual = startGame({ cvars }).value(name);
  const { quality, value, type } = startGame({ cvars, development: true, url: `?${name}=${wrong}` });
  expect(await type({ [name]: wrong })).toMatchObject({ error: expect.stringContaining(`${name} takes`) });
  expect(() => quality.cvar(name).set(wrong)).toThrow(`${name} takes`);
  expect([value(name), startGame({ cvars, settings: { [name]: wrong } }).value(name)]).toEqual([usual, usual]);
});

it('takes a level above the highest from an ini file or a save, and any level that has a section', async () => {
  const config = `${LEVELS}[ShadowQuality@7]\nr.Shadow.Size=7`;
  const store = memoryStore('{"version":1,"values":{"sg.ShadowQuality":9}}');
  expect(startGame({ config: `${LEVELS}[SystemSettings]\nsg.ShadowQuality=9` }).value('r.Shadow.Size')).toBe(8192);
  expect(startGame({ store }).value('r.Shadow.Size')).toBe(8192);
  expect(await startGame({ config }).type({ 'sg.ShadowQuality': 7, 't.MaxFPS': 'off' })).toMatchObject({ ok: true });
});

it.each(['scalability low high', 'tier low high', 'why r.Bloom r.Filter', 'DumpCVars r t', 'dp.Override.Restore now'])(
  'refuses the spare word in "%s"',
  async (line) => {
    addGame();
    expect(await openConsole().run(line)).toMatch(/^\[error\] Usage: /);
  },
);

it('refuses a built-in cvar of another type', () => {
  const other = { 't.MaxFPS': cvar.string('fast') };
  expect(() => startGame({ cvars: other })).toThrow('t.MaxFPS is built in as float');
  expect(() => startGame().quality.extend({ cvars: other })).toThrow('t.MaxFPS is built in as float');
  expect(() => startGame({ cvars: { 'r.QualityTier': cvar.enum('a', { values: ['a'] }) } })).toThrow('low, medium');
});

it('takes an assignment to a value as a set', () => {
  const { quality, frame } = startGame();
  const handle = quality.cvar('r.DetailMode');
  expect(() => Object.assign(handle, { value: 9 })).toThrow('up to 2');
  Object.assign(handle, { value: 1 });
  frame();
  expect([handle.value, handle.stack()[0]]).toMatchObject([1, { value: 1, layer: 'code' }]);
});

it('refuses a canvas that has no size in CSS', () => {
  expect(() => startGame().quality.sceneSize({ width: 300, height: 150 })).toThrow('OffscreenCanvas');
});

it('says that a resolution changes nothing until the game follows it', async () => {
  const { quality } = addGame();
  const { run } = openConsole();
  expect(await run('sg.ResolutionQuality 50')).toContain('[warning] r.ScreenPercentage changes nothing');
  quality.sceneSize({ clientWidth: 100, clientHeight: 100 });
  quality.cvar('t.MaxFPS');
  expect(await run('r.ScreenPercentage 60 | t.MaxFPS 30')).not.toContain('warning');
});
