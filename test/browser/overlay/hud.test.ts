import type { Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { pageWith } from '../../support/site.ts';
import { enter, hudOf, logOf, openConsole, openKit, script } from './kit.ts';

// The globals of the pages, and the context that `addGl` makes.
declare const canvas, createGl, engines, game, gl, openReportPort, probe, quality, sampleOf;

const { open, injection } = await openKit({
  '/worker.js': await script('worker'),
  '/engines': pageWith('/engines.js'),
  '/engines.js': await script('engines'),
});

async function openWith(path: string, line: string) {
  const page = await open(path);
  await openConsole(page);
  await enter(page, line);
  return page;
}

const addGl = (page: Page) => page.evaluate(() => void (window.gl = createGl(canvas)));

/** Some figures of each of a dozen frames, from when `start` is called in the page. */
async function framesOf(page: Page, start: () => void, figures: string[], wants = {}) {
  const samples = await page.evaluateHandle(
    (names, wanted) => {
      const all: number[][] = [];
      probe.watch((sample) => all.push(names.map((name) => sample[name])), wanted);
      return all;
    },
    figures,
    wants,
  );
  await page.evaluate(start);
  await page.waitForFunction((all) => all.length > 12, { polling: 20 }, samples);
  return samples.evaluate((all) => all.map((one) => one.join()));
}

describe('counts', () => {
  it('every kind of WebGL 2 draw, on several canvases, beside another wrapper', async () => {
    const page = await open('/?still');
    const counted = await page.evaluate(() => {
      const prototype = WebGL2RenderingContext.prototype,
        inner = Reflect.get(prototype, 'drawArrays');
      let wrapped = 0;
      prototype.drawArrays = function (...args) {
        wrapped++;
        return inner.apply(this, args);
      };
      const gl = createGl(canvas),
        other = createGl(new OffscreenCanvas(1, 1));
      const multi = gl.getExtension('WEBGL_multi_draw'),
        SHORT = gl.UNSIGNED_SHORT;
      return sampleOf(() => {
        gl.drawArrays(gl.TRIANGLES, 0, 7);
        gl.drawArrays(gl.LINES, 0, 6);
        prototype.drawElements.call(gl, gl.TRIANGLE_STRIP, 5, SHORT, 0);
        gl.drawRangeElements(gl.TRIANGLE_FAN, 0, 9, 6, SHORT, 0);
        gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 10);
        other.drawElementsInstanced(gl.TRIANGLES, 6, SHORT, 0, 10);
        multi.multiDrawArraysWEBGL(gl.TRIANGLES, [0, 0], 0, [30, 3, 6], 1, 2);
        multi.multiDrawElementsWEBGL(gl.TRIANGLES, [3, 9], 0, SHORT, [0, 0], 0, 2);
        multi.multiDrawArraysInstancedWEBGL(gl.TRIANGLES, [0, 0], 0, [3, 6], 0, [100, 200], 0, 2);
        multi.multiDrawElementsInstancedWEBGL(gl.TRIANGLES, [3], 0, SHORT, [0], 0, [1000], 0, 1);
      }).then((sample) => ({ ...sample, wrapped, error: gl.getError() }));
    });
    const triangles = 2 + 3 + 4 + 10 + 20 + 3 + 4 + 500 + 1000;
    expect(counted).toMatchObject({ draws: 10, triangles, moreDraws: false, wrapped: 2, error: 0 });
  });

  it('the extensions of a WebGL 1 context that is older than the overlay, and owns up to unseen memory', async () => {
    const page = await open('/?still', { late: true });
    const older = await page.evaluateHandle(() => {
      const gl = createGl(canvas, 'webgl');
      return { gl, angle: gl.getExtension('ANGLE_instanced_arrays') };
    });
    await page.evaluate(injection);
    const counted = await older.evaluate(({ gl, angle }) =>
      sampleOf(() => {
        gl.clear(gl.COLOR_BUFFER_BIT);
        angle.drawArraysInstancedANGLE(gl.TRIANGLES, 0, 3, 5);
        angle.drawElementsInstancedANGLE(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0, 5);
      }),
    );
    expect(counted).toMatchObject({ draws: 2, triangles: 15 });
    await openConsole(page);
    await enter(page, 'stat memory');
    await expect.poll(() => hudOf(page)).toContain('Buffers not visible');
  });

  it('switches and uploads, and leaves a faulty call to fail as it would', async () => {
    const page = await open('/?still');
    const counted = await page.evaluate(() => {
      const gl = createGl(canvas),
        [a, b] = [gl.createTexture(), gl.createTexture()];
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      let thrown;
      return sampleOf(
        () => {
          for (const texture of [a, a, b, null, a]) gl.bindTexture(gl.TEXTURE_2D, texture);
          gl.useProgram(program);
          gl.useProgram(program);
          gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
          gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(999));
          gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(4, 4));
          gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(50), 10, 5);
          gl.drawArrays(gl.TRIANGLES, 0, 'many');
          try {
            WebGL2RenderingContext.prototype.drawArrays.call(gl);
          } catch (error) {
            thrown = error.name;
          }
        },
        { details: true },
      ).then((sample) => ({ ...sample, thrown }));
    });
    const expected = { textureSwitches: 3, programSwitches: 1, uploadedBytes: 16 + 64 + 20, triangles: 0 };
    expect(counted).toMatchObject({ ...expected, draws: 1, thrown: 'TypeError' });
  });

  it.each(['three', 'pixi', 'phaser'])('as many draws as %s does itself', async (engine) => {
    const page = await open('/engines');
    const own = await page.evaluateHandle((name) => engines[name](), engine);
    await page.waitForFunction((read) => read().draws > 3, {}, own);
    await openConsole(page);
    await enter(page, 'stat rhi');
    const { draws, triangles = '' } = await own.evaluate((read) => read());
    await expect.poll(() => hudOf(page)).toContain(`Draw calls ${draws}\nTriangles ${triangles}`);
  });
});

