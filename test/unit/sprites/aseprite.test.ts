import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sheet } from '../../../core/sprites/sheet.ts';

/** Its frames are their regions and packings. */
const texture = {
  width: 999,
  height: 1,
  picture: { width: 999 },
  cut: (region, rest) => ({ texture, region, ...rest }),
};

/** Names are separated by commas, and tags are written as `name from-to`. */
function read(names: string, tags: string, meta = {}) {
  const frames = names.split(', ').map((filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 1 } }));
  const frameTags = [...tags.matchAll(/(\S+) (\d+)-(\d+)/g)].map(([, name, from, to]) => ({
    name,
    from: +from,
    to: +to,
  }));
  const sheet = new Sheet(texture as never, { frames, meta: { frameTags, ...meta } });
  /** The places of an animation's frames in the file, with a dot for a blank. */
  const play = (name: string, sprite?: string) =>
    sheet
      .animation(name, sprite)
      .frames.map(({ region: [x, , w] }) => (w ? x : '.'))
      .join(' ');
  return { sheet, play, all: () => frameTags.map(({ name }) => play(name)) };
}

const own = (names: string) => names.replaceAll(/,|$/g, '.aseprite$&');

test.each([
  ['two sprites', 'crab 0, crab 1, crab 2, gull 0, gull 1', 'scuttle 0-2 flap 0-1', ['0 1 2', '3 4']],
  ['a still sprite between two', own('crab 0, crab 1, tree2, gull 0, gull 1'), 'a 0-1 b 0-1', ['0 1', '3 4']],
  ['tags out of order', own('crab 0, crab 1, crab 2'), 'end 2-2 start 0-1', ['2', '0 1']],
  [
    'nested tags, and a sprite without any',
    own('a 0, a 1, a 2, b 0, b 1, b 2, b 3'),
    'a_all 0-2 end 1-2',
    ['0 1 2', '1 2'],
  ],
  ['nested tags', own('crab 0, crab 1, crab 2'), 'all 0-2 start 0-1 end 2-2', ['0 1 2', '0 1', '2']],
  ["tags that hold their sprite's name", own('a 0, a 1, b 0, b 1, c 0, c 1'), 'b_flap 0-1', ['2 3']],
  ['a file with the name of its tag', own('run 0, run 1, run 2'), 'start 0-0 run 1-2', ['0', '1 2']],
  ['Ignore Empty', own('eye 0, eye 2, eye 3'), 'blink 0-2', ['0 . 1']],
  ['Ignore Empty at both ends', own('eye 1, eye 2'), 'blink 0-3', ['. 0 1 .']],
  ['Ignore Empty in two sprites', own('crab 0, crab 1, gull 0, gull 1'), 'a 0-2 b 0-1', ['0 1 .', '2 3']],
  ['Split Tags', own('a #all 0, a #all 1, a #all 2, a #end 0, a #end 1'), 'all 0-2 end 1-2', ['0 1 2', '3 4']],
  ['Split Layers', own('a (body) 0, a (body) 1, a (hat) 0, a (hat) 1'), 'all 0-1 end 1-1', ['0 1', '1']],
  ['numbers from 1', 'crab_001.png, crab_002.png, gull_001.png, gull_002.png', 'a 0-1 b 0-1', ['0 1', '2 3']],
  ['numbers alone', '0, 1, 2, 0, 1', 'a 0-0 b 1-2 c 0-1', ['0', '1 2', '3 4']],
  ['numbers within a tag', 'sit0, run0, run2, fly0, fly1', 'sit 0-0 run 1-3 fly 0-1', ['0', '1 . 2', '3 4']],
  ['a tag inside another', 'out:0, in:0, out:2, fly:0', 'out 0-2 in 1-1 fly 0-0', ['0 1 2', '1', '3']],
  ['no numbers', 'a-2#go, a-2#go, b-8x8#001, b-8x8#on, b-8x8#on', 'go 0-1 001 0-0 on 1-2', ['0 1', '2', '3 4']],
  ['tags that count through the sheet', 'sit_0, sit_1, go_0, go_1', 'idle 0-1 walk 2-3', ['0 1', '2 3']],
])('tags play their own frames with %s', (_, names, tags, expected) => {
  expect(read(names, tags).all()).toEqual(expected);
});

