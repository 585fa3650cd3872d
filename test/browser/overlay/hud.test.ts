import { describe, expect, it } from 'vitest';
import { pageWith } from '../../support/site.ts';
import { enter, hudOf, logOf, openConsole, openKit, script } from './kit.ts';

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

describe('counts', () => {
  it('every kind of WebGL 2 draw, on several canvases, beside another wrapper', async () => {
    const page = await open('/?still');
    const counted = await page.evaluate(`{
      const prototype = WebGL2RenderingContext.prototype, inner = prototype.drawArrays;
      let wrapped = 0;
      prototype.drawArrays = function (...args) { wrapped++; return inner.apply(this, args); };
      const gl = createGl(canvas), other = createGl(new OffscreenCanvas(1, 1));
      const multi = gl.getExtension('WEBGL_multi_draw'), SHORT = gl.UNSIGNED_SHORT;
      sampleOf(() => {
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
    }`);
    const triangles = 2 + 3 + 4 + 10 + 20 + 3 + 4 + 500 + 1000;
    expect(counted).toMatchObject({ draws: 10, triangles, moreDraws: false, wrapped: 2, error: 0 });
  });

  it('the extensions of a WebGL 1 context that is older than the overlay, and owns up to unseen memory', async () => {
    const page = await open('/?still', { late: true });
    await page.evaluate("gl = createGl(canvas, 'webgl'); angle = gl.getExtension('ANGLE_instanced_arrays')");
    await page.evaluate(injection);
    const counted = await page.evaluate(`sampleOf(() => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      angle.drawArraysInstancedANGLE(gl.TRIANGLES, 0, 3, 5);
      angle.drawElementsInstancedANGLE(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 0, 5);
    })`);
    expect(counted).toMatchObject({ draws: 2, triangles: 15 });
    await openConsole(page);
    await enter(page, 'stat memory');
    await expect.poll(() => hudOf(page)).toContain('Buffers not visible');
  });

  it('switches and uploads, and leaves a faulty call to fail as it would', async () => {
    const page = await open('/?still');
    const counted = await page.evaluate(`{
      const gl = createGl(canvas), [a, b] = [gl.createTexture(), gl.createTexture()];
      const program = gl.getParameter(gl.CURRENT_PROGRAM);
      let thrown;
      sampleOf(() => {
        for (const texture of [a, a, b, null, a]) gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.useProgram(program), gl.useProgram(program);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(999));
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(4, 4));
        gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(50), 10, 5);
        gl.drawArrays(gl.TRIANGLES, 0, 'many');
        try { gl.drawArrays(); } catch (error) { thrown = error.name; }
      }, { details: true }).then((sample) => ({ ...sample, thrown }));
    }`);
    const expected = { textureSwitches: 3, programSwitches: 1, uploadedBytes: 16 + 64 + 20, triangles: 0 };
    expect(counted).toMatchObject({ ...expected, draws: 1, thrown: 'TypeError' });
  });

  it.each(['three', 'pixi', 'phaser'])('as many draws as %s does itself', async (engine) => {
    const page = await open('/engines');
    await page.evaluate(`engines.${engine}().then((read) => void (own = read))`);
    await page.waitForFunction('own().draws > 3');
    await openConsole(page);
    await enter(page, 'stat rhi');
    const { draws, triangles = '' } = (await page.evaluate('own()')) as Record<string, number>;
    await expect.poll(() => hudOf(page)).toContain(`Draw calls ${draws}\nTriangles ${triangles}`);
  });
});

it.each([
  ['a timer', 'setInterval(frame, 5)'],
  ['an animation frame that the probe cannot see', '(function loop() { hidden(loop), frame(); })()'],
  [
    'an adapter that begins each frame too',
    '(function loop() { requestAnimationFrame(loop), quality.beginFrame(), frame(); })()',
  ],
])('tells frames apart in a loop on %s', async (_, loop) => {
  const page = await open('/?core&still', { late: true });
  await page.evaluate(`gl = createGl(canvas); hidden = requestAnimationFrame.bind(window); samples = [];
    frame = () => (quality.beginFrame(), gl.drawArrays(4, 0, 3), gl.drawArrays(4, 0, 3), quality.endFrame());
    ${injection}; probe.watch(({ draws, cpu }) => samples.push(draws === 2 && cpu >= 0)); ${loop}`);
  await page.waitForFunction('samples.length > 12');
  expect(await page.evaluate('samples.slice(2)')).not.toContain(false);
});

it('gives no time for a loop that draws after its animation frame callback has returned', async () => {
  const page = await open('/?still');
  await page.evaluate(`gl = createGl(canvas); samples = [];
    probe.watch(({ draws, cpu, gpu }) => samples.push([draws, cpu, gpu].join()), { gpu: true });
    void (async () => { for (;;) await new Promise(requestAnimationFrame), gl.drawArrays(4, 0, 3); })()`);
  await page.waitForFunction('samples.length > 12');
  expect(await page.evaluate('[...new Set(samples)]')).toEqual(['1,NaN,NaN']);
});

