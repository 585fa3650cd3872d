import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolve, type Override } from '../../../core/kernel/cascade/resolve.ts';
import { compile } from '../../../core/kernel/config/compile.ts';
import { cvar } from '../../../core/kernel/cvars/declare.ts';
import { readLink } from '../../../core/kernel/runtime/choices.ts';
import { exportLink } from '../../../extension/panel/model/link-export.ts';
import { filesFrom } from '../../support/config.ts';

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

const awkwardText = fc.string({ unit: fc.constantFrom(...String.raw`"'\;#/ =()[],&%+?aé1`.split('')) });
const seeded = { seed: 7, numRuns: 300 };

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
