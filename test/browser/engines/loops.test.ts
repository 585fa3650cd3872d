import { describe, expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';

type Page = typeof import('./loops.page.ts');
const open = () => openModule<Page>('test/browser/engines/loops.page.ts', { clock: 'paused' });

const LOOPS = [
  'a bare animate()',
  'a new closure for each frame',
  'a loop that requests other callbacks too',
  'a loop that awaits each frame',
  'a timer',
  'a loop that makes the frame calls itself',
  'a loop that only asks, by its own clock',
] as const;

/** Runs in the page. */
async function capLoop({ games, quality, underCap }: Page, game: 'three' | 'pixi', loop: (typeof LOOPS)[number]) {
  const { attach, draw } = await games[game]();
  const turns = {
    'a bare animate()': () => (requestAnimationFrame(turn), draw()),
    'a new closure for each frame': () => (draw(), requestAnimationFrame(() => turn())),
    'a loop that requests other callbacks too': () => {
      requestAnimationFrame(() => {});
      requestAnimationFrame(() => turn());
      draw();
    },
    'a loop that awaits each frame': () => void new Promise(requestAnimationFrame).then(() => (draw(), turn())),
    'a timer': () => setInterval(draw, 16),
    'a loop that makes the frame calls itself': (now?: number) => {
      requestAnimationFrame(turn);
      if (!quality.shouldRender(now)) return;
      quality.beginFrame();
      draw();
      quality.endFrame();
    },
    'a loop that only asks, by its own clock': () => {
      requestAnimationFrame(turn);
      if (quality.shouldRender(performance.now())) draw();
    },
  };
  const turn: (now?: number) => void = turns[loop];
  attach();
  turn();
  return underCap(10);
}

describe.each(['three', 'pixi'] as const)('%s', (game) => {
  it.each(LOOPS)('has one frame for each draw and keeps the cap under %s', async (loop) => {
    const { run } = await open();
    expect(await run(capLoop, game, loop)).toBe('bde'.repeat(10));
  });

  it('takes over a loop that was running first, and lets it go again', async () => {
    const { run } = await open();
    const seen = await run(async ({ games, underCap, eventsIn }, game) => {
      const { attach, draw } = await games[game]();
      const animate = () => (requestAnimationFrame(animate), draw());
      animate();
      await clock.step(2);
      const own = [requestAnimationFrame, cancelAnimationFrame];
      const adapter = attach();
      const capped = await underCap(10);
      const freed = await eventsIn(500, adapter.dispose);
      const replaced = [requestAnimationFrame, cancelAnimationFrame].filter((one) => !own.includes(one)).length;
      return { capped, freed, replaced };
    }, game);
    expect(seen).toEqual({ capped: 'bde'.repeat(10), freed: 'd'.repeat(30), replaced: 0 });
  });

  it('lets the game cancel a turn that is being held back, even once it is detached', async () => {
    const { run } = await open();
    const seen = await run(async ({ games, underCap, eventsIn }, game) => {
      const { attach, draw } = await games[game]();
      const adapter = attach();
      let handle = 0;
      const animate = () => ((handle = requestAnimationFrame(animate)), draw());
      animate();
      const capped = await underCap(2);
      while (!(await eventsIn(1000 / 60)));
      const held = await eventsIn(100);
      return [capped, held, await eventsIn(1000, () => (adapter.dispose(), cancelAnimationFrame(handle)))];
    }, game);
    expect(seen).toEqual(['bdebde', '', '']);
  });

  it('loses no draw that is made on demand under a cap', async () => {
    const { run } = await open();
    const events = await run(async ({ games, quality, eventsIn }, game) => {
      const { attach, draw } = await games[game]();
      attach();
      quality.cvar('t.MaxFPS').set(1);
      addEventListener('pick', draw);
      setInterval(() => dispatchEvent(new Event('pick')), 20);
      return eventsIn(400);
    }, game);
    expect(events).toBe('bde'.repeat(20));
  });

  it("draws a timer loop's last picture when the cap has left it out", async () => {
    const { run } = await open();
    const seen = await run(async ({ games, underCap, eventsIn }, game) => {
      const { attach, draw } = await games[game]();
      attach();
      const timer = setInterval(draw, 20);
      await underCap(1);
      while (!(await eventsIn(20)));
      return [await eventsIn(200), await eventsIn(1000, () => clearInterval(timer))];
    }, game);
    expect(seen).toEqual(['', 'bde']);
  });
});

it('follows a three.js animation loop that was set before the adapter', async () => {
  const { run } = await open();
  const events = await run(({ games, underCap }) => {
    const { renderer, attach, draw } = games.three();
    renderer.setAnimationLoop(draw);
    attach();
    return underCap(10);
  });
  expect(events).toBe('bde'.repeat(10));
});

it('makes one frame of an animation loop in which the game makes the calls too', async () => {
  const { run } = await open();
  const events = await run(({ games, quality, underCap }) => {
    const { renderer, attach, draw } = games.three();
    attach();
    renderer.setAnimationLoop(() => quality.shouldRender() && (quality.beginFrame(), draw(), quality.endFrame()));
    return underCap(10);
  });
  expect(events).toBe('bde'.repeat(10));
});

it('makes one frame of two engines that each have a loop', async () => {
  const { run } = await open();
  const events = await run(async ({ games, underCap }) => {
    const [world, ui] = [games.three(), await games.pixi()];
    world.attach();
    ui.attach();
    world.renderer.setAnimationLoop(world.draw);
    ui.app.start();
    return underCap(10);
  });
  expect(events).toBe('bded'.repeat(10));
});

it("takes the game's update into the frame of its own loop", async () => {
  const { run } = await open();
  const events = await run(({ games, note, underCap }) => {
    const { attach, draw } = games.three();
    const animate = () => (requestAnimationFrame(animate), note('u'), draw());
    attach();
    animate();
    return underCap(10);
  });
  expect(events).toBe('bude'.repeat(10));
});

it.each([
  ["the application's ticker", false],
  ['a ticker of its own', true],
])('keeps deltaMS adding up to real time at 5 fps, on %s', async (_, isOwn) => {
  const { run } = await open();
  const seen = await run(async ({ PIXI, games, underCap }, isOwn) => {
    const { app, attach, draw } = await games.pixi();
    attach();
    const ticker = isOwn ? new PIXI.Ticker().add(draw) : app.ticker;
    ticker.start();
    await underCap(5);
    const deltas: number[] = [];
    ticker.add(({ deltaMS }) => deltas.push(Math.round(deltaMS)));
    await clock.advance(1000);
    return { deltas, minFps: ticker.minFPS };
  }, isOwn);
  expect(seen).toEqual({ deltas: [200, 200, 200, 200, 200], minFps: 10 });
});

it('gives an engine that is too old one message, and the game runs unscaled', async () => {
  const { run } = await open();
  const seen = await run(async ({ THREE, games, quality, warnings, eventsIn }) => {
    const { renderer, attach, draw } = games.three();
    renderer.domElement.dataset.engine = 'three.js r138';
    quality.cvar('r.ScreenPercentage').set(50);
    const adapter = attach();
    adapter.variants(new THREE.Material(), {});
    const events = await eventsIn(0, draw);
    adapter.dispose();
    return [warnings, renderer.domElement.width, events];
  });
  const message = /WebGLRenderer of three.js r138 is not supported, so the game runs unscaled.* r139 or later/;
  expect(seen).toEqual([[expect.stringMatching(message)], 16, 'd']);
});
