import { expect, it } from 'vitest';
import { openGame } from './game.ts';

const open = () => openGame<typeof import('./r3f.page.tsx')>('r3f.page.tsx', { expected: /THREE\.Clock/ });

it.each(['always', 'demand'])(
  'scales a canvas whose frameloop is %s from its dpr, while mounted',
  async (frameloop) => {
    const { page, run, draw, set } = await open();
    const show = (props = {}) => run((game, given) => game.show(given), { frameloop, ...props });
    await show({ isScaled: false });
    await expect.poll(draw).toMatchObject({ width: 192, draws: 2 });
    const { hash } = await draw();
    await show();
    await expect.poll(() => run(({ kept }) => kept.mounts), { message: 'StrictMode mounts twice' }).toBe(2);

    await set({ 'r.DetailMode': 0 });
    await expect.poll(draw).toMatchObject({ width: 192, draws: 1 });
    expect((await draw()).hash).not.toBe(hash);
    await set({ 'r.ScreenPercentage': 50 });
    await expect.poll(draw).toMatchObject({ width: 96 });
    expect(await page.$eval('output', ({ textContent }) => textContent)).toBe('50');

    await show({ dpr: 1 });
    await expect.poll(draw).toMatchObject({ width: 48 });
    await show({ isScaled: false });
    await expect.poll(draw).toMatchObject({ width: 192, draws: 2, hash });
  },
);

it('scales a composer and switches its effects on demand, and then draws no more', async () => {
  const { run, until, draw, set } = await open();
  const atRest = async () => {
    await until(({ kept }) => kept.composer?.inputBuffer.width === 192 && !kept.getState().internal.frames);
    return draw();
  };
  /** The draws of one more frame. */
  const drawsOfAFrame = () =>
    run(({ kept }) => {
      const { gl, advance } = kept.getState();
      const { frame } = gl.info.render;
      advance(0);
      return gl.info.render.frame - frame;
    });
  await run(({ show }) => show({ frameloop: 'demand', hasEffects: true }));
  await expect.poll(drawsOfAFrame).toBeGreaterThan(2);
  const full = await atRest();

  await set({ 'sg.PostProcessQuality': 0, 'r.ScreenPercentage': 50 });
  const low = await atRest();
  expect(low.width).toBe(96);
  expect(low.cells[0]).toBeCloseTo(0x33, -1);
  expect(Math.abs(full.cells[0] - 0x33)).toBeGreaterThan(10);
  expect(await drawsOfAFrame()).toBe(2);

  await set({ 'sg.PostProcessQuality': 3, 'r.ScreenPercentage': 100 });
  expect((await atRest()).hash).toBe(full.hash);
});

it("holds R3F's loop to the cap, and leaves nothing behind when the canvas goes", async () => {
  const { run, draw, set } = await open();
  await run(({ show, kept }) => {
    kept.request = requestAnimationFrame;
    show();
  });
  await expect.poll(draw).toMatchObject({ draws: 2 });
  await set({ 't.MaxFPS': 20 });
  const rates = await run(({ kept, perSecond }) =>
    perSecond(() => ({ renders: kept.getState().gl.info.render.frame })),
  );
  expect(rates).toEqual({ frames: 20, renders: 20 });
  await run(() => (clock.isPlaying = true));
  await run(({ root }) => root.unmount());
  await expect.poll(() => run(({ kept }) => kept.request === requestAnimationFrame)).toBe(true);
});
