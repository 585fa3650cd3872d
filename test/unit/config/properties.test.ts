import { check } from 'cvarcade/check';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { filesFrom, resolved } from '../../support/config.ts';
import { seededRandom } from '../../support/random.ts';

const assignment = fc.tuple(fc.constantFrom('r.A', 'r.B', 'r.C'), fc.oneof(fc.nat(3), fc.boolean(), fc.constant(0.5)));
const section = fc.record({
  header: fc.constantFrom('X@0', 'X@1', 'Y@3', 'SystemSettings', 'Web DeviceProfile', 'Desktop+Boss DeviceProfile'),
  assignments: fc.array(assignment, { maxLength: 4 }),
});

function spell(sections, choose: <T>(...forms: T[]) => T) {
  const pad = (text: string) => choose('', ' ', '\t') + text + choose('', '  ', '\u00a0');
  const name = (text: string) => pad(choose(text, text.toLowerCase(), text.toUpperCase()));
  const comment = () => choose('', ' ; why', ' # why', ' // why "', ';[Z@0]');
  const value = (plain: number | boolean) => {
    if (typeof plain === 'boolean') return plain ? choose('true', 'Yes', 'ON') : choose('false', 'No', 'OFF');
    return plain % 1 ? choose('0.5', '.5f', '"0.50"') : choose(`${plain}`, `${plain}.`, `${plain}.0f`, `"${plain}"`);
  };
  const lines = sections.flatMap(({ header, assignments }) => [
    choose('', '; note \\', '# note', '// note'),
    pad(`[${name(header)}]`) + comment(),
    ...assignments.map(([key, plain]) => {
      const list = header.includes('DeviceProfile') ? `${choose('', '.')}${name('CVars')}=` : '';
      return `${list}${name(key)}=${choose('', '\\\n')}${pad(value(plain))}${comment()}`;
    }),
  ]);
  return choose('', '\ufeff') + lines.join('\n').replaceAll('\n', choose('\n', '\r\n', '\r'));
}

it('resolves a config the same however it is spelled', () => {
  const valuesOf = (text: string) => {
    const { values, errors } = resolved(text, { state: 'Boss' });
    return { errors, values: Object.entries(values).map(([name, value]) => [name.toLowerCase(), value]) };
  };
  fc.assert(
    fc.property(fc.array(section, { maxLength: 8 }), fc.nat(), (sections, seed) => {
      const random = seededRandom(seed);
      const messy = spell(sections, (...forms) => forms[Math.floor(random() * forms.length)]);
      expect(valuesOf(messy)).toEqual(valuesOf(spell(sections, (first) => first)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('reads, resolves and checks any text without throwing', () => {
  const headers = [
    'A DeviceProfile',
    'Web DeviceProfile',
    'X@0',
    'X@Cine',
    'GpuScores',
    'SystemSettings',
    'DeviceProfileMatchingRules',
  ];
  const pieces = [
    '[]()"\'\\=,;#+-.!@*\n\n\n '.split(''),
    headers.map((header) => `\n[${header}]\n`),
    ['\nMatchProfile=(', 'Profile=A', 'Match=(', 'CompareType=CMP_Regex', '\nCVars=', '\nBaseProfileName='],
    ['\nDuplicateToProfiles=', 'Desktop_Epic', 'A', 'sg.X', 'r.QualityTier', '__proto__', '1', '+Boss'],
  ].flat();
  const text = fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary' })), {
    maxLength: 80,
    size: 'max',
  });
  fc.assert(
    fc.property(text, (parts) => {
      expect(resolved(parts.join(''), { state: 'Boss' }).chain.length).toBeGreaterThan(0);
      for (const found of check(filesFrom(parts.join(''))))
        expect(found).toMatchObject({ file: '1.ini', line: expect.any(Number) });
    }),
    { seed: 2, numRuns: 2000 },
  );
});
