import { expect, test } from 'vitest';
import { openKit } from './open-kit.ts';

const inPage = await openKit();
const NO_BREAKS = { layer: 0, textures: 0, blend: 0, unbatched: 0 };

test('5,000 normal and additive sprites that vary every field over 16 textures take one draw', async () => {
  const { calls, stats } = await inPage(() => {
    const { list, camera } = kit.build(
      kit.randomScene({ seed: 1, blends: ['normal', 'add'], textures: 16, count: 5000 }),
    );
    const { gl } = kit;
    const drawElements = gl.drawElements.bind(gl);
    let calls = 0;
    gl.drawElements = (...args) => (calls++, drawElements(...args));
    kit.show(list, {}, camera);
    Reflect.deleteProperty(gl, 'drawElements');
    return { calls, stats: kit.batcher.stats };
  });
  expect(calls).toBe(1);
  expect(stats).toMatchObject({ sprites: 5000, draws: 1, spritesPerDraw: 5000, breaks: NO_BREAKS });
});

test('the stats say why each batch broke, and reset in place', async () => {
  const { counted, reset, same } = await inPage(() => {
    const { batcher, square, fill } = kit;
    const { stats } = batcher;
    const { breaks } = stats;
    const many = Array.from({ length: 33 }, () => square({ frame: batcher.texture(kit.paint(['#fff'])).frame() }));
    kit.capture(() => {
      fill(batcher.layer(), many).render();
      fill(batcher.layer(), []).render();
      fill(batcher.layer(), [square(), square({ blend: 'multiply' }), square({ blend: 'add' })]).render();
      batcher.batching = false;
      fill(batcher.layer(), [square(), square(), square(), square()]).render();
      batcher.batching = true;
    });
    const counted = structuredClone(stats);
    batcher.resetStats();
    return { counted, reset: stats, same: batcher.stats === stats && stats.breaks === breaks };
  });
  const breaks = { layer: 2, textures: 2, blend: 2, unbatched: 3 };
  expect(counted).toMatchObject({ sprites: 40, draws: 10, spritesPerDraw: 4, breaks });
  expect(reset).toEqual({ sprites: 0, draws: 0, spritesPerDraw: 0, bytes: 0, breaks: NO_BREAKS });
  expect(same).toBe(true);
});

test('a layer uploads when it has been filled, and never again', async () => {
  const bytes = await inPage(() => {
    const list = Array.from({ length: 100 }, () => kit.square());
    kit.show(list);
    const layer = kit.fill(kit.batcher.layer(), list);
    const sent = (camera?: InstanceType<typeof kit.Camera>) => (
      kit.capture(() => layer.render(camera)),
      kit.batcher.stats.bytes
    );
    const first = [sent(), sent(), sent(new kit.Camera(10, 10))];
    kit.fill(layer, list.slice(50));
    const refilled = sent();
    layer.begin();
    layer.drawMany(list[0], { x: new Float32Array(100), y: new Float32Array(100) });
    layer.end();
    return [...first, refilled, sent()];
  });
  expect(bytes).toEqual([3200, 0, 0, 1600, 3200]);
});

test('a sprite takes 32 bytes, whatever its fields', async () => {
  const bytes = await inPage(() => {
    const { list } = kit.build(kit.randomScene({ seed: 4, blends: ['normal', 'multiply'], textures: 2, count: 2001 }));
    const sent = (sprites: typeof list) => (kit.show(sprites), kit.batcher.stats.bytes);
    sent(list);
    return [sent(list), sent(list.map(({ frame }) => new kit.Sprite(frame)))];
  });
  expect(bytes).toEqual([2001 * 32, 2001 * 32]);
});

test('frames keep their pictures past the 16,384th', async () => {
  const colors = await inPage(() => {
    const batcher = new kit.Batcher(new OffscreenCanvas(8, 1));
    const frames = batcher.texture(kit.paint(['#f00'], ['#00f']), { width: 100, height: 164 }).grid(1, 1);
    const at = (x: number, frame: number, values = {}) => new kit.Sprite(frames[frame], { x, y: 0.5, ...values });
    const layer = batcher.layer();
    layer.begin();
    for (const sprite of [at(0.5, 9), at(1.5, 16_393), at(2.5, 9), at(3.5, 9, { scaleX: 0 })]) layer.draw(sprite);
    const y = Float32Array.of(0.5, 0.5, 0.5);
    layer.drawMany(at(0, 9), { x: Float32Array.of(4.5, 5.5, 6.5), y, frames, frame: Uint16Array.of(9, 16_399, 9) });
    layer.draw(at(7.5, 9));
    layer.end();
    layer.render();
    return Array.from({ length: 8 }, (_, x) => kit.colorAt(x, 0, batcher.gl)).join(' ');
  });
  expect(colors).toBe('ff0000 0000ff ff0000 000000 ff0000 0000ff ff0000 ff0000');
});

