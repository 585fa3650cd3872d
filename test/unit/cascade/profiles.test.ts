import { describe, expect, it } from 'vitest';
import { describeVerdict } from '../../../core/devtools/inspect/describe.ts';
import { resolved } from '../../support/config.ts';

const profile = (name: string, ...lines: string[]) => `[${name} DeviceProfile]\n${lines.join('\n')}\n`;

describe('a chain', () => {
  it('holds the base, then the duplicated profiles, each once', () => {
    const text = [
      profile('S', 'BaseProfileName=Mobile', 'DuplicateToProfiles=P, Other'),
      profile('T', '+DuplicateToProfiles=p'),
      profile('U', 'DuplicateToProfiles=(Other, "P")', '-DuplicateToProfiles=P'),
      profile('P', 'BaseProfileName=Mobile_Medium'),
    ];
    expect(resolved(text, { profile: 'p' })).toMatchObject({
      chain: ['Web', 'Mobile', 'Mobile_Medium', 'S', 'T', 'P'],
      tier: 'medium',
      handheld: true,
    });
    expect(resolved(text, { profile: 'Other' }).chain).toEqual(['Web', 'Mobile', 'S', 'U', 'Other']);
  });

  it('takes on variants by suffix first, and root to leaf within a suffix', () => {
    const suffixes = ['_4K', '_Battery', '_4K_Battery', '+Boss', '_4K+Boss', '_Battery+Boss', '_4K_Battery+Boss'];
    const variants = suffixes.flatMap((suffix) => [`Web${suffix}`, `Desktop_Epic${suffix}`]);
    const text = [...variants.toReversed(), 'Web_Docked', 'Web+Menu'].map((name) => profile(name));
    const device = { display: { width: 2160, height: 3840 }, power: 'battery' } as const;
    expect(resolved(text, { device, state: 'boss' }).variants).toEqual(variants);
    expect(resolved(text, { device: { display: { width: 5120, height: 1440 } } }).variants).toEqual([]);
  });

  it('starts at an orphan', () => {
    expect(resolved(profile('A', 'BaseProfileName=Gone'), { profile: 'A' })).toMatchObject({
      chain: ['A'],
      faults: [],
      errors: [{ code: 'missing-parent' }],
    });
  });

  it('is cut at a cycle, which is named', () => {
    const text = [profile('A', 'BaseProfileName=B'), profile('B', 'BaseProfileName=A')];
    expect(resolved(text, { profile: 'A' })).toMatchObject({
      chain: ['B', 'A'],
      faults: [{ file: '2.ini', line: 2, message: expect.stringContaining('A → B → A') }],
    });
  });

  it('may hold 256 profiles that all share ancestors, and no more', () => {
    const ladder = Array.from({ length: 257 }, (_, n) => profile(`P${n}`, `DuplicateToProfiles=P${n + 1},P${n + 2}`));
    expect(resolved(ladder, { profile: 'P255' })).toMatchObject({ chain: { length: 256 }, faults: [] });
    expect(resolved(ladder, { profile: 'P256' }).faults).toMatchObject([{ code: 'limit' }]);
  });
});

