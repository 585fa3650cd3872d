import { expect, it } from 'vitest';
import { useGame } from './pages.ts';

const open = useGame('test/browser/engines/r3f.page.tsx', {}, { expected: /THREE\.Clock/ });

it.each(['always', 'demand'])(
  'scales a canvas whose frameloop is %s from its dpr, while mounted',
  async (frameloop) => {
    const { page, run, draw, type } = await open();
    const show = (props = {}) => run(`show(${JSON.stringify({ frameloop, ...props })})`);
    await show({ isScaled: false });
    await expect.poll(draw).toMatchObject({ width: 192, draws: 2 });
    const { hash } = await draw();
    await show();
    await expect.poll(() => run('return window.mounts'), { message: 'StrictMode mounts twice' }).toBe(2);

    await type('r.DetailMode 0');
    await expect.poll(draw).toMatchObject({ width: 192, draws: 1 });
    expect((await draw()).hash).not.toBe(hash);
    await type('r.ScreenPercentage 50');
    await expect.poll(draw).toMatchObject({ width: 96 });
    expect(await page.$eval('output', ({ textContent }) => textContent)).toBe('50');

    await show({ dpr: 1 });
    await expect.poll(draw).toMatchObject({ width: 48 });
    await show({ isScaled: false });
    await expect.poll(draw).toMatchObject({ width: 192, draws: 2, hash });
  },
);

it('resizes a composer and switches its effects on demand, and then draws no more', async () => {
  const { page, run, draw, type } = await open();
  const atRest = async (bufferWidth: number) => {
    await page.waitForFunction(`window.composer?.inputBuffer.width === ${bufferWidth} && !getState().internal.frames`);
    return draw();
  };
  /** The draws of one more frame. */
  const drawsOfAFrame = () =>
    run(
      'const { gl, advance } = getState(), { frame } = gl.info.render; advance(0); return gl.info.render.frame - frame',
    );
  await run(`show({ frameloop: 'demand', hasEffects: true })`);
  await expect.poll(drawsOfAFrame).toBeGreaterThan(2);
  const full = await atRest(192);

  await type('sg.PostProcessQuality 0', 'r.ScreenPercentage 50');
  const low = await atRest(96);
  expect(low.width).toBe(96);
  expect(low.cells[0]).toBeCloseTo(0x33, -1);
  expect(Math.abs(full.cells[0] - 0x33)).toBeGreaterThan(10);
  expect(await drawsOfAFrame()).toBe(2);

  await type('sg.PostProcessQuality 3', 'r.ScreenPercentage 100');
  expect((await atRest(192)).hash).toBe(full.hash);
});

it("holds R3F's loop to the cap, and leaves nothing behind when the canvas goes", async () => {
  const { run, draw, type } = await open();
  await run('window.request = requestAnimationFrame, show()');
  await expect.poll(draw).toMatchObject({ draws: 2 });
  await type('t.MaxFPS 5');
  const times = (await run(`
    const times = [];
    return new Promise((done) => quality.runtime.frames.watch({
      begin() {},
      end: () => times.push([performance.now(), draw().frame]) === 5 && done(times.slice(1)),
    }));`)) as number[][];
  expect(times[3][1] - times[0][1]).toBe(3);
  expect(times[3][0] - times[0][0]).toBeGreaterThan(450);
  await run('root.unmount()');
  await expect.poll(() => run('return request === requestAnimationFrame')).toBe(true);
});