declare const draw, loop, unseenFrame;

/** A page whose timestamps are multiples of `grain`, and which kept a way to ask for frames before the overlay came. */
async function openForLoops(path: string, grain = 0.001) {
  const page = await open(path, { late: true });
  await addGl(page);
  await page.evaluate((step) => {
    const native = requestAnimationFrame;
    const coarse = (callback) => native((now) => callback(Math.floor(now / step) * step));
    Object.assign(window, {
      requestAnimationFrame: coarse,
      unseenFrame: coarse,
      draw: () => gl.drawArrays(4, 0, 3),
      loop: (request, work) =>
        void request(function turn() {
          request(turn);
          work();
        }),
    });
  }, grain);
  await page.evaluate(injection);
  return page;
}

const awaitingLoop = () =>
  void (async () => {
    for (;;) {
      await new Promise(requestAnimationFrame);
      draw();
    }
  })();

describe('tells frames apart', () => {
  it.each([
    ['a timer', () => void setInterval(() => draw(), 5)],
    ['an animation frame that the probe cannot see', () => loop(unseenFrame, draw)],
    ['an adapter that begins each frame too', () => loop(requestAnimationFrame, () => (quality.beginFrame(), draw()))],
  ])('in a loop on %s', async (_, start) => {
    const page = await openForLoops('/?core&still');
    await page.evaluate(() => {
      window.draw = () => (quality.beginFrame(), gl.drawArrays(4, 0, 3), gl.drawArrays(4, 0, 3), quality.endFrame());
    });
    const frames = await framesOf(page, start, ['draws', 'cpu']);
    expect(frames.slice(2).filter((frame) => !/^2,\d/.test(frame))).toEqual([]);
  });

  it('but gives no time for a loop that draws after its animation frame callback has returned', async () => {
    const frames = await framesOf(await openForLoops('/?still'), awaitingLoop, ['draws', 'cpu', 'gpu'], { gpu: true });
    expect([...new Set(frames)]).toEqual(['1,NaN,NaN']);
  });

  // Chromium now and then gives a page's first two frames one timestamp, and a coarse clock gives any two.
  it.each([
    ['one loop', 1, () => loop(requestAnimationFrame, draw)],
    ['a loop that was started twice', 2, () => (loop(requestAnimationFrame, draw), loop(requestAnimationFrame, draw))],
    ['a loop that awaits', 1, awaitingLoop],
    ['a loop that the probe cannot see', 1, () => loop(unseenFrame, draw)],
  ])('in %s when they have one timestamp', async (_, draws, start) => {
    const frames = await framesOf(await openForLoops('/?still', 100), start, ['draws']);
    expect([...new Set(frames)]).toEqual([`${draws}`]);
  });
});

