import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findAuto, startAuto } from '../../../core/auto/index.ts';
import { publishGame } from '../../../core/kernel/runtime/registry.ts';
import { LEVELS } from '../../support/config.ts';
import { memoryStore } from '../../support/game.ts';
import { addGame, openConsole } from './open-console.ts';

const start = (more = '', options = {}) => ({
  ...addGame({ config: [{ name: 'DefaultScalability.ini', text: LEVELS + more }], ...options }),
  ...openConsole(),
});

describe('a cvar', () => {
  it('prints with its source, is set in any case and form, and is unset', async () => {
    const { run, value } = start();
    const initial = 'r.DetailMode = "2"      LastSetBy: Scalability (EffectsQuality@2, DefaultScalability.ini:6)';
    expect(await run('r.detailmode')).toBe(initial);
    await run('R.DETAILMODE=1.0f | r.bloom off');
    expect([value('r.DetailMode'), value('r.Bloom')]).toEqual([1, false]);
    expect(await run('unset r.DetailMode')).toBe(initial);
    expect(await run('unset r.DetailMode')).toMatch(/^\[warning\] The console has not set it/);
    expect(await run('unset all')).toMatch(/r.Bloom +"false" → "true"/);
  });

  it('warns that a cap holds nothing until the game asks about its frames', async () => {
    const { run, quality } = start();
    expect(await run('t.MaxFPS 30')).toMatch(/\[warning\] t.MaxFPS changes nothing: .* shouldRender/);
    quality.shouldRender(0);
    expect(await run('t.MaxFPS 20')).not.toContain('warning');
  });

  it('explains itself, and its whole stack', async () => {
    const { run } = start();
    expect(await run('r.DetailMode ?')).toContain('Takes a whole number from 0 up to 2; default "2".');
    await run('tier low | r.DetailMode 1');
    expect(await run('why r.DetailMode')).toMatch(
      /in force +"1" +Console\n +overridden +"0" +Scalability \(EffectsQuality@0, .*:2\)\n +because sg.EffectsQuality = "0".*\n +because r.QualityTier = "low" by Console\n +overridden +"2" +Default$/,
    );
    expect((await run('dumpcvars R.SHADOW')).split('\n').map((line) => line.split(' ')[0])).toEqual([
      'r.Shadow.Blobs',
      'r.Shadow.Size',
    ]);
  });

  it.each([
    ['r.DetialMode 1', 'Did you mean r.DetailMode?'],
    ['r.DetailMode 3', 'takes a whole number from 0 up to 2, not "3"'],
    ['r.DetailMode 1 2', 'not "1 2"'],
    ['r.DetailMode=', 'not ""'],
    ['r.ScreenPercentage 50,5', 'Write a decimal point'],
    ['r.DetailMode 1; r.Bloom 0', 'Separate commands with |'],
    ['g.Title x', 'is read-only'],
    ['g.God 1', 'is a cheat'],
    ['scalability 1.5', 'takes 0 to 4'],
    ['tier ultra', 'one of low, medium, high, epic'],
    ['state Boss', 'No profile has a +State variant'],
    ['dp.Override Mobile_Lwo', 'Did you mean Mobile_Low'],
    ['dp.Override {"version": 1,', 'Was all of it pasted?'],
    ['toggle r.DetailMode 0 9', 'not "9"'],
    ['stat fsp', 'There are fps'],
    ['bind Hyper help', 'Unknown key'],
    ['ConsoleKey e', 'needed for typing'],
    ['alias r.Bloom help', 'is in use'],
    ['constructor', 'Unknown cvar or command'],
  ])('refuses %j and changes nothing', async (line, message) => {
    const { run, quality } = start();
    const said = await run(line);
    expect(said).toMatch(/^\[error\]/);
    expect(said).toContain(message);
    expect(quality.runtime.snapshot().overrides).toEqual([]);
  });

  it('says when it needs a restart', async () => {
    expect(await start().run('r.Filter nearest')).toMatch(
      /^\[warning\] r.Filter = "linear" +Needs a restart to be "nearest"/,
    );
  });

  it('toggles through its own values or those given', async () => {
    const { run, value } = start();
    await run('toggle r.Bloom | toggle sg.ShadowQuality | toggle r.DetailMode 1 0 | toggle r.DetailMode 1 0');
    expect(['r.Bloom', 'sg.ShadowQuality', 'r.DetailMode'].map(value)).toEqual([false, 4, 0]);
  });
});

