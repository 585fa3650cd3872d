import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolve, type Override } from '../../../core/cascade/resolve.ts';
import { compile } from '../../../core/config/compile.ts';
import { cvar } from '../../../core/cvars/declare.ts';
import { readLink } from '../../../core/runtime/choices.ts';
import { exportIni, iniTargets } from '../../../extension/panel/model/ini-export.ts';
import { exportLink } from '../../../extension/panel/model/link-export.ts';
import { filesFrom, LEVELS } from '../../support/config.ts';

const cvars = {
  'g.Title': cvar.string(''),
  'r.Gamma': cvar.float(2, { player: true }),
  'r.DetailMode': cvar.int(2),
};
const typed = (values: object): Override[] =>
  Object.entries(values).map(([name, value]) => ({ layer: 'console', name, value }));

function gameWith(texts: string[], overrides: Override[], url = 'http://localhost/') {
  const config = compile({ cvars, files: filesFrom(texts) });
  const situation = { device: {}, tier: 'high' as const };
  return { config, situation, overrides, url, forced: {}, selection: resolve(config, situation).selection };
}

/** Exports, pastes where the panel says to, and resolves with no experiment left. */
function paste(texts: string[], overrides: Override[], to: string) {
  const game = gameWith(texts, overrides);
  const exported = exportIni(
    game,
    iniTargets(game.config).find(({ name }) => name === to)!,
  );
  const edited = texts.map((text, index) =>
    exported.file === `${index + 1}.ini` ? `${text}\n${exported.text}` : text,
  );
  const { stacks } = resolve(gameWith(edited, []).config, game.situation);
  return { ...exported, valueOf: (name: string) => stacks.get(name)![0]!.value };
}

const awkwardText = fc.string({ unit: fc.constantFrom(...String.raw`"'\;#/ =()[],&%+?aé1`.split('')) });
const seeded = { seed: 7, numRuns: 300 };

describe('Copy as ini', () => {
  test.each(['EffectsQuality@2', 'Desktop_High'])('any text and any number survive being pasted into %s', (target) => {
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((one) => one + 0);
    const property = fc.property(awkwardText, number, (title, gamma) => {
      const { valueOf, warnings } = paste([LEVELS], typed({ 'g.Title': title, 'r.Gamma': gamma }), target);
      expect([valueOf('g.Title'), valueOf('r.Gamma'), warnings]).toEqual([title, gamma, []]);
    });
    fc.assert(property, seeded);
  });

  test('a line that the profile has already, beaten by a later one, still takes effect', () => {
    const texts = ['[Desktop DeviceProfile]\n+CVars=r.Gamma=1', '[Desktop DeviceProfile]\n+CVars=r.Gamma=3', LEVELS];
    const { file, valueOf, warnings } = paste(texts, typed({ 'r.Gamma': 1 }), 'Desktop');
    expect([file, valueOf('r.Gamma'), warnings]).toEqual(['2.ini', 1, []]);
  });

  test('it names what would outrank the lines', () => {
    const texts = [LEVELS, '[Desktop DeviceProfile]\n+CVars=r.DetailMode=0'];
    expect(paste(texts, typed({ 'r.DetailMode': 1 }), 'EffectsQuality@2').warnings).toEqual([
      'r.DetailMode would be 0: Profile (Desktop, 2.ini:2) outranks these lines.',
    ]);
  });

  test('it says what a level cannot hold, and when the target is not in force', () => {
    const { text, warnings } = paste([LEVELS], typed({ 'sg.ShadowQuality': 0, 'r.Gamma': 1 }), 'EffectsQuality@0');
    expect(text).toBe('[EffectsQuality@0]\nr.Gamma=1\n');
    expect(warnings).toEqual([
      expect.stringContaining('sg.ShadowQuality is left out'),
      expect.stringContaining('not in force'),
    ]);
  });

  test('a tier picked in the console gives the same levels from a profile, or a warning', () => {
    const { valueOf, warnings } = paste([LEVELS], typed({ 'r.QualityTier': 'low' }), 'Desktop_High');
    expect(valueOf('r.DetailMode') === 0).toBe(warnings.length === 0);
  });
});

describe('Copy link', () => {
  test('the game reads back any text', () => {
    const property = fc.property(awkwardText, (title) => {
      expect(readLink(exportLink(gameWith([], typed({ 'g.Title': title }))).text).get('g.title')!.value).toBe(title);
    });
    fc.assert(property, seeded);
  });

  test("the page's own parameters and its hash stay, and those that an experiment replaces go", () => {
    const game = gameWith(
      [],
      typed({ 'r.QualityTier': 'low', 'r.Gamma': 1 }),
      'http://a/?TIER=high&room=a%20b;r.gamma=3#x?y',
    );
    expect(exportLink(game)).toEqual({ text: 'http://a/?room=a%20b&tier=low&r.Gamma=1#x?y', warnings: [] });
  });

  test('it says what production ignores, what outranks it and what no link carries', () => {
    const overrides: Override[] = [
      ...typed({ 'r.DetailMode': 0 }),
      { layer: 'code', name: 'r.DetailMode', value: 1 },
      { layer: 'player', name: 'r.Gamma', value: 1 },
    ];
    expect(
      exportLink({ ...gameWith([], overrides), emulating: 'LowPhone', forced: { state: 'Boss' } }).warnings,
    ).toEqual([
      'A production build ignores this: r.DetailMode is not a player setting.',
      "The game's code sets r.DetailMode, and outranks a link.",
      'The link does not carry the emulation of LowPhone, the forced state, the saved r.Gamma.',
    ]);
  });
});
