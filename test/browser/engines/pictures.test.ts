import { expect, it } from 'vitest';
import { isOldest, openGame } from './game.ts';

const packages = isOldest ? { phaser: 'phaser-oldest', 'pixi.js': 'pixi-oldest' } : {};

it.each(['PixiJS', 'Phaser'])('%s halves a picture over the limit only while that cannot be seen', async (engine) => {
  const { run } = await openGame<typeof import('./pictures.page.ts')>('pictures.page.ts', { packages });
  const steps = [
    [1, 65, 32, '128,128,128'],
    [0.2, 125, 32, '32,32,128'],
    [0.5, 1, 32, '64,64,128'],
    [0.6, 1, 32, '128,128,128'],
    [0.2, 125, 64, '64,64,128'],
    [0.2, 1, 0, '128,128,128'],
  ];
  expect(await run(({ play }, ...args) => play(...args), engine, steps)).toEqual(steps.map((step) => step[3]));
});
