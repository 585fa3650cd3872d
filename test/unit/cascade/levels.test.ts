import { describe, expect, it } from 'vitest';
import type { Override } from '../../../core/kernel/cascade/resolve.ts';
import { causesOf, describeEntry } from '../../../core/devtools/inspect/describe.ts';
import { LEVELS, resolved } from '../../support/config.ts';

const at = (layer, name: string, value): Override => ({ layer, name, value });
const pick = (tier: string, layer = 'player') => at(layer, 'r.QualityTier', tier);

it('stacks all ten layers, strongest first', () => {
  const text = '[X@0]\nr.MaxDPR=1\n[Web DeviceProfile]\n+CVars=r.MaxDPR=3\n[SystemSettings]\nr.MaxDPR=2';
  const overrides = ['url', 'console', 'auto', 'code', 'player'].map((layer) => at(layer, 'R.MAXDPR', '4'));
  expect(resolved(text, {}, overrides).stacks.get('r.MaxDPR')!.map(describeEntry)).toEqual([
    'Console',
    'Code',
    'URL',
    'Player',
    'Auto',
    'Profile (Web, 1.ini:4)',
    'Project (SystemSettings, 1.ini:6)',
    'Scalability (X@0, 1.ini:2)',
    'Tier (epic)',
    'Default',
  ]);
});

describe('a group', () => {
  it.each([
    ['0,1,Cine', 3, 'X@1'],
    ['0,1,Cine', 'cine', 'X@Cine'],
    ['0,1,Cine', 9, 'X@Cine'],
    ['0,1', 4, 'X@1'],
    ['0,4,Cine', 4, 'X@4'],
    ['0,4,Cine', 5, 'X@Cine'],
    ['0,5,Cine', 'Cine', 'X@Cine'],
    ['0,5,Cine', 5, 'X@5'],
    ['0,2', 'Medium', 'X@0'],
    ['1,2,3', 'Low', 'X@1'],
    ['0,3', 2, 'X@3'],
    ['Cine', 3, undefined],
  ])('with the levels %s, asked for %s, uses %s', (levels, wanted, source) => {
    const text = levels.split(',').map((level) => `[X@${level}]\nr.A=1\n`);
    expect(resolved(text, {}, [at('player', 'sg.X', wanted)]).stacks.get('r.A')![0]?.source).toBe(source);
  });

  it("sets nothing at a level without a section, unless the player's tier asked for it", () => {
    const valueWith = (...overrides) =>
      resolved('[X@1]\nr.A=1\n[X@3]\nr.A=3', { tier: 'low' }, overrides).values['r.A'];
    expect([valueWith(), valueWith(at('console', 'sg.X', 2))]).toEqual([undefined, undefined]);
    expect(valueWith(at('player', 'r.QualityTier', 'low'))).toBe(1);
  });

  it('that first appears later wins a shared cvar', () => {
    expect(resolved('[X@0]\n[Y@0]\nr.A=2\n[X@0]\nr.A=1').values['r.A']).toBe(2);
  });

  it('loses a member to a profile, even when the console chose the level', () => {
    const { stacks } = resolved([LEVELS, '[Web DeviceProfile]\n+CVars=r.DetailMode=2'], {}, [
      at('console', 'sg.EffectsQuality', 0),
    ]);
    expect(stacks.get('r.DetailMode')!.map(({ source }) => source)).toEqual(['Web', 'EffectsQuality@0']);
  });

  it.each([
    [75.5, 75.5],
    [1, 80],
    [0, 100],
  ])('for resolution, at %d, gives %d percent', (level, percentage) => {
    const { values } = resolved('[ResolutionQuality@1]\nr.ScreenPercentage=80', {}, [
      at('url', 'sg.ResolutionQuality', level),
    ]);
    expect(values['r.ScreenPercentage']).toBe(percentage);
  });
});

describe('a tier pick', () => {
  const profiles =
    '[Web DeviceProfile]\n+CVars=sg.ShadowQuality=1\n[Web+Boss DeviceProfile]\n+CVars=sg.ShadowQuality=0';

  it.each([
    ['high', 'high', undefined, 1, 2],
    ['high', 'low', undefined, 0, 0],
    ['epic', 'high', undefined, 1, 2],
    ['high', 'medium', 'Boss', 0, 1],
    ['low', 'epic', undefined, 3, 3],
    ['low', 'epic', 'Boss', 0, 3],
  ])(
    'on a %s device, of %s, in the state %s, gives shadows %i and effects %i',
    (tier, picked, state, shadows, effects) => {
      const { values } = resolved([LEVELS, profiles], { tier, state }, [pick(picked)]);
      expect(values).toMatchObject({ 'sg.ShadowQuality': shadows, 'sg.EffectsQuality': effects });
    },
  );

  it("lies beneath its own layer's groups and above those of weaker layers", () => {
    const overrides = [at('url', 'sg.ShadowQuality', 2), at('player', 'sg.EffectsQuality', 2), pick('low', 'url')];
    expect(resolved(LEVELS, {}, overrides).values).toMatchObject({ 'sg.ShadowQuality': 2, 'sg.EffectsQuality': 0 });
  });

  it('moves the built-in limits and keeps the profile', () => {
    const { values, profile } = resolved('', { profile: 'Mobile_Low' }, [pick('high')]);
    expect({ ...values, profile }).toMatchObject({
      profile: 'Mobile_Low',
      'r.MaxMegapixels': 1.5,
      'r.MaxAnisotropy': 8,
    });
  });

  it('never turns a percentage into a level', () => {
    const { values } = resolved('[ScalabilityGroups]\nsg.ResolutionQuality=60', {}, [pick('low')]);
    expect(values['r.ScreenPercentage']).toBe(60);
  });

  it('can be traced from a member', () => {
    const { stacks } = resolved(LEVELS, {}, [pick('medium', 'url')]);
    const causes = causesOf(stacks.get('r.DetailMode')![0], (name) => stacks.get(name));
    expect(causes.map((entry) => `${entry.name} ${describeEntry(entry)}`)).toEqual([
      'sg.EffectsQuality URL (tier medium)',
      'r.QualityTier URL',
    ]);
  });
});