describe('a matching rule', () => {
  const device = { renderer: 'Adreno (TM) 730', handheld: true, memory: 12, platform: 'Android' };
  const clause = (source: string, compare: string, text: string) =>
    `(SourceType=SRC_${source},CompareType=CMP_${compare},MatchString="${text}")`;
  const rule = (name: string, ...clauses: string[]) =>
    `[DeviceProfileMatchingRules]\n+MatchProfile=(Profile="${name}",Match=(${clauses.join(', \\\n')}))\n`;

  it.each([
    ['Platform', 'Equal', 'Android', true],
    ['Platform', 'Equal', 'android', false],
    ['Platform', 'EqualIgnore', 'android', true],
    ['Platform', 'NotEqual', 'iOS', true],
    ['Platform', 'NotEqualIgnore', 'ANDROID', false],
    ['Platform', 'LessIgnore', 'ANDROID', false],
    ['Platform', 'LessEqualIgnore', 'ANDROID', true],
    ['Platform', 'GreaterIgnore', 'ANDROID', false],
    ['Platform', 'GreaterEqualIgnore', 'android', true],
    ['Memory', 'Greater', '8', true],
    ['Memory', 'Greater', '12', false],
    ['Memory', 'GreaterEqual', '12.0', true],
    ['Memory', 'Less', '8', false],
    ['Memory', 'LessEqual', '100', true],
    ['Memory', 'Equal', '8', false],
    ['Tier', 'Greater', 'medium', true],
    ['GpuFamily', 'Regex', '\\\\(TM\\\\) \\d', true],
    ['DeviceModel', 'NotEqual', 'X', false],
    ['AndroidVersion', 'NotEqual', 'X', false],
  ])('on %s %s %j matches: %s', (source, compare, text, matches) => {
    const { profile: chosen } = resolved(rule('Mobile_Low', clause(source, compare, text)), { device });
    expect(chosen).toBe(matches ? 'Mobile_Low' : 'Mobile_High');
  });

  const MALI = 'ANGLE (ARM, Mali-T880, OpenGL ES 3.2)';
  it.each([
    [MALI, 'Regex', '^Mali\\\\-T8', true],
    [MALI, 'Regex', '^ANGLE \\\\(ARM', true],
    [MALI, 'Regex', '^T8', false],
    [MALI, 'Equal', MALI, true],
    [MALI, 'NotEqual', 'Mali-T880', false],
    ['ANGLE (Qualcomm, Vulkan 1.1.128 (Adreno (TM) 640 (0x06040001)), Qualcomm)', 'Equal', 'Adreno (TM) 640', true],
    ['ANGLE (Apple, ANGLE Metal Renderer: Apple M1, Unspecified Version)', 'EqualIgnore', 'apple m1', true],
    ['ANGLE (AMD, Radeon RX 580 (0x000067DF) Direct3D11 vs_5_0 ps_5_0, D3D11)', 'Equal', 'Radeon RX 580', true],
    ['ANGLE (NVIDIA GeForce GTX 980 Direct3D11 vs_5_0 ps_5_0)', 'Regex', '^NVIDIA.*980$', true],
  ])('sees the bare name in %s: %s %j is %s', (renderer, compare, text, matches) => {
    const { rules } = resolved(rule('Mobile_Low', clause('GpuFamily', compare, text)), { device: { renderer } });
    expect(rules[0]!.outcome).toBe(matches ? 'matched' : 'failed');
  });

  it('steps over a spare comma', () => {
    const text = rule('Mobile_Low', '', clause('Memory', 'Less', '99'), '', clause('Platform', 'Equal', 'Android'));
    expect(resolved(text, { device })).toMatchObject({
      errors: [],
      rules: [{ outcome: 'matched', tried: { length: 2 } }],
    });
  });

  const errorsOf = (pattern: string) => resolved(rule('Mobile_Low', clause('UserAgent', 'Regex', pattern))).errors;

  it.each(
    String.raw`(\w+\s?)+Mali (a+)+$ (.*)*x (?:.+\s)+x (\w|\d)*x (a|aa)+x (.*,){12}x ((\w+))+x .*.*.*.*.*x`.split(' '),
  )('is refused if its regex could run away: %s', (pattern) =>
    expect(errorsOf(pattern)).toMatchObject([
      { code: 'bad-rule', line: 2, message: expect.stringContaining('could hang') },
    ]),
  );

  it.each(
    String.raw`(\d+\.)+\d+ (\w+\s)*Mali (Mali|Adreno)+ (\d+\.?){2} (\w+)? \(a+\)+ [(a+)+] .*A.*B.*C.*D.*`.split(' '),
  )('may repeat what matches in one way: %s', (pattern) => expect(errorsOf(pattern)).toEqual([]));

  it('keeps its verdict, and the first to match gives the tier', () => {
    const rules = [
      rule('Mobile_Low', clause('DeviceModel', 'Regex', '^SM')),
      rule('Mobile_Low', clause('GpuFamily', 'Regex', '(\\d+)'), clause('PreviousRegexMatch', 'Less', '99')),
      rule('Mobile_Medium', clause('Platform', 'Equal', 'Android')),
      rule('Mobile_Epic'),
    ];
    const { tier, rules: verdicts } = resolved(rules, { device });
    expect(tier).toBe('medium');
    expect(verdicts.map(describeVerdict)).toEqual([
      expect.stringContaining('model is unknown'),
      'SRC_PreviousRegexMatch "730" fails CMP_Less "99"',
      'SRC_Platform "Android" passes CMP_Equal "Android"',
      'An earlier rule matched',
    ]);
  });

  it("is read from Unreal's own section too", () => {
    const text = rule('Mobile_Low').replace('[', '[/Script/AndroidDeviceProfileSelector.Android');
    expect(resolved(text, { device }).profile).toBe('Mobile_Low');
  });
});
