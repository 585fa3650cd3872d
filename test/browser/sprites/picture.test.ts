import type { Blend, Order } from 'cvarcade/sprites';
import { describe, expect, test } from 'vitest';
import { openKit } from './open-kit.ts';

const inPage = await openKit();

const ORDERS: Order[] = ['submitted', 'depth', 'sorted'];
const ALL_BLENDS: Blend[] = ['normal', 'add', 'multiply'];
const MIXES: Blend[][] = [['normal'], ['add'], ['multiply'], ['normal', 'add'], ALL_BLENDS];

describe.each(ORDERS)('a %s layer', (order) => {
  test.each(MIXES.map((blends) => ({ blends })))('of $blends sprites matches one draw a sprite', async ({ blends }) => {
    for (const textures of [1, 3, 16, 40]) {
      const seed = ORDERS.indexOf(order) * 1000 + MIXES.indexOf(blends) * 100 + textures;
      const { painted, wrong } = await inPage(
        (order, options) => {
          const scene = kit.randomScene(options);
          const { list, camera } = kit.build(scene);
          const actual = kit.capture(() => kit.fill(kit.batcher.layer({ order }), list).render(camera));
          const expected = kit.capture(() => kit.drawReference(scene, order));
          const blank = kit.capture(() => {});
          return { painted: kit.differences(expected, blank, 4), wrong: kit.differences(actual, expected, 4) };
        },
        order,
        { seed, blends, textures },
      );
      expect(painted, `seed ${seed}`).toBeGreaterThan(3000);
      // The two round a corner differently now and then, which moves an edge across a pixel.
      expect(wrong, `seed ${seed}`).toBeLessThan(15);
    }
  });

  test('looks exactly the same with batching off, in one draw a sprite', async () => {
    const result = await inPage(
      (order, blends) => {
        const { list, camera } = kit.build(kit.randomScene({ seed: 1, blends, textures: 20 }));
        const layer = kit.fill(kit.batcher.layer({ order }), list);
        const batched = kit.capture(() => layer.render(camera));
        kit.batcher.batching = false;
        const unbatched = kit.capture(() => layer.render(camera));
        kit.batcher.batching = true;
        return { wrong: kit.differences(batched, unbatched), draws: kit.batcher.stats.draws };
      },
      order,
      ALL_BLENDS,
    );
    expect(result).toEqual({ wrong: 0, draws: 150 });
  });

  test('loses only the sprite that has a NaN or an infinity', async () => {
    const wrong = await inPage(
      (order, blends) => {
        const { list, camera } = kit.build(kit.randomScene({ seed: 2, blends, textures: 20 }));
        const spoiled = ['x', 'y', 'rotation', 'scaleX', 'scaleY', 'anchorX'].flatMap((field) =>
          [NaN, Infinity, -Infinity].map((value) => kit.square({ x: 80, y: 60, z: 1, [field]: value })),
        );
        const mixed = list.flatMap((sprite, i) => [sprite, spoiled[i % spoiled.length]]);
        return kit.differences(kit.show(mixed, { order }, camera), kit.show(list, { order }, camera));
      },
      order,
      ALL_BLENDS,
    );
    expect(wrong).toBe(0);
  });

  test('draws the same from arrays as from single sprites, whichever arrays are given', async () => {
    const wrong = await inPage((order) => {
      const { list, camera } = kit.build(kit.randomScene({ seed: 3, blends: ['normal'], textures: 20 }));
      const optional = ['z', 'rotation', 'scaleX', 'scaleY', 'tint', 'alpha', 'hue', 'frame'] as const;
      const choices = [[], ...optional.map((name) => [name]), ['rotation', 'tint', 'alpha'] as const, optional];
      const templates = [
        kit.square({ rotation: 1, tint: 0x80ff40, alpha: 0.8, hue: 1, flipX: true }),
        list[0],
        list[1],
      ];
      return choices.flatMap((names) =>
        templates.flatMap((template) => {
          const arrays = { x: Float32Array.from(list, ({ x }) => x), y: Float32Array.from(list, ({ y }) => y) };
          for (const name of names) {
            if (name === 'frame') {
              Object.assign(arrays, { frames: list.map(({ frame }) => frame), frame: Uint16Array.from(list.keys()) });
            } else {
              const values = list.map((sprite) => sprite[name]);
              Object.assign(arrays, { [name]: name === 'tint' ? new Uint32Array(values) : new Float32Array(values) });
            }
          }
          const singles = list.map((sprite) => {
            const own = ['x', 'y', ...names].map((name) => [name, Reflect.get(sprite, name)]);
            return new kit.Sprite(template.frame, Object.assign({}, template, Object.fromEntries(own)));
          });
          const layer = kit.batcher.layer({ order });
          // A swarm may share its details, which whatever follows it must not disturb.
          return ['alone', 'then one', 'twice'].flatMap((how) => {
            layer.begin();
            layer.drawMany(template, arrays);
            if (how === 'then one') layer.draw(list[2]);
            if (how === 'twice') layer.drawMany(template, arrays, 70);
            layer.end();
            const after = how === 'alone' ? [] : how === 'twice' ? singles.slice(0, 70) : [list[2]];
            const expected = kit.show([...singles, ...after], { order }, camera);
            const actual = kit.capture(() => layer.render(camera), 0);
            return kit.differences(actual, expected, 1) ? [`${names.join()}: ${how}`] : [];
          });
        }),
      );
    }, order);
    expect(wrong).toEqual([]);
  });
});

