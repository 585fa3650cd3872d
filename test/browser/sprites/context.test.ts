import { describe, expect, test } from 'vitest';
import { bundle } from '../../support/site.ts';
import { openKit } from './open-kit.ts';

const inPage = await openKit();

describe('a shared context', () => {
  test('gives the same picture whatever state other code left, and gets its defaults back', async () => {
    const result = await inPage(() => {
      const scene = kit.randomScene({ seed: 5, blends: ['normal', 'add'], textures: 3 });
      const draw = (disturb: (gl: WebGL2RenderingContext) => void) => {
        const batcher = new kit.Batcher(new OffscreenCanvas(160, 120));
        const { list, camera } = kit.build(scene, batcher);
        batcher.clearCanvas();
        disturb(batcher.gl);
        kit.fill(batcher.layer({ order: 'depth' }), list).render(camera);
        return batcher.gl;
      };
      const clean = draw(() => {});
      const gl = draw((gl) => {
        for (const switched of [gl.CULL_FACE, gl.DEPTH_TEST, gl.POLYGON_OFFSET_FILL]) gl.enable(switched);
        gl.cullFace(gl.FRONT_AND_BACK);
        gl.depthFunc(gl.NEVER);
        gl.depthMask(false);
        gl.blendEquation(gl.MIN);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        for (const name of [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS]) gl.pixelStorei(name, 3);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
        gl.enableVertexAttribArray(0);
        for (let unit = 0; unit < 18; unit++) {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
          gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8UI, 1, 1);
          gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
          gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
          if (unit !== 3) gl.bindSampler(unit, gl.createSampler());
        }
      });
      const fresh = new OffscreenCanvas(1, 1).getContext('webgl2')!;
      const state = [
        ...(['BLEND', 'BLEND_SRC_RGB', 'BLEND_DST_RGB', 'BLEND_EQUATION', 'CULL_FACE', 'ACTIVE_TEXTURE'] as const),
        ...(['DEPTH_TEST', 'DEPTH_FUNC', 'DEPTH_WRITEMASK', 'VERTEX_ARRAY_BINDING'] as const),
        ...(['UNPACK_FLIP_Y_WEBGL', 'UNPACK_PREMULTIPLY_ALPHA_WEBGL'] as const),
      ];
      return {
        error: gl.getError(),
        painted: kit.differences(kit.pixels(gl), new Uint8Array(160 * 120 * 4)) > 3000,
        wrong: kit.differences(kit.pixels(gl), kit.pixels(clean)),
        leftChanged: state.filter((name) => gl.getParameter(gl[name]) !== fresh.getParameter(gl[name])),
      };
    });
    expect(result).toEqual({ error: 0, painted: true, wrong: 0, leftChanged: [] });
  });

  test('is drawn into its bound half-float target and viewport, where light adds up past white', async () => {
    const { reds, withoutDepth } = await inPage(() => {
      const { gl, batcher } = kit;
      gl.getExtension('EXT_color_buffer_float');
      const target = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, target);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, 4, 1);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
      gl.viewport(1, 0, 2, 1);
      const light = kit.square({ x: 5, y: 5, blend: 'add' });
      kit.fill(batcher.layer(), [light, light, light]).render(new kit.Camera(20, 10));
      const values = new Float32Array(16);
      gl.readPixels(0, 0, 4, 1, gl.RGBA, gl.FLOAT, values);
      return {
        reds: [...values].filter((_, i) => i % 4 === 0),
        withoutDepth: kit.failure(() => kit.fill(batcher.layer({ order: 'depth' }), [light]).render()),
      };
    });
    expect(reds).toEqual([0, 3, 0, 0]);
    expect(withoutDepth).toBe('This layer needs a target with a depth buffer.');
  });
});

test('static layers come back after each loss of the context, with those made while it was lost', async () => {
  const results = await inPage(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 120 });
    const batcher = new kit.Batcher(canvas);
    const control = batcher.gl.getExtension('WEBGL_lose_context')!;
    const event = (name: string) =>
      new Promise((done) => canvas.addEventListener(name, () => setTimeout(done), { once: true }));
    const scene = kit.randomScene({ seed: 6, blends: ['normal', 'multiply'], textures: 20 });
    const { list, camera } = kit.build(scene, batcher);
    const layers = [kit.fill(batcher.layer({ order: 'depth' }), list)];
    const look = (layer = layers[0]) => (batcher.clearCanvas(), layer.render(camera), kit.pixels(batcher.gl));
    const before = look();
    const results = [];
    for (let loss = 0; loss < 2; loss++) {
      control.loseContext();
      look();
      await event('webglcontextlost');
      layers.push(kit.fill(batcher.layer({ order: 'depth' }), kit.build(scene, batcher).list));
      look(layers.at(-1));
      control.restoreContext();
      await event('webglcontextrestored');
      results.push({
        wrong: layers.map((layer) => kit.differences(look(layer), before)),
        error: batcher.gl.getError(),
      });
    }
    return { painted: kit.differences(before, new Uint8Array(before.length)) > 1000, results };
  });
  expect(results).toEqual({
    painted: true,
    results: [
      { wrong: [0, 0], error: 0 },
      { wrong: [0, 0, 0], error: 0 },
    ],
  });
});

