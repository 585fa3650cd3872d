import { cvar } from 'cvarcade';
import { check } from 'cvarcade/check';
import { expect, it } from 'vitest';
import { filesFrom } from '../../support/config.ts';

const EVEN = '[Fog@0]\nr.Fog=0\n[Fog@1]\nr.Fog=1\n';
const rule = (clause: string, profile = 'Mobile_Low') =>
  `[DeviceProfileMatchingRules]\n+MatchProfile=(Profile="${profile}",Match=((${clause})))`;
const ADRENO = 'SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString="Adreno"';
const CAPTURED = 'SourceType=SRC_PreviousRegexMatch,CompareType=CMP_Less,MatchString="620"';

it.each([
  ['levels and a stock profile', `${EVEN}[Mobile DeviceProfile]\nDeviceType=Android\n+CVars=sg.Fog=0`],
  [
    'a profile that a rule picks, with a parent and a variant',
    `${rule(ADRENO, 'A')}\n[A DeviceProfile]\nBaseProfileName=B\n[B DeviceProfile]\n[B_4K_Docked+Boss DeviceProfile]`,
  ],
  ['a rule on what a regex captured', rule(`${ADRENO.replace('Adreno', 'Adreno (6..)')}),(${CAPTURED}`)],
  ['a rule that a later file removes', [rule(ADRENO), rule(ADRENO).replace('+', '-')]],
  [
    'a percentage, and the 0 that stands for none',
    '[Web DeviceProfile]\n+CVars=sg.ResolutionQuality=70\n[ScalabilityGroups]\nsg.ResolutionQuality=0',
  ],
  ['a later file that patches an earlier one', [EVEN, '[Fog@0]\nr.Fog=2']],
  ["the editor's removal before each addition", '[Web DeviceProfile]\n-CVars=r.A=1.0f\n+CVars=r.A=1'],
  [
    'sections that only Unreal reads',
    '[ScalabilitySettings]\nPerfIndexThresholds_Fog="GPU 1 2 3"\n[Core.Log]\nGlobal=off',
  ],
  [
    "a low profile's own variant",
    `${EVEN}[Web+Film DeviceProfile]\n+CVars=sg.Fog=1\n[Mobile_Low+Film DeviceProfile]\n+CVars=sg.Fog=0\n[Desktop_Low+Film DeviceProfile]\n+CVars=sg.Fog=1`,
  ],
])('finds nothing in %s', (_, texts) => {
  expect(check(filesFrom(texts))).toEqual([]);
});