test('a sorted layer regroups into far fewer draws, and not a pixel changes', async () => {
  for (const seed of [1, 2, 3]) {
    const { wrong, regrouped, inOrder } = await inPage(
      (seed, blends) => {
        const { list, camera } = kit.build(kit.randomScene({ seed, blends, textures: 30, count: 300 }));
        const actual = kit.show(list, { order: 'sorted' }, camera);
        const regrouped = kit.batcher.stats.draws;
        const expected = kit.show(
          list.toSorted((a, b) => a.z - b.z),
          {},
          camera,
        );
        return { wrong: kit.differences(actual, expected), regrouped, inOrder: kit.batcher.stats.draws };
      },
      seed,
      ALL_BLENDS,
    );
    expect(wrong).toBe(0);
    expect(regrouped).toBeLessThan(inOrder / 4);
  }
});

test.each([
  ['as it is', {}, 'red green blue white'],
  ['turned a quarter clockwise', { rotation: Math.PI / 2 }, 'blue red white green'],
  ['flipped across', { flipX: true }, 'green red white blue'],
  ['flipped upside down', { flipY: true }, 'blue white red green'],
  ['anchored at its top left', { anchorX: 0, anchorY: 0 }, 'black black black red'],
  ['flipped in place', { anchorX: 0, anchorY: 0, flipX: true }, 'black black black green'],
  ['mirrored about its anchor', { anchorX: 0, anchorY: 0, scaleX: -10 }, 'black black red black'],
  ['tinted', { tint: 0xff0000 }, 'red black black red'],
  ['with its hue a third of a turn on', { hue: (2 * Math.PI) / 3 }, 'green blue red white'],
  ['with an alpha above 1', { alpha: 7 }, 'red green blue white'],
  ['with an alpha below 0', { alpha: -0.2 }, 'black black black black'],
])('a picture of four colours can be drawn %s', async (_, values, expected) => {
  const colors = await inPage((values) => {
    const texture = kit.batcher.texture(kit.paint(['#f00', '#0f0'], ['#00f', '#fff']), { filter: 'nearest' });
    kit.show([kit.square({ frame: texture.frame(), ...values })]);
    return [kit.colorAt(5, 5), kit.colorAt(15, 5), kit.colorAt(5, 15), kit.colorAt(15, 15)];
  }, values);
  const names: Record<string, string> = { f00: 'red', '0f0': 'green', '00f': 'blue', fff: 'white', '000': 'black' };
  expect(colors.map((color) => names[color[0] + color[2] + color[4]]).join(' ')).toBe(expected);
});
