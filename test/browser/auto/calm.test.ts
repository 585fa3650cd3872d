import { expect, test } from 'vitest';
import { complaintsOf, host, newPage, openModule } from '../../support/browser.ts';
import { noteAutoMoves, poseAsStrongGpu } from './in-demo.ts';

const openIdle = (options: Parameters<typeof openModule>[1]) =>
  openModule<typeof import('./idle.page.ts')>('test/browser/auto/idle.page.ts', options);

test.each([
  { hertz: 60, query: '', frames: 1200 },
  { hertz: 56, query: '', frames: 1120 },
  // The pacer lets its schedule drift by up to half a percent, to follow the display.
  { hertz: 75, query: '?t.MaxFPS=60', frames: 1196 },
])('an idle page is raised, and never lowered, at $hertz Hz $query', async ({ hertz, query, frames }) => {
  const { run } = await openIdle({ clock: 'paused', query });
  const seen = await run(async ({ idle, auto }, hertz) => {
    clock.refreshRate = hertz;
    await clock.advance(20_000);
    return { ...idle, ...auto.status() };
  }, hertz);
  const raised = ['sg.EffectsQuality', 'sg.ShadowQuality'];
  expect(seen).toMatchObject({ frames, targetFps: Math.min(60, hertz), lowered: [], raised });
});

test("a game's own timer query runs undisturbed by Auto's", async () => {
  const { run } = await openIdle({ clock: 'paused', query: '?timed' });
  const seen = await run(async ({ idle, gl }) => {
    const { TIME_ELAPSED_EXT: TIME } = gl.getExtension('EXT_disjoint_timer_query_webgl2');
    const seen = { besideAutos: 0, errors: 0 };
    idle.draw = () => {
      if (gl.getQuery(TIME, gl.CURRENT_QUERY)) seen.besideAutos++;
      gl.beginQuery(TIME, gl.createQuery());
      gl.endQuery(TIME);
      if (gl.getError()) seen.errors++;
    };
    await clock.step(6);
    return seen;
  });
  expect(seen).toEqual({ besideAutos: 6, errors: 0 });
});

/** Runs in the page. Puts a GPU without a timer in the real one's place: each draw costs it the viewport's pixels. */
function simulateGpu(pixelsPerMs: number) {
  let [area, pixels] = [0, 0];
  const context = WebGL2RenderingContext.prototype;
  const getExtension = Reflect.get(context, 'getExtension');
  const draw = () => void (pixels += area);
  Object.assign(context, {
    viewport: (_x: number, _y: number, width: number, height: number) => (area = width * height),
    drawArrays: draw,
    drawElements: draw,
    clear() {},
    getExtension(name: string) {
      return name.includes('timer') ? null : Reflect.apply(getExtension, this, [name]);
    },
  });
  // A GPU works after the page's callbacks.
  requestAnimationFrame(function present() {
    requestAnimationFrame(present);
    setTimeout(() => (clock.spend(pixels / pixelsPerMs), (pixels = 0)));
  });
}

/** Plays the built demo, which starts too high for its GPU, and counts the frames of the last second. */
async function playDemo(query: string, seconds: number) {
  const [site, page] = [await host({}, 'dist/demo'), await newPage({ clock: 'paused' })];
  const complaints = complaintsOf(page);
  await page.evaluateOnNewDocument(poseAsStrongGpu);
  await page.evaluateOnNewDocument(simulateGpu, 30_000);
  await page.goto(site.url + query);
  await expect.poll(() => page.evaluate(noteAutoMoves)).toBe(true);
  const seen = await page.evaluate(async (seconds) => {
    const figures = noted.game.stats.get('game') as { frames: number };
    await clock.advance(1000 * (seconds - 1));
    const before = figures.frames;
    await clock.advance(1000);
    return { tier: noted.game.snapshot().tier, moves: noted.moves, fps: figures.frames - before };
  }, seconds);
  expect(complaints).toEqual([]);
  return seen;
}

test('the demo, started too high, comes down to 60 fps in a few moves, and its first half minute is calm', async () => {
  // A chosen tier turns Auto off.
  expect(await playDemo('?tier=epic', 2)).toEqual({ tier: 'epic', moves: [], fps: 30 });
  const { tier, moves, fps } = await playDemo('', 30);
  expect({ tier, fps, moves: moves.length }).toEqual({ tier: 'epic', fps: 60, moves: 7 });
  expect(moves.filter(({ ofLevels }) => ofLevels)).toHaveLength(1);
  expect(moves[0].reason).toMatch(/^Lowered: frames took 33.3 ms/);
});