it.each([
  ['error', 'syntax', 1, /\]/, '[Fog@0\nr.Fog=0'],
  ['error', 'syntax', 2, /r\.Bloom.*no value/, '[Web DeviceProfile]\n+CVars=r.Bloom'],
  ['error', 'bad-value', 2, /comma/, '[SystemSettings]\nr.MaxDPR=1,5'],
  ['error', 'bad-value', 6, /Low, Medium.*hgih/, `${EVEN}[Web DeviceProfile]\n+CVars=sg.Fog=hgih`],
  ['error', 'bad-value', 2, /rising/, '[GpuScores]\nTierThresholds="3 2 1"'],
  ['error', 'missing-parent', 2, /Did you mean Mobile_Low/, '[A DeviceProfile]\nBaseProfileName=Mobile_Lwo'],
  [
    'error',
    'cycle',
    4,
    /cycle/,
    '[Web DeviceProfile]\n[A DeviceProfile]\n[Web DeviceProfile]\nBaseProfileName=Desktop',
  ],
  ['error', 'bad-rule', 2, /regular expression/, rule(ADRENO.replace('Adreno', 'Mali['))],
  ['error', 'bad-rule', 2, /Did you mean Mobile_Low/, rule(ADRENO, 'MobileLow')],
  ['error', 'bad-rule', 2, /Did you mean Regex/, rule(ADRENO.replace('Regex', 'Regexp'))],
  ['error', 'bad-rule', 2, /Expected a comma or \)/, rule(ADRENO).slice(0, -1)],
  ['warning', 'uneven-level', 3, /Fog@1 lacks r\.Haze/, `${EVEN}[Fog@0]\nr.Haze=1`],
  ['warning', 'missing-level', 5, /\[Fog@2\]/, `${EVEN}[Fog@3]\nr.Fog=3`],
  ['warning', 'single-level', 1, /only level 0/, '[Fog@0]\nr.Fog=0'],
  ['warning', 'shared-member', 6, /sg\.Fog and sg\.Sky/, EVEN + EVEN.replaceAll('[Fog', '[Sky')],
  ['warning', 'set-twice', 5, /r\.Fog.*1\.ini:4/, `${EVEN}r.Fog=2`],
  ['warning', 'set-twice', 4, /SystemSettings/, '[SystemSettings]\nr.A=1\n[ConsoleVariables]\nr.A=2'],
  ['warning', 'unknown-group', 6, /Did you mean sg\.Fog/, `${EVEN}[Web DeviceProfile]\n+CVars=sg.Fgo=0`],
  ['warning', 'pinned-member', 6, /Web pins r\.Fog/, `${EVEN}[Web DeviceProfile]\n+CVars=r.Fog=0`],
  ['warning', 'unreachable-profile', 1, /Did you mean Mobile_Medium/, '[Mobile_Medum+Boss DeviceProfile]'],
  [
    'warning',
    'raises-low',
    6,
    /Mobile\+Film raises sg\.Fog from 0 to 1 on Mobile_Low/,
    `${EVEN}[Mobile+Film DeviceProfile]\n+CVars=sg.Fog=1`,
  ],
  ['warning', 'decimal-comma', 2, /comma/, '[SystemSettings]\nr.Scale=0,5'],
  ['warning', 'not-applied', 2, /\+CVars=r\.Bloom=0/, '[Web DeviceProfile]\nr.Bloom=0'],
  ['warning', 'not-applied', 2, /Did you mean CVars/, '[Web DeviceProfile]\n+CVar=r.Bloom=0'],
  ['warning', 'not-applied', 2, /CVars_Tiny/, '[Web DeviceProfile]\n+CVars_Tiny=r.Bloom=0'],
  ['warning', 'not-applied', 2, /fragments/, '[Web DeviceProfile]\n+FragmentIncludes=Fast'],
  ['warning', 'not-applied', 3, /removes nothing.*"1"/, '[Web DeviceProfile]\n+CVars=r.A=1\n-CVars=r.A=1.0'],
  ['warning', 'not-applied', 4, /already there/, '[Web DeviceProfile]\n+CVars=r.A=1\n+CVars=r.A=2\n+CVars=r.A=1'],
  ['warning', 'not-applied', 1, /Did you mean \[SystemSettings\]/, '[SystemSetings]\nfog.On=1'],
  ['warning', 'not-applied', 1, /\[Name DeviceProfile\]/, '[Mobile DeviceProfle]\n+CVars=r.A=1'],
  ['warning', 'not-applied', 1, /\[Name@N\]/, '[Fog@hgih]\nfog.On=1'],
  ['warning', 'not-applied', 1, /above the first/, 'r.A=1'],
  ['warning', 'not-applied', 5, /cannot choose a level/, `${EVEN}sg.Fog=0`],
  ['warning', 'not-applied', 1, /TierThresholds/, '[GpuScores]\nAdreno 619=252'],
  ['warning', 'not-applied', 2, /cannot know SRC_AndroidVersion/, rule(ADRENO.replace('GpuFamily', 'AndroidVersion'))],
  ['warning', 'not-applied', 2, /needs a CMP_Regex with a \(capture\)/, rule(`${ADRENO}),(${CAPTURED}`)],
  [
    'warning',
    'not-applied',
    2,
    /"hgih", which is none of/,
    rule('SourceType=SRC_Tier,CompareType=CMP_Less,MatchString=hgih'),
  ],
  ['warning', 'not-applied', 2, /"4GB" as text/, rule('SourceType=SRC_Memory,CompareType=CMP_Less,MatchString=4GB')],
  ['warning', 'not-applied', 4, /1\.ini:2 has the same conditions/, `${rule(ADRENO)}\n${rule(ADRENO, 'Mobile_High')}`],
  ['warning', 'not-applied', 4, /removes nothing/, `${rule(ADRENO)}\n${rule(` ${ADRENO}`).replace('+', '-')}`],
  ['warning', 'not-applied', 2, /removes nothing/, '[Web DeviceProfile]\n-DuplicateToProfiles=Mobile'],
  ['warning', 'not-applied', 2, /Did you mean CVars/, '[Web DeviceProfile]\nCVars[0]=r.Bloom=0'],
  ['warning', 'not-applied', 2, /Did you mean BaseProfileName/, '[Mobile DeviceProfile]\nParent=Web'],
  ['warning', 'not-applied', 2, /Did you mean DuplicateToProfiles/, '[Mobile DeviceProfile]\nDuplicateTo=Desktop'],
  ['warning', 'not-applied', 4, /\+CVars=Bloom=0/, '[SystemSettings]\nBloom=1\n[Web DeviceProfile]\nBloom=0'],
  ['warning', 'not-applied', 1, /\[Name@N\]/, '[FogQuality 0]\nfog.On=1'],
  ['warning', 'not-applied', 1, /\[Name DeviceProfile\]/, '[Phone]\nBaseProfileName=Mobile'],
  ['warning', 'not-applied', 1, /\[DeviceProfileMatchingRules\]/, '[Rules]\n+MatchProfile=()'],
  ['warning', 'not-applied', 2, /percentage is from 10/, '[Web DeviceProfile]\n+CVars=sg.ResolutionQuality=2'],
  ['warning', 'set-twice', 3, /BaseProfileName/, '[A DeviceProfile]\nBaseProfileName=Web\nBaseProfileName=Mobile'],
  ['warning', 'set-twice', 4, /Mali-G78/, '[GpuScores]\nTierThresholds=1 2 3\nMali-G78=1\nMali-G78=2'],
  ['warning', 'unknown-group', 1, /sg\.sg\.Fog/, EVEN.replaceAll('[', '[sg.')],
  ['warning', 'unreachable-profile', 1, /in that order/, '[Mobile+Boss_4K DeviceProfile]'],
  ['warning', 'unreachable-profile', 1, /in that order/, '[Mobile_Docked_4K DeviceProfile]'],
])('gives the %s %s at line %i, saying %s', (severity, code, line, says, text) => {
  expect(check(filesFrom(text))).toContainEqual({
    severity,
    code,
    file: '1.ini',
    line,
    message: expect.stringMatching(says),
  });
});

