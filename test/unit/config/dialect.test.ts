import { describe, expect, it } from 'vitest';
import { resolved } from '../../support/config.ts';

const inProfile = (...texts: string[]) =>
  resolved(
    texts.map((lines) => `[A DeviceProfile]\n${lines}`),
    { profile: 'A' },
  );
const inLevel = (...texts: string[]) => resolved(texts.map((lines) => `[X@0]\n${lines}`));

describe('a value', () => {
  it.each([
    ['1.0f', 1],
    ['.5', 0.5],
    ['5.', 5],
    ['-2e3', -2000],
    ['Yes', true],
    ['OFF', false],
    ['"a; b" ; comment', 'a; b'],
    ["'a; b'", 'a; b'],
    ['"say \\"hi\\" \\\\ \\d"', 'say "hi" \\ \\d'],
    ['1 # comment', 1],
    ['1//comment', 1],
    ['#fff', '#fff'],
    ["it's", "it's"],
    ['https://example.com/a', 'https://example.com/a'],
    ['file:///a // comment', 'file:///a'],
    ['(X=1,Y=2)', '(X=1,Y=2)'],
    ['ab\\\n  cd', 'abcd'],
    ['ab\\ ; comment\n; more\ncd', 'abcd'],
    ['東京', '東京'],
  ])('written as %j is %j, in a level and in a profile', (written, value) => {
    expect(inLevel(`r.A = ${written}`).values['r.A']).toBe(value);
    expect(inProfile(`+CVars = r.A = ${written}`).values['r.A']).toBe(value);
  });

  it.each([
    ['r.MaxDPR=1,5', /decimal point, not a comma/],
    ['r.MaxDPR=hgih', /a number from 0, not "hgih"/],
    ['r.MaxDPR=', /not ""/],
    ['r.MaxDPR=-1', /from 0/],
    ['r.MaxAnisotropy=1.5', /whole number/],
    ['r.MaxDPR 2', /Expected name=value/],
    ['r.MaxDPR="2', /quote is not closed/],
    ['r. MaxDPR=2', /not a name/],
    ['r.Name=Caf\ufffd', /UTF-8/],
  ])('in the line %j is reported and left out', (line, cause) => {
    const { errors, values } = resolved(['[SystemSettings]\nr.MaxDPR=3', `[SystemSettings]\n\n${line}\nr.After=1`]);
    expect(errors).toMatchObject([{ file: '2.ini', line: 3, message: expect.stringMatching(cause) }]);
    expect(values).toMatchObject({ 'r.MaxDPR': 3, 'r.After': 1 });
  });
});

describe('list operators', () => {
  it.each([
    ['plain lines add up', ['CVars=r.A=1\nCVars=r.B=2'], 1],
    ['the last entry wins', ['+CVars=r.A=1', '+CVars=r.A=2'], 2],
    ['+ skips an entry that is there', ['+CVars=r.A=1\n+CVars=r.A=2\n+CVars=R.a = 1'], 2],
    ['. always appends', ['+CVars=r.A=1\n+CVars=r.A=2\n.CVars=r.A=1'], 1],
    ['- uncovers the entry before', ['+CVars=r.A=1\n+CVars=r.A=2', '-CVars=R.A = 2'], 1],
    ['- compares exact text', ['+CVars=r.A=1', '-CVars=r.A=1.0'], 1],
    ['+ adds again after -', ['+CVars=r.A=1', '-CVars=r.A=1\n+CVars=r.A=1'], 1],
    ['! clears the list', ['+CVars=r.A=1', '!CVars=ClearArray'], undefined],
  ])('%s', (_, texts, value) => {
    expect(inProfile(...texts).values['r.A']).toBe(value);
  });

  it('work in levels too', () => {
    const { values } = inLevel('r.A=1\nr.B=2\nr.C=3\nr.D=4', '-r.A=1\n!r.B\n-r.C=4\nr.D=5\n-r.D=5');
    expect([values['r.A'], values['r.B'], values['r.C'], values['r.D']]).toEqual([undefined, undefined, 3, undefined]);
  });
});

describe('a file', () => {
  it.each(['\n', '\r\n', '\r'])('with the line ending %j has the same line numbers', (ending) => {
    const { stacks } = resolved(['\ufeff; note', '[X@0]', '', 'r.A=1'].join(ending));
    expect(stacks.get('r.A')).toMatchObject([{ file: '1.ini', line: 4 }]);
  });

  it('merges sections that differ in case, spaces or the spelling of the level', () => {
    const { values, stacks } = resolved('[Fog@0]\nr.A=1\n[ FOG @ low ] ; again\nr.B=2');
    expect(values).toMatchObject({ 'r.A': 1, 'r.B': 2, 'sg.Fog': 3 });
    expect(stacks.get('r.B')![0].source).toBe('Fog@0');
  });

  it('keeps what follows a broken header out of the section above', () => {
    const { values, errors } = resolved('[X@0]\nr.A=1\n[X@1\nr.A=2');
    expect(values['r.A']).toBe(1);
    expect(errors).toMatchObject([{ line: 3, code: 'syntax' }]);
  });

  it('does not lose a header to a path that ends in a backslash', () => {
    expect(resolved('[Paths]\nSaves=C:\\Games\\\n[X@0]\nr.A=1').values['r.A']).toBe(1);
  });

  it('passes in silence over what only Unreal reads', () => {
    const text =
      '[Core.Log]\nnot even a key\n[Mobile DeviceProfile]\nDeviceType=IOS\n@TextureLODGroups=Group\n*Other=1';
    expect(resolved(text).errors).toEqual([]);
  });

  it.each([
    ['size', `; ${'x'.repeat(17 << 20)}`, /16 MB/],
    ['nesting', `[X@0]\nr.A=${'('.repeat(65)}`, /64/],
    ['encoding', '[\0X\0@\x000\0]\0', /UTF-8/],
  ])('past the limit of %s is refused', (_, text, cause) => {
    expect(resolved(text).errors).toMatchObject([{ message: expect.stringMatching(cause) }]);
  });
});

it("reads Unreal's r.ScreenPercentage=-1 as 100", () => {
  const text = '[SystemSettings]\nr.ScreenPercentage=50\n[Web DeviceProfile]\n+CVars=r.screenpercentage=-1.0';
  expect(resolved(text)).toMatchObject({ errors: [], values: { 'r.ScreenPercentage': 100 } });
});