// Chromium now and then gives a page's first two frames one timestamp, and a coarse clock gives any two.
it.each([
  ['one loop', 1, 'loop(requestAnimationFrame)'],
  ['a loop that was started twice', 2, 'twice(), twice()'],
  ['a loop that awaits', 1, '(async () => { for (;;) await new Promise(requestAnimationFrame), draw(); })()'],
  ['a loop that the probe cannot see', 1, 'loop(hidden)'],
])('tells apart the frames of %s when they have one timestamp', async (_, draws, start) => {
  const page = await open('/?still', { late: true });
  await page.evaluate(`gl = createGl(canvas); samples = []; draw = () => gl.drawArrays(4, 0, 3);
    const native = requestAnimationFrame;
    requestAnimationFrame = hidden = (callback) => native((now) => callback(Math.floor(now / 100) * 100));
    loop = (request) => request(function turn() { request(turn), draw(); });
    twice = () => (requestAnimationFrame(twice), draw());
    ${injection}; probe.watch(({ draws }) => samples.push(draws)); void (${start})`);
  await page.waitForFunction('samples.length > 12');
  expect(await page.evaluate('[...new Set(samples)]')).toEqual([draws]);
});

it('says that it has seen no frame, until a page that draws on demand does', async () => {
  const page = await open('/?still');
  await page.evaluate('gl = createGl(canvas)');
  await openConsole(page);
  await expect.poll(() => hudOf(page)).toContain('No frame seen yet');
  const afterDrawing = async () => (await page.evaluate('sampleOf(() => gl.drawArrays(4, 0, 3))'), hudOf(page));
  await expect.poll(afterDrawing).toMatch(/Draw calls 1\n$/);
});

it('reports the last frame of a loop that the page cancels', async () => {
  const page = await open('/?still');
  await page.evaluate(`gl = createGl(canvas); drawn = reported = 0; probe.watch(({ draws }) => (reported += draws));
    requestAnimationFrame(function frame() {
      const handle = requestAnimationFrame(frame);
      gl.drawArrays(4, 0, 3);
      if (++drawn >= 5) queueMicrotask(() => cancelAnimationFrame(handle));
    })`);
  await expect.poll(() => page.evaluate('[drawn, reported]')).toEqual([5, 5]);
});

it('estimates memory as it is allocated, replaced, deleted and lost', async () => {
  const page = await open('/?still');
  const after = (code: string) => page.evaluate(`${code}; probe.memory()`);
  await page.evaluate(`gl = createGl(canvas); gl.clear(gl.COLOR_BUFFER_BIT);
    bound = (target) => { const texture = gl.createTexture(); gl.bindTexture(target, texture); return texture; }`);
  const allocate = `image = bound(gl.TEXTURE_2D);
    for (const side of [64, 4]) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.generateMipmap(gl.TEXTURE_2D);
    bound(gl.TEXTURE_CUBE_MAP); gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 1, gl.R8, 10, 10);
    target = bound(gl.TEXTURE_2D); gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, 10, 10);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.DEPTH_COMPONENT16, 10, 10)`;
  expect(await after(allocate)).toEqual({ textures: 84 + 600, renderTargets: 800 + 800, buffers: 300, more: false });
  expect(await after('gl.deleteTexture(image)')).toMatchObject({ textures: 600 });
  await page.evaluate("gl.getExtension('WEBGL_lose_context').loseContext()");
  await expect.poll(() => after('')).toMatchObject({ textures: 0, renderTargets: 0, buffers: 0 });
});

it("times the GPU round the page's own timer queries, which work as if it did not", async () => {
  const page = await openWith('/', 'stat unit');
  await expect.poll(() => hudOf(page)).toMatch(/CPU [\d.]+ ms\nGPU [\d.]+ ms\n95th percentile [\d.]+ ms\n1% low/);
  await page.evaluate(`{
    const { gl } = game, { TIME_ELAPSED_EXT: TIME } = gl.getExtension('EXT_disjoint_timer_query_webgl2'), waiting = [];
    seen = { results: 0, foreign: 0, timed: 0 };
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
    probe.watch(({ gpu }) => { if (seen.results > 20 && gpu >= 0) seen.timed++; });
  }`);
  await page.waitForFunction('seen.timed > 3');
  expect(await page.evaluate('[seen.foreign, game.gl.getError()]')).toEqual([0, 0]);
});