it('reports a cycle once, however many profiles lead into it', () => {
  const text = ['A:B', 'B:A', 'C:A', 'D:B'].map((pair) => `[${pair[0]} DeviceProfile]\nBaseProfileName=${pair[2]}`);
  expect(check(text.join('\n')).filter(({ code }) => code === 'cycle')).toHaveLength(1);
});

it('holds names and values to the declarations, when it has them', () => {
  const text = '[SystemSettings]\nr.Blom=1\nr.Bloom=2';
  expect(check(text)).toEqual([]);
  expect(check(text, { cvars: { 'r.Bloom': cvar.bool(true) } })).toMatchObject([
    { code: 'undeclared-cvar', line: 2, message: expect.stringContaining('Did you mean r.Bloom') },
    { code: 'bad-value', line: 3 },
  ]);
});

it('does not call a member missing when its line is there and faulty', () => {
  expect(check('[A@0]\nr.MaxDPR=1,5\n[A@1]\nr.MaxDPR=2')).toMatchObject([{ code: 'bad-value', line: 2 }]);
});

it('takes no number for an index where the values of an enum read as numbers', () => {
  const cvars = {
    'r.MSAA': cvar.enum('off', { values: ['off', '2x', '4x'] }),
    'r.Taps': cvar.enum('1', { values: ['1', '2', '4'] }),
    'r.Fog': cvar.enum('none', { values: ['none', 'thin'] }),
  };
  expect(check('[SystemSettings]\nr.MSAA=2X\nr.Taps=4\nr.Fog=1', { cvars })).toEqual([]);
  expect(check('[SystemSettings]\nr.MSAA=2\nr.Taps=0', { cvars })).toMatchObject([
    { code: 'bad-value', message: 'r.MSAA takes one of off, 2x, 4x, not "2".' },
    { code: 'bad-value', line: 3 },
  ]);
});

it('judges a raise against each low profile that has levels of its own', () => {
  const lows = ['A_Low', 'B_Low'].map(
    (name) => `${rule(ADRENO.replace('Adreno', name), name)}\n[${name} DeviceProfile]\nBaseProfileName=Old\n`,
  );
  const text = `${EVEN}[Old DeviceProfile]\n[Old+Film DeviceProfile]\n+CVars=sg.Fog=1\n${lows[0]}+CVars=sg.Fog=1\n${lows[1]}`;
  expect(check(text)).toMatchObject([{ code: 'raises-low', message: expect.stringContaining('on B_Low') }]);
});

const FIVE = [0, 1, 2, 3, 'Cine'].map((level) => `[Fog@${level}]\nr.FogDensity=1\n`).join('');

it.each([
  ['a declared cvar', FIVE.replace('@1]\nr.FogDensity', '@1]\nr.FogDensty'), { 'r.FogDensity': cvar.int(0) }, 4],
  ['a cvar without declarations', FIVE.replace('@1]\nr.FogDensity', '@1]\nr.FogDensty'), undefined, 4],
  ['a group', FIVE.replace('Fog@1', 'Fgo@1'), undefined, 3],
])('gives one warning for a slip in the name of %s', (_, text, cvars, line) => {
  expect(check(text, { cvars })).toMatchObject([
    { line, message: expect.stringMatching(/Did you mean (r\.FogDensity|\[Fog@1])\?/) },
  ]);
});