it('says that it has seen no frame, until a page that draws on demand does', async () => {
  const page = await open('/?still');
  await addGl(page);
  await openConsole(page);
  await expect.poll(() => hudOf(page)).toContain('No frame seen yet');
  const afterDrawing = async () => (await page.evaluate(() => sampleOf(() => gl.drawArrays(4, 0, 3))), hudOf(page));
  await expect.poll(afterDrawing).toMatch(/Draw calls 1\n$/);
});

it('reports the last frame of a loop that the page cancels', async () => {
  const page = await open('/?still');
  const counts = await page.evaluateHandle(() => {
    const gl = createGl(canvas);
    const seen = { drawn: 0, reported: 0 };
    probe.watch(({ draws }) => (seen.reported += draws));
    requestAnimationFrame(function frame() {
      const handle = requestAnimationFrame(frame);
      gl.drawArrays(4, 0, 3);
      if (++seen.drawn >= 5) queueMicrotask(() => cancelAnimationFrame(handle));
    });
    return seen;
  });
  await expect.poll(() => counts.jsonValue()).toEqual({ drawn: 5, reported: 5 });
});

it('estimates memory as it is allocated, replaced, deleted and lost', async () => {
  const page = await open('/?still');
  const memory = () => page.evaluate(() => probe.memory());
  await addGl(page);
  const image = await page.evaluateHandle(() => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    function bound(kind) {
      const texture = gl.createTexture();
      gl.bindTexture(kind, texture);
      return texture;
    }
    const mipmapped = bound(gl.TEXTURE_2D);
    for (const side of [64, 4])
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.generateMipmap(gl.TEXTURE_2D);
    bound(gl.TEXTURE_CUBE_MAP);
    gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.R8, 10, 10);
    const target = bound(gl.TEXTURE_2D);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, 10, 10);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.DEPTH_COMPONENT16, 10, 10);
    return mipmapped;
  });
  expect(await memory()).toEqual({ textures: 84 + 600, renderTargets: 800 + 800, buffers: 300, more: false });
  await image.evaluate((texture) => gl.deleteTexture(texture));
  expect(await memory()).toMatchObject({ textures: 600 });
  await page.evaluate(() => gl.getExtension('WEBGL_lose_context').loseContext());
  await expect.poll(memory).toMatchObject({ textures: 0, renderTargets: 0, buffers: 0 });
});

it("times the GPU round the page's own timer queries, which work as if it did not", async () => {
  const page = await openWith('/', 'stat unit');
  await expect.poll(() => hudOf(page)).toMatch(/CPU [\d.]+ ms\nGPU [\d.]+ ms\n95th percentile [\d.]+ ms\n1% low/);
  const counts = await page.evaluateHandle(() => {
    const { gl } = game,
      { TIME_ELAPSED_EXT: TIME } = gl.getExtension('EXT_disjoint_timer_query_webgl2'),
      waiting = [];
    const seen = { results: 0, foreign: 0, timed: 0 };
    game.onFrame = () => {
      if (gl.getQuery(TIME, gl.CURRENT_QUERY)) seen.foreign++;
      waiting.push(gl.createQuery());
      gl.beginQuery(TIME, waiting.at(-1));
      gl.drawArrays(4, 0, 3);
      gl.endQuery(TIME);
      while (waiting[0] && gl.getQueryParameter(waiting[0], gl.QUERY_RESULT_AVAILABLE)) {
        gl.getQueryParameter(waiting.shift(), gl.QUERY_RESULT);
        seen.results++;
      }
    };
    probe.watch(({ gpu }) => {
      if (seen.results > 20 && gpu >= 0) seen.timed++;
    });
    return seen;
  });
  await page.waitForFunction(({ timed }) => timed > 3, {}, counts);
  expect(await counts.evaluate(({ foreign }) => [foreign, game.gl.getError()])).toEqual([0, 0]);
});