it('toggles a number that 0 and 1 do not both fit through a short range, and asks for the values of a long one', async () => {
  const cvars = {
    'x.Lod': { type: 'int', default: 2, min: 1, max: 3 },
    'x.Gamma': { type: 'float', default: 1, min: 0.5, max: 2 },
  };
  const { run, value } = start('', { cvars });
  for (const next of [3, 1, 2]) {
    await run('toggle x.Lod');
    expect(value('x.Lod')).toBe(next);
  }
  expect(await run('toggle x.Gamma')).toBe('[error] Give the values to step through: toggle x.Gamma a b');
});

it('runs no command that would have to ignore a word', async () => {
  const { run, preferences, quality } = start();
  await run('bind F1 help | alias a help');
  const before = structuredClone(preferences.current);
  const lines = `unbind all F1 | ConsoleKey F4 oops | unalias a b | clear x | help tier x | tier low x | scalability 1 x
    scalability auto on x | HudCorner top left x | stat fps x | game 1 x | state none x | dp.Override LowPhone x
    dp.Override.Restore x | ProfileScalability cancel x | why r.Bloom x | unset all x | unbind | toggle`;
  for (const line of lines.split(/[|\n]/)) expect(await run(line), line).toMatch(/^\[error\] /);
  expect(preferences.current).toEqual(before);
  expect([quality.runtime.snapshot().overrides, findAuto(quality.runtime)]).toEqual([[], undefined]);
  expect(await run('unbind F2 | unbind all')).toBe('F2 is not bound.\nUnbound F1.');
});

it('leaves Auto as the game had it after unset all, whichever way the console switched it', async () => {
  const { run, quality } = start();
  const isRunning = () => findAuto(quality.runtime)!.status().running;
  expect(await run('scalability auto | unset all')).toContain('Unset the start of Auto.');
  expect(isRunning()).toBe(false);

  startAuto(quality);
  for (const line of ['scalability auto on', 'scalability auto off | scalability auto on']) {
    expect(await run(`${line} | unset all`)).toContain('The console has set nothing.');
    expect(isRunning()).toBe(true);
  }
  expect(await run('scalability auto off | unset all')).toContain('Unset the stop of Auto.');
  expect(isRunning()).toBe(true);
});

describe('groups', () => {
  const HELD = '[Desktop DeviceProfile]\n+CVars=r.Shadow.Size=64\n';

  it('print what changed, and what holds each member that did not move', async () => {
    const { run } = start(HELD);
    const said = await run('sg.ShadowQuality low');
    expect(said).toMatch(/r.Shadow.Blobs +"false" → "true"/);
    expect(said).toContain('r.Shadow.Size stays "64", held by Profile (Desktop, DefaultScalability.ini:17)');
    await run('sg.ShadowQuality 1');
    expect(await run('sg.ShadowQuality 2')).toMatch(/r.Shadow.Blobs +stays "false" +Default/);
  });

  it('move together with scalability and tier, which save nothing', async () => {
    const store = memoryStore();
    const { run, value } = start(HELD, { store });
    expect(await run('scalability cine')).toContain('r.Shadow.Size stays "64"');
    expect(await run('tier low')).toContain('sg.EffectsQuality is "4", held by Console');
    await run('scalability reset');
    expect(value('r.DetailMode')).toBe(0);
    await run('tier reset');
    expect([value('r.DetailMode'), store.text()]).toEqual([2, undefined]);
  });
});

it('starts and stops Auto, and shows the progress of a price list until it is cancelled', async () => {
  const { run, progress, cancel, frame } = start();
  expect(await run('scalability auto status')).toBe('Auto has not been started.');
  expect(await run('scalability AUTO | scalability auto off')).toMatch(/\nAuto is not running/);
  const measuring = run('profilescalability ShadowQuality');
  await expect.poll(() => (frame(), [...progress.value.values()].join())).toContain('Measuring');
  cancel();
  expect(await measuring).toContain('Every value is as it was.');
  expect(progress.value.size).toBe(0);
});

it("forces a state or none, and gives the game's own back", async () => {
  const { run, value, quality } = start('[Web+Boss DeviceProfile]\n+CVars=r.DetailMode=0');
  expect(await run('state boss')).toMatch(/The state is Boss \(forced\).*\n.*r.DetailMode +"2" → "0"/);
  quality.setState('Boss');
  await run('state none');
  expect(value('r.DetailMode')).toBe(2);
  await run('state reset');
  expect(value('r.DetailMode')).toBe(0);
});

it('emulates a profile, a sample device or a report pasted by itself, and goes back', async () => {
  const { run, value } = start();
  expect(await run('dp.override mobile_low')).toContain('Emulating Mobile_Low: the low tier');
  expect(await run('dp.Override flagship')).toContain('Web > Mobile > Mobile_High');
  await run(readFileSync('test/fixtures/device-report-v1.json', 'utf8'));
  expect(value('r.ScreenPercentage')).toBe(80);
  expect(await run('dp.Override.Restore')).toContain('On the real device');
});