test('disposing of a batcher deletes everything that it made', async () => {
  const { made, alive } = await inPage(() => {
    const gl = new OffscreenCanvas(8, 8).getContext('webgl2')!;
    const checks: (() => boolean)[] = [];
    for (const kind of ['Texture', 'Buffer', 'VertexArray', 'Program', 'Shader']) {
      const create = Reflect.get(gl, `create${kind}`).bind(gl);
      Reflect.set(gl, `create${kind}`, (...args: number[]) => {
        const object = create(...args);
        checks.push(() => Reflect.get(gl, `is${kind}`).call(gl, object));
        return object;
      });
    }
    const batcher = new kit.Batcher(gl);
    kit
      .fill(batcher.layer(), kit.build(kit.randomScene({ seed: 7, blends: ['add'], textures: 2 }), batcher).list)
      .render();
    const made = checks.filter((isAlive) => isAlive()).length;
    batcher.dispose();
    gl.useProgram(null);
    return { made, alive: checks.filter((isAlive) => isAlive()).length };
  });
  expect(made).toBeGreaterThan(6);
  expect(alive).toBe(0);
});

test('each mistake gets an error that names it', async () => {
  const messages = await inPage(() => {
    const { batcher, failure, square, fill } = kit;
    const open = () => {
      const layer = batcher.layer();
      layer.begin();
      return layer;
    };
    const texture = batcher.texture(kit.paint(['#fff', '#fff']));
    const doomed = batcher.texture(kit.paint(['#fff']));
    const sprite = new kit.Sprite(doomed.frame());
    const kept = fill(batcher.layer(), [sprite]);
    doomed.dispose();
    const other = new kit.Batcher(new OffscreenCanvas(1, 1));
    const foreign = new kit.Sprite(other.texture(kit.paint(['#fff'])).frame());
    const gone = new kit.Batcher(kit.gl);
    const goneLayer = gone.layer();
    gone.dispose();
    const taken = document.createElement('canvas');
    taken.getContext('2d');
    const two = { x: new Float32Array(2), y: new Float32Array(2) };
    return {
      beforeBegin: failure(() => batcher.layer().draw(square())),
      afterEnd: failure(() => fill(batcher.layer(), [square()]).draw(square())),
      manyOutside: failure(() => batcher.layer().drawMany(square(), two)),
      renderOpen: failure(() => open().render()),
      drawDisposed: failure(() => open().draw(sprite)),
      renderDisposed: failure(() => kept.render()),
      foreign: failure(() => open().draw(foreign)),
      goneLayer: failure(() => goneLayer.begin()),
      goneBatcher: failure(() => gone.layer()),
      noWebGL2: failure(() => new kit.Batcher(taken)),
      webGL1: failure(() => new kit.Batcher(new OffscreenCanvas(1, 1).getContext('webgl') as never)),
      textureAsFrame: failure(() => open().draw(new kit.Sprite(texture as never))),
      blend: failure(() => open().draw(square({ blend: 'additive' as never }))),
      order: failure(() => batcher.layer({ order: 'z' as never })),
      mipmaps: failure(() => texture.setFiltering({ mipmaps: true as never })),
      frame: failure(() => texture.frame(1, 0, 2, 1)),
      spacing: failure(() => texture.grid(1, 1, -1)),
      margin: failure(() => texture.grid(1, 1, 0, -1)),
      loading: failure(() => batcher.texture(new Image())),
      huge: failure(() => batcher.texture(new ImageData(100_000, 1))).replace(/allows \d+/, 'allows N'),
      short: failure(() => open().drawMany(square(), { ...two, alpha: new Float32Array(1) })),
      index: failure(() =>
        open().drawMany(square(), { ...two, frame: Uint16Array.of(0, 1), frames: [texture.frame()] }),
      ),
    };
  });
  const noWebGL2 = 'Sprites need WebGL2. This browser lacks it, or the canvas has another kind of context.';
  expect(messages).toEqual({
    beforeBegin: 'layer.draw() was called outside begin() and end().',
    afterEnd: 'layer.draw() was called outside begin() and end().',
    manyOutside: 'layer.drawMany() was called outside begin() and end().',
    renderOpen: 'layer.render() was called before end().',
    drawDisposed: 'The 1×1 texture has been disposed.',
    renderDisposed: 'The 1×1 texture has been disposed.',
    foreign: 'The 1×1 texture belongs to another batcher.',
    goneLayer: 'layer.begin() was called on a disposed layer.',
    goneBatcher: 'The batcher has been disposed.',
    noWebGL2,
    webGL1: noWebGL2,
    textureAsFrame: 'A sprite needs a frame, from texture.frame() or texture.grid().',
    blend: 'blend is "additive", which is not one of: normal, add, multiply.',
    order: 'order is "z", which is not one of: submitted, depth, sorted.',
    mipmaps: 'mipmaps is true, which is not one of: none, nearest, linear.',
    frame: 'A frame of 2×1 at 1, 0 does not fit a texture of 2×1.',
    spacing: 'A grid cannot have a spacing of -1.',
    margin: 'A grid cannot have a margin of -1.',
    loading: 'The picture is empty. Is it still loading, or already closed?',
    huge: 'The picture is 100000×1, and this device allows N a side.',
    short: 'drawMany() was asked for 2 sprites, but "alpha" has 1.',
    index: 'frame[1] is 1, but "frames" has no such entry.',
  });
});

test('draws in a worker, which has no document', async () => {
  const pixel = await inPage(
    (code) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), {
          type: 'module',
        });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message);
      }),
    await bundle('test/browser/sprites/worker.page.ts'),
  );
  expect(pixel).toEqual([0, 255, 0, 255]);
});