it("shows what a game publishes, and the scene's size beside the display's", async () => {
  const page = await openWith('/?core', 'r.ScreenPercentage 50');
  await page.evaluate(() => {
    quality.stat('sprites', { sprites: 900, spritesPerDraw: 1 / 3, breaks: { blend: 2 } });
    game.onFrame = () => {
      const { width, height } = quality.sceneSize(canvas);
      if (canvas.width === width) return;
      Object.assign(canvas, { width, height });
      game.gl.viewport(0, 0, width, height);
    };
  });
  await enter(page, 'stat none | stat memory | stat SPRITES');
  await expect
    .poll(() => hudOf(page))
    .toContain('Scene 150×75\nDisplay 300×150\nsprites\nsprites 900\nspritesPerDraw 0.33\nbreaks.blend 2\n');
});

it.each([
  ['as not visible', false, 'Draw calls not visible\n'],
  ['once the worker reports', true, /FPS \d[^]*Draw calls 5\n/],
])('shows a canvas in a worker %s', async (_, reports, expected) => {
  const page = await open('/?still');
  await page.evaluate(
    (hasPort) =>
      new Promise<void>((resolve) => {
        const message = { canvas: canvas.transferControlToOffscreen(), port: hasPort ? openReportPort() : undefined };
        const worker = (window.worker = new Worker('/worker.js', { type: 'module' }));
        worker.onmessage = () => resolve();
        worker.postMessage(message, Object.values(message).filter(Boolean));
      }),
    reports,
  );
  await openConsole(page);
  await expect.poll(() => hudOf(page)).toMatch(expected);
});

