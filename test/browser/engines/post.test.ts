import { expect, it } from 'vitest';
import { difference, useGame } from './pages.ts';

const open = useGame('test/browser/engines/post.page.ts');

it.each([
  ["a pass of three's composer", 'filter(new UnrealBloomPass(undefined, 2, 0, 0.3), 2), new OutputPass()', 2],
  [
    'an effect that shares its pass',
    'new PP.EffectPass(camera, filter(bloom(), 2), new PP.BrightnessContrastEffect())',
    2,
  ],
  ['the only effect', 'new PP.EffectPass(camera, filter(bloom(), 2))', 2],
  ['the last pass', 'filter(new PP.EffectPass(camera, bloom()), 2)', 2],
  ['a pass and its effect', 'filter(new PP.EffectPass(camera, filter(bloom(), 1)), 2), new PP.EffectPass(camera)', 2],
  ['a pass with no effects', 'filter(new PP.KawaseBlurPass(), 2), new PP.EffectPass(camera)', 2],
])('%s runs only at its levels', async (_, passes, draws) => {
  const { run, draw, after } = await open();
  const plain = await draw();
  await run(`const { filter } = adapter; compose(${passes})`);
  const full = await draw();
  expect(difference(full, plain)).toBeGreaterThan(10);
  for (const level of [0, 1]) {
    const low = await after(`sg.PostProcessQuality ${level}`);
    expect(low.draws).toBe(draws);
    expect(difference(low, plain)).toBeLessThan(2);
  }
  await run('adapter.dispose()');
  expect(await draw()).toEqual(full);
});

it('keeps running a pass without which nothing would reach the canvas', async () => {
  const { run, draw, after } = await open();
  await run('compose(adapter.filter(new PP.KawaseBlurPass(), 2))');
  const full = await draw();
  expect(await after('sg.PostProcessQuality 0')).toEqual(full);
});

it('keeps what the game sets on an effect while it is off', async () => {
  const { run, after } = await open();
  await run('compose(new PP.EffectPass(camera, (window.effect = adapter.filter(bloom(), 2))))');
  const low = await after('sg.PostProcessQuality 0');
  await run('effect.blendMode.blendFunction = PP.BlendFunction.MULTIPLY');
  expect(await after('sg.PostProcessQuality 1')).toEqual(low);
  await after('sg.PostProcessQuality 3');
  expect(await run('return effect.blendMode.blendFunction === PP.BlendFunction.MULTIPLY')).toBe(true);
});
