import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { startGame } from './game.ts';

const KEY = 'cvarcade.auto:test';
const SAMPLE = readFileSync('test/fixtures/auto-v1.json', 'utf8');

function storeWith(text?: string) {
  const items = new Map(text ? [[KEY, text]] : []);
  return {
    items,
    getItem: (key: string) => items.get(key),
    setItem: (key: string, value: string) => items.set(key, value),
  };
}

/** Starts Auto, and draws one frame. `struggle` then plays on until it has settled well below the config. */
function visit(options: Parameters<typeof startGame>[0]) {
  const game = startGame(options);
  const auto = game.auto();
  game.play(0.001, game.light);
  const settings = () => ['r.ScreenPercentage', 'r.Shadows'].map(game.value);
  const struggle = () => game.play(40, () => 24 * game.value('r.Shadows') * game.pixels() + 1);
  return { ...game, auto, first: settings(), settings, struggle };
}

test('the next visit starts where this one settled, and the player’s choices are kept apart', () => {
  const store = storeWith();
  const { struggle, settings } = visit({ store });
  struggle();
  expect(settings()).toEqual([80, 1]);
  expect(visit({ store }).first).toEqual(settings());
  expect([...store.items.keys()]).toEqual([KEY]);
});

test('it opens version 1', () => {
  const { first, auto } = visit({ store: storeWith(SAMPLE) });
  expect([first, auto.status().reason]).toEqual([[80, 1], 'Started where the last visit settled.']);
});

test('it is recalled even if an adapter adds to the config after Auto has started', () => {
  const store = storeWith();
  const [first, second] = [0, 1].map(() => {
    const { auto, quality, play, value, pixels } = startGame({ store });
    auto();
    quality.extend({ cvars: {}, config: '[FoliageQuality@0]\nr.Grass=0' });
    play(0.001, () => 5);
    const percentage = value('r.ScreenPercentage');
    play(20, () => 25 * pixels());
    return percentage;
  });
  expect([first, second]).toEqual([100, 70]);
});

test.each([
  ['another GPU', { device: { renderer: 'NVIDIA GeForce GTX 1070' } }],
  ['another display', { device: { display: { width: 1920, height: 1080 } } }],
  ['another config', { config: '[ShadowQuality@1]\nr.Shared=1' }],
])('%s voids it', (_, options) => {
  expect(visit({ ...options, store: storeWith(SAMPLE) }).first).toEqual([100, 2]);
});

test('one bad visit does not hold a player down', () => {
  const { play, light, settings } = visit({ store: storeWith(SAMPLE) });
  play(30, light);
  expect(settings()).toEqual([100, 2]);
});

test.each([
  '{',
  'null',
  '[]',
  '7',
  SAMPLE.replace(/"scale": ?[\d.]+/, '"scale":"wide"'),
  SAMPLE.replace(/"levels": ?-/, '"levels":'),
])('corrupt data is ignored, and replaced: %s', (text) => {
  const store = storeWith(text);
  const { first, struggle } = visit({ store });
  struggle();
  expect([first, JSON.parse(store.items.get(KEY)!)]).toEqual([[100, 2], JSON.parse(SAMPLE)]);
});

test.each([
  ['data of a newer version', () => SAMPLE.replace(/"version": ?1/, '"version":2')],
  ['a store that answers with promises', () => Promise.resolve(SAMPLE) as never],
  ['a store that throws', () => JSON.parse('forbidden')],
])('%s is neither used nor written to', (_, getItem) => {
  const setItem = vi.fn();
  const { first, struggle, settings } = visit({ store: { getItem, setItem } });
  struggle();
  expect([first, settings(), setItem.mock.calls]).toEqual([[100, 2], [80, 1], []]);
});

test('nothing is saved with store: false, nor from a visit whose load a link has set', () => {
  const store = storeWith();
  vi.stubGlobal('localStorage', store);
  visit({}).struggle();
  vi.unstubAllGlobals();
  visit({ store, url: 'x:?sg.EffectsQuality=3' }).struggle();
  expect(store.items.size).toBe(0);
});
