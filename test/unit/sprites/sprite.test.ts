import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sprite } from '../../../core/sprites/sprite.ts';

const DEFAULTS = { anchorX: 0.5, anchorY: 0.5, usePivot: true, flipX: false, flipY: false, hue: 0, blend: 'normal' };
const fraction = fc.oneof(fc.double(), fc.constantFrom(0, 0.25, 1, 127 / 64, 2, -1));
const write = fc.oneof(
  fc.tuple(fc.constantFrom('anchorX', 'anchorY', 'hue'), fraction),
  fc.tuple(fc.constantFrom('usePivot', 'flipX', 'flipY'), fc.boolean()),
  fc.tuple(fc.constant('blend'), fc.constantFrom('normal', 'add', 'multiply')),
);

test('a packed field reads as it was set, whatever is set beside it, and a copy has them all', () => {
  const property = fc.property(fc.array(write, { maxLength: 20 }), (writes) => {
    const sprite = new Sprite(undefined as never);
    const expected = { ...DEFAULTS };
    for (const [name, value] of writes) {
      sprite[name] = expected[name] = value;
      if (name.startsWith('anchor')) expected.usePivot = false;
    }
    for (const one of [sprite, new Sprite(sprite.frame, sprite), Object.assign(new Sprite(sprite.frame), sprite)]) {
      expect(Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, one[name]]))).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1 });
});