test.each([{ version: '1.2.34-x64' }, { app: 'https://www.piskelapp.com/' }])(
  'tags skip no frame in a file of %j',
  (meta) => {
    expect(read(own('eye 0, eye 2, eye 3'), 'blink 0-1', meta).all()).toEqual(['0 1']);
  },
);

test('where the file cannot tell, it says so and takes the sprite', () => {
  const { play } = read(own('crab 0, crab 1, gull 0, gull 1, heron 0, heron 1, heron 2'), 'flap 0-1 wade 0-2');
  expect(() => play('flap')).toThrow(
    'Animation "flap": It fits several sprites. Name one as a second argument: "crab", "gull".',
  );
  expect(() => play('flap', 'heron')).toThrow('Animation "flap": It fits no sprite "heron". Name one as');
  expect([play('flap', 'gull'), play('wade')]).toEqual(['2 3', '4 5 6']);
});

test('sprites that share a name for their tags, and layers, each keep their own', () => {
  const { play } = read(own('a (body) 0, a (body) 1, a (hat) 0, a (hat) 1, b 0, b 1'), 'walk 0-1 walk 0-1');
  expect(() => play('walk')).toThrow('"a (body)", "a (hat)", "b"');
  expect(['a', 'hat', 'b'].map((sprite) => play('walk', sprite))).toEqual(['0 1', '2 3', '4 5']);
});

test('sprites whose frames have the same names are told apart by their order', () => {
  const { play } = read('idle:0, idle:1, idle:0, idle:1', 'idle 0-1 idle 0-1');
  expect(() => play('idle')).toThrow('"idle:0", "idle:0 2"');
  expect([play('idle', 'idle:0'), play('idle', 'idle:0 2')]).toEqual(['0 1', '2 3']);
});

test('a tag that was not exported spoils no other', () => {
  const { play } = read(own('a #run 0, a #run 1'), 'idle 0-1 run 2-3');
  expect(play('run')).toBe('0 1');
  expect(() => play('idle')).toThrow('Animation "idle": Its frames, 0 to 1, are not in the sheet.');
});

test("a slice's keys count from its own sprite's first frame", () => {
  const key = (frame: number, x: number) => ({ frame, bounds: { x: 0, y: 0 }, pivot: { x, y: 0 } });
  const slices = [{ keys: [key(0, 1)] }, { keys: [key(0, 2), key(1, 3)] }];
  const { sheet } = read(own('crab 0, crab 1, gull 0, gull 1'), '', { slices });
  expect(sheet.frames.map(({ pivot }) => pivot[0])).toEqual([1, 1, 2, 3]);
});

test('sprites that are tagged from end to end play right in every format of name', () => {
  const formats: ((title: string, tag: string, frame: number, tagFrame: number) => string)[] = [
    (title, _, frame) => `${title} ${frame}.aseprite`,
    (title, tag, _, tagFrame) => `${title} #${tag} ${tagFrame}.aseprite`,
    (title, _, frame) => `${title}-${frame + 1}`,
    (_, tag, frame) => `${tag} ${frame}`,
    (title, tag, _, tagFrame) => `${title}/${tag}/${tagFrame}.png`,
    (title, tag) => `${title}#${tag}`,
  ];
  const sprites = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }), { minLength: 1 });
  const property = fc.property(sprites, fc.constantFrom(...formats), (lengths, format) => {
    const [names, tags, expected] = [[], [], []] as string[][];
    for (const [sprite, tagLengths] of lengths.entries()) {
      let frame = 0;
      for (const length of tagLengths) {
        const tag = `move${tags.length}x`;
        tags.push(`${tag} ${frame}-${frame + length - 1}`);
        const places = Array.from(
          { length },
          (_, step) => names.push(format(`hero${sprite}x`, tag, frame++, step)) - 1,
        );
        expected.push(places.join(' '));
      }
    }
    expect(read(names.join(', '), tags.join(' ')).all()).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