test('a long run of arrays, after other sprites and up to the end of the pool, is drawn as single sprites are', async () => {
  const { wrong, capacity } = await inPage(() => {
    const { list } = kit.build(kit.randomScene({ seed: 9, blends: ['normal'], textures: 3, count: 2048 }));
    const plain = list.map(({ frame, x, y, rotation }) => new kit.Sprite(frame, { x, y, rotation }));
    const rest = plain.slice(7);
    const [x, y, rotation] = (['x', 'y', 'rotation'] as const).map((name) =>
      Float32Array.from(rest, (sprite) => sprite[name]),
    );
    const layer = kit.fill(kit.batcher.layer(), plain);
    layer.begin();
    for (const sprite of plain.slice(0, 7)) layer.draw(sprite);
    layer.drawMany(plain[0], {
      x,
      y,
      rotation,
      frames: rest.map(({ frame }) => frame),
      frame: Uint16Array.from(rest.keys()),
    });
    layer.end();
    return {
      wrong: kit.differences(
        kit.capture(() => layer.render(), 0),
        kit.show(plain),
      ),
      capacity: layer.capacity,
    };
  });
  expect({ wrong, capacity }).toEqual({ wrong: 0, capacity: 2048 });
});

test('a draw feeds attribute 0 from a buffer, which spares Firefox on macOS from emulating it', async () => {
  const seen = await inPage(() => {
    const { gl } = kit;
    const seen: unknown[] = [];
    gl.drawElements = () => {
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      seen.push(gl.getAttribLocation(program, gl.getActiveAttrib(program, 0)!.name));
      seen.push(gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED));
    };
    kit.show([kit.square()]);
    Reflect.deleteProperty(gl, 'drawElements');
    return seen;
  });
  expect(seen).toEqual([0, true]);
});

test('two layers can be filled by turns, from the same textures in another order', async () => {
  const wrong = await inPage(() => {
    const { list } = kit.build(kit.randomScene({ seed: 2, blends: ['normal'], textures: 9 }));
    const [first, second] = [kit.batcher.layer(), kit.batcher.layer()];
    first.begin();
    second.begin();
    list.forEach((sprite, i) => (first.draw(sprite), second.draw(list.at(-1 - i)!)));
    first.end();
    second.end();
    return kit.differences(
      kit.capture(() => (first.render(), second.render()), 0),
      kit.show([...list, ...list.toReversed()]),
    );
  });
  expect(wrong).toBe(0);
});

test('a million sprites are drawn in one call, and the pool is then reused and can be trimmed', async () => {
  const result = await inPage(() => {
    const layer = kit.batcher.layer({ order: 'sorted' });
    const sprite = kit.square({ x: -100 });
    layer.begin();
    layer.draw(kit.square({ tint: 0xff0000, z: 1 }));
    layer.draw(kit.square({ x: 30, tint: 0x0000ff, z: -1 }));
    while (layer.count < 999_999) layer.draw(sprite);
    layer.draw(kit.square({ x: 15, tint: 0x00ff00 }));
    layer.end();
    const look = () => (kit.capture(() => layer.render(), 0), [12, 18, 30].map((x) => kit.colorAt(x, 10)));
    const million = { colors: look(), sprites: kit.batcher.stats.sprites, draws: kit.batcher.stats.draws };
    const grown = layer.capacity;
    const reused = kit.fill(layer, [kit.square()]).capacity === grown;
    kit.batcher.trim();
    return { million, reused, trimmed: layer.capacity, colors: look() };
  });
  expect(result).toEqual({
    million: { colors: ['ff0000', '00ff00', '0000ff'], sprites: 1_000_000, draws: 1 },
    reused: true,
    trimmed: 1024,
    colors: ['ffffff', '000000', '000000'],
  });
});
