import { check } from 'cvarcade/check';
import { expect, it } from 'vitest';
import { selectProfiles, type Situation } from '../../../core/kernel/cascade/index.ts';
import { compile, filesOf } from '../../../core/kernel/config/index.ts';
import { defaultProfiles, deviceFor } from '../../../core/node/audit/devices.ts';
import { budgetsOf, describeOverrun } from '../../../core/devtools/inspect/index.ts';

const TEXT = `[Web Budget]
DrawCalls=100
Triangles=1e5
[mobile budget]
drawcalls = 50 ; phones
MemoryMiB=64.5
[Mobile_Low Budget]
DrawCalls=20
[Mobile + Boss Budget]
DrawCalls=70
[Desktop_4K Budget]
Megapixels=4
[Phone DeviceProfile]
BaseProfileName=Mobile_Low
[Phone_Battery DeviceProfile]
[DeviceProfileMatchingRules]
+MatchProfile=(Profile="Phone",Match=((SourceType=SRC_DeviceModel,CompareType=CMP_Equal,MatchString="X")))`;
const config = compile({ files: filesOf(TEXT) });

it.each<[Partial<Situation>, object]>([
  [{ profile: 'Desktop_High' }, { drawCalls: 100, triangles: 1e5 }],
  [{ profile: 'Phone' }, { drawCalls: 20, triangles: 1e5, memoryMiB: 64.5 }],
  [
    { profile: 'Phone', state: 'boss' },
    { drawCalls: 70, triangles: 1e5, memoryMiB: 64.5 },
  ],
  [
    { profile: 'Desktop_Low', device: { display: { width: 3840, height: 2160 } } },
    { drawCalls: 100, triangles: 1e5, megapixels: 4 },
  ],
])('%j inherits %j', (given, limits) => {
  const situation = { device: {}, ...given };
  const budgets = budgetsOf(config, { situation, selection: selectProfiles(config, situation) });
  expect(Object.fromEntries(budgets.map(({ figure, limit }) => [figure, limit]))).toEqual(limits);
});

it('are no finding of the checker when they are sound', () => {
  expect(check(TEXT)).toEqual([]);
});

it('may be for a variant of a profile whose own name ends like one', () => {
  expect(check(`${TEXT.replaceAll('Phone', 'Kiosk_4K')}\n[Kiosk_4K_Docked Budget]\nDrawCalls=5`)).toEqual([]);
});

it.each([
  ['[Mobile Budget]\nDrawCall=5', 'error', 2, /Did you mean DrawCalls/],
  ['[Mobile Budget]\nDrawCalls=many', 'error', 2, /takes a whole number from 0/],
  ['[Mobile Budget]\nMemoryMiB=-1', 'error', 2, /takes a number from 0/],
  ['[Mobile Budget]\nTriangles=100,000', 'error', 2, /without commas/],
  ['[Mobile Budget]\nTriangles', 'error', 2, /Expected name=value/],
  ['[Mobile_Lwo Budget]\nDrawCalls=5', 'error', 1, /Did you mean Mobile_Low/],
  ['[Mobile_Battery_4K Budget]\nDrawCalls=5\n[Mobile_Battery DeviceProfile]', 'error', 1, /in that order/],
  ['[Mobile+Boss_4K Budget]\nDrawCalls=5', 'warning', 1, /in that order/],
  ['[Mobile Budget]\nDrawCalls=5\nDrawCalls=6', 'warning', 3, /set twice/],
  ['[Mobile Budgets]\nDrawCalls=5', 'warning', 1, /headed \[Name Budget\]/],
  ['[Mobile DeviceProfile]\nDrawCalls=5', 'warning', 2, /headed \[Name Budget\]/],
])('%j is one %s', (text, severity, line, message) => {
  expect(check(text)).toMatchObject([{ severity, line, message: expect.stringMatching(message) }]);
});

it('does not round away an overrun', () => {
  const overrun = { figure: 'megapixels', value: 2.0012, limit: 2, profile: 'Web', file: 'a.ini', line: 2 } as const;
  expect(describeOverrun(overrun)).toBe('Megapixels is 2.0012, over its budget of 2 (a.ini:2)');
});

it("are audited on the stock profiles and the project's own, and on a variant that is asked for", () => {
  expect(defaultProfiles(config).slice(6)).toEqual(['Desktop_High', 'Desktop_Epic', 'Phone']);
  expect(deviceFor('phone_Battery+Boss', config, { landscape: true })).toMatchObject({
    display: { width: 1600, height: 720 },
    requests: [{ emulation: { profile: 'Phone', state: 'Boss' } }, { forced: { power: 'battery' } }],
  });
  expect(deviceFor('Desktop_High_4K', config, {}).display).toMatchObject({ width: 3840, height: 2160 });
});