it("shows what a game publishes, and the scene's size beside the display's", async () => {
  const page = await openWith('/?core', 'r.ScreenPercentage 50');
  await page.evaluate(`quality.stat('sprites', { sprites: 900, spritesPerDraw: 1 / 3, breaks: { blend: 2 } });
    game.onFrame = () => quality.sceneSize(canvas)`);
  await enter(page, 'stat none | stat memory | stat SPRITES');
  await expect
    .poll(() => hudOf(page))
    .toContain('Scene 150×75\nDisplay 300×150\nsprites\nsprites 900\nspritesPerDraw 0.33\nbreaks.blend 2\n');
});

it.each([
  ['as not visible', 'undefined', 'Draw calls not visible\n'],
  ['once the worker reports', 'openReportPort()', /FPS \d[^]*Draw calls 5\n/],
])('shows a canvas in a worker %s', async (_, port, expected) => {
  const page = await open('/?still');
  await page.evaluate(`new Promise((resolve) => {
    const message = { canvas: canvas.transferControlToOffscreen(), port: ${port} };
    worker = new Worker('/worker.js', { type: 'module' });
    worker.onmessage = () => resolve();
    worker.postMessage(message, Object.values(message).filter(Boolean));
  })`);
  await openConsole(page);
  await expect.poll(() => hudOf(page)).toMatch(expected);
});

describe('with no core on the page', () => {
  it('shows the HUD only once the console has been opened', async () => {
    const page = await open('/');
    await page.waitForFunction('game.frames > 3');
    expect(await hudOf(page)).toBeUndefined();
    await openConsole(page);
    await page.keyboard.press('Escape');
    await expect.poll(() => hudOf(page)).toContain('Draw calls 7\n');
  });

  it('caps the frame rate, and still lets the page cancel a frame that was held back', async () => {
    const page = await open('/?still', { late: true });
    await page.evaluate(`uncapped = requestAnimationFrame.bind(window); ${injection}; gl = createGl(canvas)`);
    await openConsole(page);
    await enter(page, 't.MaxFPS 4');
    await expect.poll(() => logOf(page)).toContain('t.MaxFPS = "4"');
    const gap = `(async () => {
      const next = () => new Promise(requestAnimationFrame), first = (await next(), await next());
      const handle = requestAnimationFrame(() => (ranAnyway = true));
      await new Promise((resolve) => setTimeout(resolve, 50));
      cancelAnimationFrame(handle);
      ranAnyway = false;
      return (await next(), await next(), await next()) - first;
    })()`;
    expect(await page.evaluate(gap)).toBeGreaterThan(450);
    expect(await page.evaluate('ranAnyway')).toBe(false);
    await enter(page, 'unset t.MaxFPS');
    const framesHeldBack = `(async () => {
      let held = 0;
      for (let frame = 0; frame < 5; frame++) {
        const [shown, given] = await Promise.all([new Promise(uncapped), new Promise(requestAnimationFrame)]);
        if (given > shown) held++;
      }
      return held;
    })()`;
    await expect.poll(() => page.evaluate(framesHeldBack)).toBe(0);
  });

  it('says so when the canvas does not follow the resolution', async () => {
    const page = await open('/');
    const warnings = async () => (await logOf(page))!.match(/the canvas has kept its size/g)?.length;
    await openConsole(page);
    await enter(page, 'r.ScreenPercentage 50');
    await expect.poll(warnings).toBe(1);
    await page.evaluate('onresize = () => (canvas.width = 300 * devicePixelRatio)');
    await enter(page, 'r.ScreenPercentage 25 | unset all');
    await expect.poll(() => logOf(page)).toContain('Unset r.ScreenPercentage');
    expect(await warnings()).toBe(1);
  });

  it('scales the pixel ratio and limits anisotropy, and puts both back', async () => {
    const page = await open('/');
    await page.evaluate(`gl = game.gl;
      ANISOTROPY = gl.getExtension('EXT_texture_filter_anisotropic').TEXTURE_MAX_ANISOTROPY_EXT;
      addTexture = () => (gl.bindTexture(gl.TEXTURE_2D, gl.createTexture()), gl.texParameterf(gl.TEXTURE_2D, ANISOTROPY, 8));
      getter = () => Object.getOwnPropertyDescriptor(window, 'devicePixelRatio').get;
      own = getter(); onresize = () => (ratio = devicePixelRatio); addTexture()`);
    const seen = () => page.evaluate('[globalThis.ratio, gl.getTexParameter(gl.TEXTURE_2D, ANISOTROPY)]');
    await openConsole(page);
    await enter(page, 'r.ScreenPercentage 25 | r.MaxAnisotropy 2');
    await expect.poll(seen).toEqual([0.25, 2]);
    await page.evaluate('addTexture()');
    expect(await seen()).toEqual([0.25, 2]);
    await enter(page, 'r.MaxAnisotropy 0');
    await expect.poll(seen).toEqual([0.25, 1]);
    await enter(page, 'unset all');
    await expect.poll(seen).toEqual([1, 8]);
    expect(await page.evaluate('[getter() === own, gl.getError()]')).toEqual([true, 0]);
  });
});
