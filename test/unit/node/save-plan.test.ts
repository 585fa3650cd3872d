import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { resolve } from '../../../core/kernel/cascade/resolve.ts';
import { compile } from '../../../core/kernel/config/compile.ts';
import { cvar } from '../../../core/kernel/cvars/declare.ts';
import { encodeLike } from '../../../core/node/hub/encoding.ts';
import { carryOut, describeSaved, editsAsIni, planSave, profilesReached } from '../../../core/devtools/save/index.ts';
import { filesFrom, LEVELS } from '../../support/config.ts';

const cvars = {
  'g.Title': cvar.string(''),
  'g.God': cvar.bool(false, { cheat: true }),
  'r.Gamma': cvar.float(2),
  'r.DetailMode': cvar.int(2),
  'r.Shadow.Blobs': cvar.bool(false),
  'r.Shadow.Size': cvar.int(1),
};
const situation = { device: {}, tier: 'low' as const };

function plan(
  texts: string | string[],
  values: object,
  { places = {}, names = [], adapterFiles = 0, also = [], ...more } = {},
) {
  const overrides = [...also, ...Object.entries(values).map(([name, value]) => ({ layer: 'console', name, value }))];
  const game = {
    config: compile({ cvars, files: filesFrom(texts) }),
    situation,
    overrides,
    setup: { adapterFiles },
    ...more,
  };
  const made = planSave(game, { places: new Map(Object.entries(places)), names });
  return { ...made, game, texts: made.revision.after.map(({ text }) => text) };
}
const valuesIn = (config) =>
  Object.fromEntries([...resolve(config, situation).stacks].map(([name, [top]]) => [name, top?.value]));

describe('a value goes', () => {
  test('on the line that holds it, which reaches the devices at that level', () => {
    const made = plan(LEVELS, { 'r.Shadow.Size': 300, 'r.Shadow.Blobs': false });
    expect(made.texts).toEqual([LEVELS.replace('Size=256', 'Size=300').replace('Blobs=1', 'Blobs=0')]);
    expect([made.findings, made.warnings]).toEqual([[], []]);
    expect(profilesReached(made.game, made)).toEqual(['Desktop_Low', 'Mobile_Low']);
    expect(editsAsIni(made)).toContain('; 1.ini: replace line 8\n[ShadowQuality@0]\nr.Shadow.Size=300\n');
  });

  test("into its group's level in force, and a level into the profile", () => {
    const { texts } = plan(LEVELS, { 'sg.ShadowQuality': 1, 'r.Shadow.Blobs': true });
    expect(texts).toEqual([
      `${LEVELS.replace('1024\n', '1024\nr.Shadow.Blobs=true\n')}\n[Desktop_Low DeviceProfile]\n+CVars=sg.ShadowQuality=1\n`,
    ]);
  });

  test("into a new file if its level is an adapter's", () => {
    const { revision, findings } = plan(LEVELS, { 'r.DetailMode': 1 }, { adapterFiles: 1 });
    expect(revision.after).toEqual([{ name: 'DefaultScalability.ini', text: '[EffectsQuality@0]\nr.DetailMode=1\n' }]);
    expect(findings).toEqual([]);
  });

  test('where the user says, with what the checker makes of it', () => {
    const { findings } = plan(LEVELS, { 'r.DetailMode': 1 }, { places: { 'r.DetailMode': 'Desktop DeviceProfile' } });
    expect(findings.map(({ code }) => code)).toEqual(['pinned-member']);
  });

  test('past a + that would add nothing', () => {
    const made = plan(
      ['[Desktop DeviceProfile]\n+CVars=r.Gamma=1\n+CVars=r.Gamma=2', '[Desktop DeviceProfile]\n+CVars=r.Gamma=3'],
      { 'r.Gamma': 1 },
    );
    expect([valuesIn(made.config)['r.Gamma'], made.warnings]).toEqual([1, []]);
  });

  test.each([{ 'r.QualityTier': 'high' }, { 'g.Title': 'a\n[Evil]' }, { 'g.Title': 'a\0' }, { 'g.Title': '\ufffd' }])(
    'nowhere if it is %j',
    (values) => {
      const { texts, saved } = plan(LEVELS, values);
      expect([texts, saved]).toEqual([[LEVELS], []]);
    },
  );
});

test('a measurement is no part of a plan', () => {
  const also = [{ layer: 'measure', name: 'sg.ShadowQuality', value: 1 }];
  const { texts, warnings } = plan(LEVELS, { 'r.Shadow.Size': 300 }, { also });
  expect([texts, warnings]).toEqual([[LEVELS.replace('Size=256', 'Size=300')], []]);
});

