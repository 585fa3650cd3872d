import { describe, expect, it } from 'vitest';
import { usePage } from './pages.ts';

const open = usePage('test/browser/engines/loops.page.ts');

const LOOPS = {
  'a bare animate()': '(function animate() { requestAnimationFrame(animate); draw(); })()',
  'a new closure for each frame': '(function loop() { draw(); requestAnimationFrame(() => loop()); })()',
  'a loop that requests other callbacks too':
    '(function loop() { requestAnimationFrame(() => {}); requestAnimationFrame(() => loop()); draw(); })()',
  'a loop that awaits each frame': '(async () => { for (;;) await new Promise(requestAnimationFrame), draw(); })()',
  'a timer': 'setInterval(draw, 16)',
  'a loop that makes the frame calls itself': `(function animate(now) {
    requestAnimationFrame(animate);
    if (quality.shouldRender(now)) quality.beginFrame(), draw(), quality.endFrame();
  })()`,
  'a loop that only asks, by its own clock': `(function animate() {
    requestAnimationFrame(animate);
    if (quality.shouldRender(performance.now())) draw();
  })()`,
};

function expectCapped(result: unknown, frame = 'bde') {
  const { events, span } = result as { events: string; span: number };
  expect(events).toMatch(new RegExp(`^(${frame})+$`));
  // Five intervals at 10 fps, less what a late first draw takes off.
  expect(span).toBeGreaterThan(400);
}

describe.each(['threeGame', 'pixiGame'])('%s', (game) => {
  it.each(Object.entries(LOOPS))('has one frame for each draw and keeps the cap under %s', async (_, loop) => {
    const { run } = await open();
    expectCapped(await run(`const { attach, draw } = await ${game}(); attach(); ${loop}; return underCap(10);`));
  });

  it('takes over a loop that was running first, and lets it go again', async () => {
    const { run } = await open();
    const start = `const { attach, draw } = await ${game}(); ${LOOPS['a bare animate()']}; await draws(2);`;
    expectCapped(
      await run(`${start} window.own = requestAnimationFrame; window.adapter = attach(); return underCap(10);`),
    );
    expect(await run(`adapter.dispose(); log.events = ''; await draws(3); return log.events;`)).toMatch(/^d+$/);
    expect(await run('return requestAnimationFrame === own')).toBe(true);
  });

  it('lets the game cancel a turn that is being held back, even once it is detached', async () => {
    const { run } = await open();
    const events = await run(`
      const { attach, draw } = await ${game}();
      const adapter = attach();
      let handle;
      (function animate() { handle = requestAnimationFrame(animate); draw(); })();
      await underCap(2, 1);
      const frames = async () => { for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame); };
      await frames();
      adapter.dispose(), cancelAnimationFrame(handle), (log.events = '');
      await frames();
      return log.events;`);
    expect(events).toBe('');
  });

  it('loses no draw that is made on demand under a cap', async () => {
    const { run } = await open();
    const count = await run(`
      const { attach, draw } = await ${game}();
      attach(), quality.cvar('t.MaxFPS').set(1), addEventListener('pick', draw);
      for (let count = 0; count < 20; count++) await new Promise(requestAnimationFrame), dispatchEvent(new Event('pick'));
      return log.drawTimes.length;`);
    expect(count).toBe(20);
  });

  it("draws a timer loop's last picture when the cap has left it out", async () => {
    const { run } = await open();
    const wasOwed = await run(`
      const { attach, draw } = await ${game}();
      attach(), quality.cvar('t.MaxFPS').set(1);
      for (let count = -1; count < log.drawTimes.length; ) {
        await new Promise((wake) => setTimeout(wake));
        count = log.drawTimes.length, draw();
      }
      return draws(1).then(() => true);`);
    expect(wasOwed).toBe(true);
  });
});

it('follows a three.js animation loop that was set before the adapter', async () => {
  const { run } = await open();
  expectCapped(
    await run(
      'const { renderer, attach, draw } = threeGame(); renderer.setAnimationLoop(draw); attach(); return underCap(10);',
    ),
  );
});

it('makes one frame of an animation loop in which the game makes the calls too', async () => {
  const { run } = await open();
  expectCapped(
    await run(`
      const { renderer, attach, draw } = threeGame();
      attach();
      renderer.setAnimationLoop(() => quality.shouldRender() && (quality.beginFrame(), draw(), quality.endFrame()));
      return underCap(10);`),
  );
});

it('makes one frame of two engines that each have a loop', async () => {
  const { run } = await open();
  expectCapped(
    await run(`
      const [world, ui] = [threeGame(), await pixiGame()];
      world.attach(), ui.attach(), world.renderer.setAnimationLoop(world.draw), ui.app.start();
      return underCap(10, 12);`),
    'bded',
  );
});

it("takes the game's update into the frame of its own loop", async () => {
  const { run } = await open();
  expectCapped(
    await run(`
      const { attach, draw } = threeGame();
      attach();
      (function animate() { requestAnimationFrame(animate); log.events += 'u'; draw(); })();
      return underCap(10);`),
    'bude',
  );
});

it.each([
  ["the application's ticker", 'const { ticker } = app; ticker.start()'],
  ['a ticker of its own', 'const ticker = new PIXI.Ticker(); ticker.add(draw).start()'],
])('keeps deltaMS adding up to real time at 5 fps, on %s', async (_, start) => {
  const { run } = await open();
  const { delta, elapsed, minFps } = (await run(`
    const { app, attach, draw } = await pixiGame();
    attach(); ${start};
    await underCap(5, 1);
    const ticks = [];
    ticker.add(({ deltaMS, elapsedMS }) => ticks.push({ delta: deltaMS, elapsed: elapsedMS }));
    await draws(4);
    // A busy machine can stall any one of them.
    return { ...ticks.sort((a, b) => a.elapsed - b.elapsed)[1], minFps: ticker.minFPS };`)) as Record<string, number>;
  expect(elapsed).toBeGreaterThan(150);
  expect([delta, minFps]).toEqual([elapsed, 10]);
});

describe('an engine that is too old', () => {
  it('gets one message, and the game runs unscaled', async () => {
    const { run } = await open();
    const result = await run(`
      const { renderer, attach, draw } = threeGame();
      renderer.domElement.dataset.engine = 'three.js r138';
      quality.cvar('r.ScreenPercentage').set(50);
      const adapter = attach();
      adapter.variants(new THREE.Material(), {}), draw(), adapter.dispose();
      return [warnings, renderer.domElement.width, log.events];`);
    const message = /WebGLRenderer of three.js r138 is not supported, so the game runs unscaled.* r139 or later/;
    expect(result).toEqual([[expect.stringMatching(message)], 16, 'd']);
  });
});
