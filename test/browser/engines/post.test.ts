import { expect, it } from 'vitest';
import { difference, openGame } from './game.ts';

type Page = typeof import('./post.page.ts');

const open = () => openGame<Page>('post.page.ts');

it.each<[string, (page: Page) => void]>([
  [
    "a pass of three's composer",
    ({ compose, adapter, UnrealBloomPass, OutputPass }) =>
      compose(adapter.filter(new UnrealBloomPass(undefined, 2, 0, 0.3), 2), new OutputPass()),
  ],
  [
    'an effect that shares its pass',
    ({ compose, adapter, PP, camera, bloom }) =>
      compose(new PP.EffectPass(camera, adapter.filter(bloom(), 2), new PP.BrightnessContrastEffect())),
  ],
  [
    'the only effect',
    ({ compose, adapter, PP, camera, bloom }) => compose(new PP.EffectPass(camera, adapter.filter(bloom(), 2))),
  ],
  [
    'the last pass',
    ({ compose, adapter, PP, camera, bloom }) => compose(adapter.filter(new PP.EffectPass(camera, bloom()), 2)),
  ],
  [
    'a pass and its effect',
    ({ compose, adapter, PP, camera, bloom }) =>
      compose(adapter.filter(new PP.EffectPass(camera, adapter.filter(bloom(), 1)), 2), new PP.EffectPass(camera)),
  ],
  [
    'a pass with no effects',
    ({ compose, adapter, PP, camera }) =>
      compose(adapter.filter(new PP.KawaseBlurPass(), 2), new PP.EffectPass(camera)),
  ],
])('%s runs only at its levels', async (_, addPasses) => {
  const { run, draw, after } = await open();
  const plain = await draw();
  await run(addPasses);
  const full = await draw();
  expect(difference(full, plain)).toBeGreaterThan(10);
  for (const level of [0, 1]) {
    const low = await after({ 'sg.PostProcessQuality': level });
    expect(low.draws).toBe(2);
    expect(difference(low, plain)).toBeLessThan(2);
  }
  await run(({ adapter }) => adapter.dispose());
  expect(await draw()).toEqual(full);
});

it('keeps running a pass without which nothing would reach the canvas', async () => {
  const { run, draw, after } = await open();
  await run(({ adapter, compose, PP }) => compose(adapter.filter(new PP.KawaseBlurPass(), 2)));
  const full = await draw();
  expect(await after({ 'sg.PostProcessQuality': 0 })).toEqual(full);
});

it('keeps what the game sets on an effect while it is off', async () => {
  const { run, after } = await open();
  await run(({ camera, adapter, compose, bloom, PP, kept }) => {
    compose(new PP.EffectPass(camera, (kept.effect = adapter.filter(bloom(), 2))));
  });
  const low = await after({ 'sg.PostProcessQuality': 0 });
  await run(({ PP, kept }) => {
    kept.effect.blendMode.blendFunction = PP.BlendFunction.MULTIPLY;
  });
  expect(await after({ 'sg.PostProcessQuality': 1 })).toEqual(low);
  await after({ 'sg.PostProcessQuality': 3 });
  expect(await run(({ PP, kept }) => kept.effect.blendMode.blendFunction === PP.BlendFunction.MULTIPLY)).toBe(true);
});