it("runs the game's commands in order, sync or async, and goes on after one that throws", async () => {
  const commands = {
    slow: { help: 'Waits', run: async (...args) => (await new Promise((done) => setTimeout(done, 5)), args) },
    broken: { run: () => JSON.parse('') },
    quick: { run: () => 'done' },
  };
  const { run } = start('', { commands });
  expect(await run('SLOW a "b c" | broken | quick')).toMatch(/^\["a","b c"\]\n\[error\] .*JSON.*\ndone$/);
  expect(await run('help')).toMatch(/slow +Waits/);
});

it('is not held up by a command that never ends, and drops what follows that when cancelled', async () => {
  let finish;
  const { run, cancel, value } = start('', {
    commands: { hang: { run: () => new Promise((done) => (finish = done)) } },
  });
  const hanging = run('hang | r.DetailMode 0');
  expect(await run('r.DetailMode 1')).toContain('= "1"');
  cancel();
  finish();
  await hanging;
  expect(value('r.DetailMode')).toBe(1);
});

it('keeps lines in order however long they queue, so long as each command is quick', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const events: string[] = [];
  async function step(name) {
    events.push(`${name} begins`);
    await new Promise((done) => setTimeout(done, 400));
    events.push(`${name} ends`);
  }
  const { run } = start('', { commands: { step: { run: step } } });
  for (const line of ['step a | step b | step c | step d', 'step e', 'step f']) void run(line);
  await vi.advanceTimersByTimeAsync(3000);
  expect(events).toEqual(['a', 'b', 'c', 'd', 'e', 'f'].flatMap((name) => [`${name} begins`, `${name} ends`]));
});

describe('an alias', () => {
  it('runs its commands, with what follows it', async () => {
    const { run, value } = start();
    await run('alias low "r.Bloom 0 | r.DetailMode" | LOW 1');
    expect([value('r.Bloom'), value('r.DetailMode')]).toEqual([false, 1]);
    expect(await run('unalias low | unalias low | low')).toMatch(
      /^Removed the alias low.\nlow is not an alias.\n.*Unknown cvar or command/,
    );
  });

  it('that calls itself, or multiplies without end, is stopped', async () => {
    const { run } = start();
    expect(await run('alias a b | alias b a | a')).toContain('[error] The alias a calls itself: a > b > a.');
    for (let depth = 1; depth < 40; depth++) await run(`alias n${depth} "n${depth - 1} | n${depth - 1}"`);
    expect(await run('alias n0 r.Bloom | n39')).toContain('more than 2000 commands');
  });
});

it('refuses a huge paste, and keeps the log bounded', async () => {
  const { run, log } = start('', { commands: { flood: { run: () => 'x'.repeat(1e6) } } });
  expect(await run('a'.repeat(1e6))).toContain('the console takes 100000');
  expect((await run('flood|'.repeat(5))).length).toBeLessThan(200_001);
  await run('r.Bloom\n'.repeat(1000));
  expect(log.entries.value).toHaveLength(500);
});

describe('the games of a page', () => {
  it('can be chosen among', async () => {
    const { run } = start();
    const other = addGame({ id: 'other', cvars: { 'x.Only': { type: 'int', default: 0 } } });
    expect(await run('x.Only 1')).toContain('The game other has it: switch with "game 2"');
    await run('game 2 | x.Only 1');
    expect(other.value('x.Only')).toBe(1);
  });

  it('are only named when they speak another protocol', async () => {
    onTestFinished(publishGame({ protocol: 99, id: 'future' } as never));
    const { run } = openConsole();
    for (const line of ['tier', 'r.Bloom', 'game 1']) expect(await run(line)).toContain('update the overlay');
    expect(await run('DumpCVars')).toContain('No cvar');
  });
});

it.each(['r.DetailMode = 1', 'r.DetailMode =1', 'r.DetailMode= 1', 'r.DetailMode "1"'])(
  'binds and names %s as typed',
  async (line) => {
    const { quality } = addGame();
    const { run, preferences } = openConsole();
    await run(`bind F4 ${line} // a comment\nalias less ${line}`);
    expect(preferences.current.binds.get('F4')).toBe(line);
    await run('less');
    expect(quality.cvar('r.DetailMode').value).toBe(1);
  },
);

it('lists the keys when it does not know one', async () => {
  expect(await openConsole().run('bind Mouse9 help')).toMatch(/Unknown key.*F1 to F24.*Backslash.*PageUp/);
});