describe('with no core on the page', () => {
  it('shows the HUD only once the console has been opened', async () => {
    const page = await open('/');
    await page.waitForFunction(() => game.frames > 3);
    expect(await hudOf(page)).toBeUndefined();
    await openConsole(page);
    await page.keyboard.press('Escape');
    await expect.poll(() => hudOf(page)).toContain('Draw calls 7\n');
  });

  it('caps the frame rate, and still lets the page cancel a frame that was held back', async () => {
    const page = await open('/', { clock: 'paused' });
    const framesIn = (ms: number) =>
      page.evaluate(async (time) => {
        const before = game.frames;
        await clock.advance(time);
        return game.frames - before;
      }, ms);
    await framesIn(100);
    await openConsole(page);
    await enter(page, 't.MaxFPS 4');
    await framesIn(1000);
    expect(await framesIn(2000)).toBe(8);
    const ranAnyway = await page.evaluate(async () => {
      let hasRun = false;
      let handle: number;
      game.onFrame = () => void (handle ??= requestAnimationFrame(() => (hasRun = true)));
      for (const last = game.frames; game.frames === last;) await clock.step();
      await clock.step(3);
      cancelAnimationFrame(handle);
      await clock.advance(1000);
      return hasRun;
    });
    expect(ranAnyway).toBe(false);
    await enter(page, 'unset t.MaxFPS');
    await framesIn(500);
    expect(await framesIn(1000)).toBe(60);
  });

  it('scales the canvas and limits anisotropy beneath the page, and puts both back', async () => {
    const page = await open('/');
    const watcher = await page.evaluateHandle(() => {
      const { gl } = game;
      const ANISOTROPY = gl.getExtension('EXT_texture_filter_anisotropic').TEXTURE_MAX_ANISOTROPY_EXT;
      return {
        addTexture: () => (
          gl.bindTexture(gl.TEXTURE_2D, gl.createTexture()),
          gl.texParameterf(gl.TEXTURE_2D, ANISOTROPY, 8)
        ),
        read: () => [+canvas.getAttribute('width') || 300, gl.getTexParameter(gl.TEXTURE_2D, ANISOTROPY)],
        traces: () => [devicePixelRatio, canvas.width, gl.getError()],
      };
    });
    const seen = () => watcher.evaluate(({ read }) => read());
    await watcher.evaluate(({ addTexture }) => addTexture());
    await openConsole(page);
    await enter(page, 'r.ScreenPercentage 25 | r.MaxAnisotropy 2');
    await expect.poll(seen).toEqual([75, 2]);
    await watcher.evaluate(({ addTexture }) => addTexture());
    expect(await seen()).toEqual([75, 2]);
    expect(await watcher.evaluate(({ traces }) => traces())).toEqual([1, 300, 0]);
    await enter(page, 'r.MaxAnisotropy 0');
    await expect.poll(seen).toEqual([75, 1]);
    await enter(page, 'unset all');
    await expect.poll(seen).toEqual([300, 8]);
    expect(await logOf(page)).not.toContain('changes nothing');
  });

  it('keeps the picture of a page that draws on demand through unset all, and no size in the HUD', async () => {
    const page = await open('/?still');
    await page.evaluate(() => {
      canvas.style.cssText = 'width: 300px; height: 150px';
      window.gl = canvas.getContext('webgl2', { preserveDrawingBuffer: true });
    });
    const draw = () => page.evaluate(() => (gl.clearColor(1, 0, 0, 1), gl.clear(gl.COLOR_BUFFER_BIT)));
    const picture = () =>
      page.evaluate(() => {
        const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
        pen.drawImage(canvas, 0, 0, 1, 1);
        return [canvas.getAttribute('width'), pen.getImageData(0, 0, 1, 1).data[0]];
      });
    await draw();
    await openConsole(page);
    await enter(page, 'stat memory | r.ScreenPercentage 50');
    await expect.poll(async () => (await draw(), hudOf(page))).toContain('Scene 150×75\nDisplay 300×150');
    await enter(page, 'unset all');
    await expect.poll(() => logOf(page)).toContain('Unset r.ScreenPercentage');
    expect(await picture()).toEqual(['150', 255]);
    await draw();
    expect(await picture()).toEqual(['300', 255]);
    await page.evaluate(() => void Object.assign(canvas, { width: 200, style: 'width: 200px; height: 150px' }));
    await expect.poll(async () => (await draw(), hudOf(page))).toContain('Scene 200×150\nDisplay 200×150');
  });

  it.each([
    ['is shown as pixel art', 'r.ScreenPercentage 50', 'since it is shown as pixel art', 'image-rendering: pixelated'],
    ['has its samples already', 'r.MSAA 0', 'only before its context is made', ''],
    ['has no loop', 't.MaxFPS 30', 'has asked for no animation frame', ''],
  ])('says that a limit changes nothing where the canvas %s', async (_, line, why, style) => {
    const page = await open('/?still');
    await page.evaluate((css) => {
      canvas.style.cssText = css;
      canvas.getContext('webgl2').clear(0x4000);
    }, style);
    await openConsole(page);
    await enter(page, line);
    await expect.poll(() => logOf(page)).toMatch(new RegExp(`${line.split(' ')[0]} changes nothing: .*${why}`));
  });

  it('caps a loop that draws without WebGL, and claims no other limit there', async () => {
    const page = await open('/?still', { clock: 'paused' });
    await page.evaluate(() => {
      canvas.transferControlToOffscreen();
      const turn = () => (game.frames++, requestAnimationFrame(turn));
      turn();
    });
    await openConsole(page);
    await enter(page, 't.MaxFPS 4 | r.ScreenPercentage 50');
    const frames = await page.evaluate(async () => {
      await clock.advance(1000);
      const before = game.frames;
      await clock.advance(2000);
      return game.frames - before;
    });
    expect(frames).toBe(8);
    expect((await logOf(page))!.match(/\S+ changes nothing: no canvas/g)).toEqual([
      expect.stringContaining('r.ScreenPercentage'),
    ]);
  });
});

it('leaves a page with a core and no adapter to its core, and says what would scale it', async () => {
  const page = await openWith('/?core', 'r.ScreenPercentage 50');
  await expect.poll(() => logOf(page)).toMatch(/r.ScreenPercentage changes nothing: .*attachWebGL\(quality\)/);
  expect(await page.evaluate(() => canvas.getAttribute('width'))).toBeNull();
});