describe("a cheat, a tier and a reporter's value", () => {
  const values = { 'r.Gamma': 3, 'r.DetailMode': 1, 'g.God': true, 'r.QualityTier': 'low' };
  const reported = {
    emulation: { name: 'a device report', console: { 'r.Gamma': 3, 'r.DetailMode': 2 } },
    typed: { 'r.DetailMode': 1, 'g.God': true, 'r.QualityTier': 'low' },
  };

  test('stay experiments, and say why', () => {
    const made = plan(LEVELS, values, reported);
    expect(made.saved).toEqual(['r.DetailMode']);
    expect(describeSaved(made)).toMatch(/r\.Gamma stays.*device report[^]*g\.God stays.*cheat.*save g\.God/);
  });

  test('are saved when they are picked by name, or given a place', () => {
    expect(plan(LEVELS, values, { ...reported, names: ['R.GAMMA', 'g.God'] }).saved).toEqual(['r.Gamma', 'g.God']);
    expect(plan(LEVELS, { 'g.God': true }, { places: { 'g.God': 'SystemSettings' } }).saved).toEqual(['g.God']);
    expect(() => plan(LEVELS, values, { names: ['g.Title'] })).toThrow('has not set g.Title');
  });
});

test('a value that moves on while it is being saved stays an experiment', async () => {
  const overrides = [
    { layer: 'console', name: 'r.Gamma', value: 4 },
    { layer: 'console', name: 'r.DetailMode', value: 1 },
  ];
  const [write, settle] = [vi.fn(), vi.fn()];
  const made = plan(LEVELS, { 'r.Gamma': 3, 'r.DetailMode': 1 });
  await carryOut(made, { write, settle, latest: () => ({ overrides }) });
  expect(settle.mock.calls).toEqual([[made.revision.after, ['r.DetailMode']]]);
});

test('a plan names what would outrank a saved value', () => {
  const { warnings } = plan(
    LEVELS,
    { 'r.DetailMode': 1 },
    { also: [{ layer: 'code', name: 'r.DetailMode', value: 2 }] },
  );
  expect(warnings).toEqual(['On this device r.DetailMode would be 2, from Code.']);
});

test.each([
  ['[SystemSettings]\r\n\t R.GAMMA = 1.0f  ; why\r\n', '[SystemSettings]\r\n\t R.GAMMA = 3  ; why\r\n'],
  ['[Web DeviceProfile]\r+CVars="r.Gamma=1" // a\r', '[Web DeviceProfile]\r+CVars=r.Gamma=3 // a\r'],
  ['[SystemSettings]\nr.Gamma=\\\n; why\n  1\ng.Title=a', '[SystemSettings]\nr.Gamma=3\n; why\ng.Title=a'],
  ['[Desktop_Low DeviceProfile]\r\nDeviceType=PC', '[Desktop_Low DeviceProfile]\r\nDeviceType=PC\r\n+CVars=r.Gamma=3'],
])('%j keeps its form', (before, after) => expect(plan(before, { 'r.Gamma': 3 }).texts).toEqual([after]));

test('an edit changes the wanted value and no other, and keeps every comment', () => {
  const names = ['g.Title', 'x.A', 'x.B'];
  const statement = (lists: string[]) =>
    fc
      .tuple(
        fc.constantFrom('', '  '),
        fc.constantFrom(...lists),
        fc.constantFrom(...names),
        fc.constantFrom('=', ' = '),
        fc.constantFrom('1', '2', '"a;b"', "'c'", '\\\n 3', 'C:\\', ''),
        fc.constantFrom('', ' ;note', ' // note'),
      )
      .map((parts) => parts.join(''));
  const section = (headers: string[], lists: string[]) =>
    fc
      .tuple(
        fc.constantFrom(...headers),
        fc.array(fc.oneof(statement(lists), fc.constantFrom('', ';note')), { maxLength: 4 }),
      )
      .map(([header, rows]) => [`[${header}]`, ...rows].join('\n'));
  const sections = fc.oneof(
    section(['Fog@0', 'Fog@1', 'SystemSettings', 'Other'], ['']),
    section(['Web DeviceProfile', 'Desktop_Low DeviceProfile'], ['+CVars=', '.CVars=', '-CVars=', 'CVars=']),
  );
  const file = fc
    .tuple(fc.array(sections, { maxLength: 4 }), fc.constantFrom('\n', '\r\n', '\r'))
    .map(([all, ending]) => all.join('\n').replaceAll('\n', ending));
  const awkward = fc.string({ unit: fc.constantFrom(...String.raw`"'\;#/ =()[],&%+?aé12`.split('')) });
  const notesIn = (texts: string[]) => texts.join().split('note').length;
  const property = fc.property(fc.array(file, { minLength: 1, maxLength: 2 }), awkward, (texts, title) => {
    const made = plan(texts, { 'g.Title': title });
    expect(valuesIn(made.config)).toEqual({ ...valuesIn(made.game.config), 'g.Title': title });
    expect(notesIn(made.texts)).toBe(notesIn(texts));
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
test.each([
  ['UTF-8', (text: string) => Buffer.from(text), 'é'],
  ['UTF-8 with a mark', (text: string) => Buffer.from(`\ufeff${text}`), 'é'],
  ['Latin-1', (text: string) => Buffer.from(text, 'latin1'), '\ufffd'],
  ['UTF-16', utf16, 'é'],
  ['big-endian UTF-16', (text: string) => utf16(text).swap16(), 'é'],
])('%s stays byte for byte', (_, encode, read) => {
  expect(encodeLike(encode('; café\r\na=1 ;é\r\n'), `; caf${read}\r\na=22 ;${read}\r\n`)).toEqual(
    encode('; café\r\na=22 ;é\r\n'),
  );
});
