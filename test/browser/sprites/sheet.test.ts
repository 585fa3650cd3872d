import { expect, test } from 'vitest';
import { openKit } from './open-kit.ts';

const inPage = await openKit();

test('a trimmed, rotated or pivoted frame is drawn as its whole picture would be, singly or from arrays', async () => {
  const { wrong, painted } = await inPage(() => {
    const kept = kit.paint(['#f00', '#0f0', '#00f'], ['#ff0', '#0ff', '#f0f']);
    const whole = new OffscreenCanvas(8, 6).getContext('2d')!;
    whole.drawImage(kept, 4, 1);
    const packed = new OffscreenCanvas(8, 4).getContext('2d')!;
    packed.drawImage(kept, 0, 0);
    packed.setTransform(0, 1, -1, 0, 5, 0);
    packed.drawImage(kept, 0, 0);
    const trim = { spriteSourceSize: { x: 4, y: 1, w: 3, h: 2 }, sourceSize: { w: 8, h: 6 } };
    const [upright, turned] = [
      { frame: { x: 0, y: 0, w: 3, h: 2 }, ...trim },
      { frame: { x: 3, y: 0, w: 3, h: 2 }, rotated: true, ...trim },
    ];
    const { frames } = new kit.Sheet(kit.batcher.texture(packed.canvas, { filter: 'nearest' }), {
      frames: [upright, turned, { ...turned, pivot: { x: 0.25, y: 1 } }, { ...upright, anchor: { x: 0.25, y: 1 } }],
    });
    const plain = kit.batcher.texture(whole.canvas, { filter: 'nearest' }).frame();
    const poses = [
      {},
      { flipX: true },
      { flipY: true, rotation: Math.PI / 2 },
      { scaleX: -4, rotation: Math.PI },
      { anchorX: 0, anchorY: 1, flipX: true },
      { anchorX: 0.5, anchorY: 0.5 },
      { anchorX: -0.25, anchorY: 1 / 3, flipY: true },
    ];
    const results = frames.flatMap((frame, index) =>
      poses.map((pose) => {
        const values = { x: 80, y: 60, scaleX: 4, scaleY: 6, ...pose };
        const expected = kit.show([
          new kit.Sprite(plain, { ...(index > 1 && { anchorX: 0.25, anchorY: 1 }), ...values }),
        ]);
        const layer = kit.batcher.layer();
        layer.begin();
        layer.drawMany(new kit.Sprite(plain, values), {
          x: Float32Array.of(80),
          y: Float32Array.of(60),
          frame: Uint16Array.of(index),
          frames,
        });
        layer.end();
        const drawn = [kit.show([new kit.Sprite(frame, values)]), kit.capture(() => layer.render(), 0)];
        return {
          wrong: drawn.map((actual) => kit.differences(actual, expected)),
          painted: kit.differences(expected, kit.show([])),
        };
      }),
    );
    return { wrong: results.flatMap(({ wrong }) => wrong), painted: results.map(({ painted }) => painted) };
  });
  expect(wrong).toEqual(Array(56).fill(0));
  expect(painted).toEqual(Array(28).fill(6 * 4 * 6));
});

test('a sprite goes back to the pivot, from any anchor', async () => {
  const wrong = await inPage(() => {
    const entry = { frame: { x: 0, y: 0, w: 1, h: 1 }, pivot: { x: 0, y: 1 } };
    const [frame] = new kit.Sheet(kit.batcher.texture(kit.paint(['#fff'])), { frames: [entry] }).frames;
    const atPivot = kit.show([kit.square({ frame })]);
    return [0.5, 0.9].flatMap((anchor) => {
      const sprite = Object.assign(kit.square({ frame }), { anchorX: anchor, anchorY: anchor });
      return [false, true].map(
        (usePivot) => kit.differences(kit.show([Object.assign(sprite, { usePivot })]), atPivot) > 0,
      );
    });
  });
  expect(wrong).toEqual([true, false, true, false]);
});

test.each([
  ['Inner Padding', 6, { x: 0, y: 0, w: 6, h: 6 }, 4, 1, undefined],
  ['a scale of 0.5', 2, { x: 0, y: 0, w: 2, h: 2 }, 2, '0.5', undefined],
  ['a scale of 2', 8, { x: 0, y: 0, w: 8, h: 8 }, 8, 2, undefined],
  ['a scale of 0.75, whose picture was rounded down', 5, { x: 2.25, y: 2.25, w: 3, h: 3 }, 3, 0.75, undefined],
  ['a scale that its texture already makes up for', 2, { x: 0, y: 0, w: 2, h: 2 }, 2, 0.5, 4],
])('a picture of 4 pixels keeps its size and place in a sheet with %s', async (_, side, frame, kept, scale, width) => {
  const json = {
    frames: [{ frame, spriteSourceSize: { x: 0, y: 0, w: kept, h: kept }, sourceSize: { w: kept, h: kept } }],
    meta: { size: { w: side, h: side }, scale },
  };
  const wrong = await inPage(
    (file, size) => {
      const [{ frame: region, sourceSize }] = file.frames;
      const pen = new OffscreenCanvas(file.meta.size.w, file.meta.size.h).getContext('2d')!;
      const corner = Math.floor(region.x + (region.w - sourceSize.w) / 2);
      Object.assign(pen, { fillStyle: '#fff' }).fillRect(corner, corner, sourceSize.w, sourceSize.h);
      const [only] = new kit.Sheet(kit.batcher.texture(pen.canvas, { width: size, height: size }), file).frames;
      return kit.differences(
        kit.show([new kit.Sprite(only, { x: 10, y: 10 })]),
        kit.show([kit.square({ scaleX: 4, scaleY: 4 })]),
      );
    },
    json,
    width,
  );
  expect(wrong).toBe(0);
});

test('a frame that Ignore Empty left out draws nothing', async () => {
  const painted = await inPage(() => {
    const entry = { frame: { x: 0, y: 0, w: 1, h: 1 } };
    const json = {
      frames: { 'eye 0.aseprite': entry, 'eye 2.aseprite': entry },
      meta: { frameTags: [{ name: 'blink', from: 0, to: 2 }] },
    };
    const { frames } = new kit.Sheet(kit.batcher.texture(kit.paint(['#fff'])), json).animation('blink');
    return frames.map((frame) => kit.differences(kit.show([kit.square({ frame })]), kit.show([])));
  });
  expect(painted).toEqual([100, 0, 100]);
});

const cel = (x: number, duration?: number) => ({
  frame: { x, y: 0, w: 1, h: 2 },
  sourceSize: { w: 4, h: 4 },
  duration,
});
const HASH = { a: cel(0, 100), b: cel(1, 200), c: cel(2, 100) };
const ARRAY = Object.entries(HASH).map(([filename, entry]) => ({ filename, ...entry }));
const tagged = (tag: object) => ({ frames: ARRAY, meta: { frameTags: [{ name: 'walk', from: 0, to: 2, ...tag }] } });

test.each([
  ['a list of names, from a hash', { frames: HASH, animations: { walk: ['c', 'a'] } }, '2020202020'],
  ['a list of names, for Phaser', { textures: [{ frames: ARRAY }], animations: { walk: ['a', 'b'] } }, '0110110110'],
  ['a tag, from a hash', { ...tagged({ from: 1 }), frames: HASH }, '1121121121'],
  ['a tag in reverse', tagged({ direction: 'reverse' }), '2110211021'],
  ['a ping-pong', tagged({ direction: 'pingpong' }), '0112110112'],
  ['a ping-pong in reverse', tagged({ direction: 'pingpong_reverse' }), '2110112110'],
  ['a tag that plays once', tagged({ repeat: '1' }), '0112222222'],
  ['a ping-pong that goes there and back', tagged({ direction: 'pingpong', repeat: '2' }), '0112110000'],
])('an animation plays %s', async (_, json, expected) => {
  const shown = await inPage((json) => {
    const walk = new kit.Sheet(kit.batcher.texture(new ImageData(3, 2)), json).animation('walk');
    return Array.from({ length: 10 }, (_, i) => walk.frameAt(i * 100).x).join('');
  }, json);
  expect(shown).toBe(expected);
});

test("an Aseprite slice gives each frame its pivot, in a texture's own units", async () => {
  const key = (frame: number, x: number) => ({ frame, bounds: { x: 1, y: 1, w: 2, h: 2 }, pivot: { x, y: 3 } });
  const slices = [{ keys: [{ frame: 0, bounds: {} }] }, { keys: [key(0, 0), key(2, 2)] }];
  const read = await inPage(
    (json) => {
      const texture = kit.batcher.texture(new ImageData(3, 2), { width: 6, height: 4 });
      const frames = [
        ...new kit.Sheet(texture, json).frames,
        new kit.Sheet(texture, json, { pivots: false }).frame('c'),
      ];
      return frames.map(({ x, width, pivotX, pivotY }) => [x, width, pivotX, pivotY].join());
    },
    { frames: HASH, meta: { slices, size: { w: 3, h: 2 } } },
  );
  expect(read).toEqual(['0,8,0.25,1', '2,8,0.25,1', '4,8,0.75,1', '4,8,0.5,0.5']);
});

test.each([
  ['{"frames":{}}', 'The sheet has no "frames". Pass the parsed JSON from TexturePacker or Aseprite.'],
  [{ textures: [{}, {}] }, 'The sheet has 2 pictures. Make a Sheet of each entry of "textures".'],
  [{ frames: { d: cel(3) } }, 'Frame "d": A frame of 1×2 at 3, 0 does not fit a texture of 3×2.'],
  [{ frames: { d: { ...cel(2), rotated: true } } }, 'Frame "d": A frame of 2×1 at 2, 0 does not fit a texture of 3×2.'],
  [{ frames: { d: { ...cel(0), triangles: [] } } }, 'Frame "d": It is a polygon. Pack the sheet as rectangles.'],
  [{ frames: { d: null } }, 'Frame "d": "frame.x" is undefined, not a number.'],
  [{ frames: [{ ...cel(0), filename: 'd', pivot: { x: '1' } }] }, 'Frame "d": "pivot.x" is "1", not a number.'],
  [{ frames: { d: cel(0, -1) } }, 'Frame "d": "duration" must be a number above 0.'],
  [{ frames: HASH, animations: { walk: ['d'] } }, 'Animation "walk": The sheet has no frame "d". It has: a, b, c.'],
  [{ frames: HASH, animations: { walk: [] } }, 'Animation "walk": It has no frames.'],
  [tagged({ to: 3 }), 'Animation "walk": It runs from frame 0 to 3, but the last is 2.'],
  [{ frames: HASH }, 'The sheet has no animation "walk". It has: none.'],
])('a faulty sheet gets a message that names the fault: %#', async (json, expected) => {
  const message = await inPage(
    (json) => kit.failure(() => new kit.Sheet(kit.batcher.texture(new ImageData(3, 2)), json).animation('walk')),
    json,
  );
  expect(message).toBe(expected);
});
