import { afterEach, describe, expect, test } from 'vitest';
import type { CvarValue, Declaration } from '../../../core/kernel/cvars/declare.ts';
import { cvars } from '../../../demo-game/cvars.ts';
import { host, newPage } from '../../support/browser.ts';
import { openDemo } from './demo-page.ts';

const site = await host({}, 'dist/demo');
const game = await openDemo({ newPage }, `${site.url}/?tier=high`, { width: 320, height: 180 });
await game.run('game.Pause');

afterEach(async () => {
  await game.send([{ type: 'unset', layer: 'console' }]);
  await game.run('game.Restart', 'game.Pause');
  if (game.errors.length) throw new Error(game.errors.splice(0).join('\n'));
});

test('at the high tier it starts with all its scenery and shadows, which two commands take away', async () => {
  expect(await game.entry('r.DetailMode')).toMatchObject({ value: 2, source: 'EffectsQuality@2' });
  const high = await game.frame();
  expect(await game.frame()).toEqual(high);

  await game.set({ 'sg.ShadowQuality': 0 });
  const shadowless = await game.frame();
  await game.set({ 'r.DetailMode': 1 });
  const thinned = await game.frame();
  expect(new Set([high.picture, shadowless.picture, thinned.picture]).size).toBe(3);
});

test('one seed reaches the same state at Low and at Epic', async () => {
  async function play(tier: string) {
    await game.set({ 'r.QualityTier': tier });
    // The seconds given to game.Pause pass frame by frame, with all the rendering in between.
    for (const stretch of [['game.Restart 7', 'game.Skip 4'], ['game.Cutscene'], ['game.Boss', 'game.Skip 3']]) {
      await game.run(...stretch, 'game.Pause 0.6');
      await game.frame();
      await expect.poll(game.figures).toMatchObject({ paused: true });
    }
    return { state: await game.run('game.Checksum'), picture: (await game.frame()).picture };
  }
  const [low, epic] = [await play('low'), await play('epic')];
  expect(low.state).toMatch(/ at 8\.800 s$/);
  expect(epic.state).toBe(low.state);
  expect(epic.picture).not.toBe(low.picture);
});

test('the boss fight takes at most 20 draws at Epic, and a draw for each sprite without batching', async () => {
  await game.set({ 'r.QualityTier': 'epic' });
  await game.run('game.Boss', 'game.Skip 6');
  expect((await game.frame()).draws).toBeLessThanOrEqual(20);
  const { shots } = await game.figures();
  expect(shots).toBeGreaterThan(2000);

  await game.set({ 'r.QualityTier': 'low' });
  const batched = await game.frame();
  // The ground, the scenery, its lamps and the ships.
  expect(batched.draws).toBe(4);
  await game.set({ 'r.Batching': false });
  const unbatched = await game.frame();
  expect(unbatched.draws).toBeGreaterThan(shots);
  expect(unbatched.picture).toBe(batched.picture);
});

test.each([
  ['game.Waves', 'r.Clouds', 'Web+NormalGameplay'],
  ['game.Cutscene', 'r.Letterbox', 'Web+Cutscene'],
  ['game.Boss', 'r.ShowHitbox', 'Web+Boss'],
])('%s turns %s on through the profile %s, until the phase ends', async (command, name, source) => {
  await game.run(command);
  await game.frame();
  expect(await game.entry(name)).toMatchObject({ value: true, source });
  await game.run(command === 'game.Boss' ? 'game.Waves' : 'game.Boss');
  await game.frame();
  expect(await game.entry(name)).toMatchObject({ value: false, layer: 'default' });
});

test('a command says what it takes when it is given something else', async () => {
  await expect(game.run('game.Skip soon')).rejects.toThrow('Give seconds from 0 to 600, not "soon".');
  await expect(game.run('game.Restart 1.5')).rejects.toThrow('A seed is a whole number');
});

describe('every cvar does something', () => {
  /** Every value of an enum, and otherwise one far from the present one. */
  function valuesToTry({ type, values, min }: Declaration, present: CvarValue): CvarValue[] {
    if (type === 'bool') return [!present];
    return values?.filter((value) => value !== present) ?? [min === present ? 2 : min!];
  }

  test('each changes the picture, and the picture returns when it is unset', async () => {
    await game.set({ 'r.QualityTier': 'epic' });
    // Here the view shakes, and the wave that was cut short is still exploding.
    await game.run('game.Skip 3', 'game.Cutscene', 'game.Skip 0.4');
    const before = await game.frame();

    const limits = { 'r.MaxTextureSize': 256, 'r.MaxAnisotropy': 1, 'r.ScreenPercentage': 50, 'r.MaxMegapixels': 0.02 };
    const trials: [string, CvarValue][] = Object.entries(limits);
    for (const [name, declaration] of Object.entries(cvars)) {
      // These two change counters instead, and have tests of their own.
      if (name === 'r.Batching' || name === 't.MaxFPS') continue;
      for (const value of valuesToTry(declaration, (await game.entry(name)).value)) trials.push([name, value]);
    }

    const seen = new Set([before.picture]);
    for (const [name, value] of trials) {
      await game.set({ [name]: value });
      const { picture, error } = await game.frame();
      expect({ name, value, error, same: picture === before.picture }).toEqual({ name, value, error: 0, same: false });
      seen.add(picture);
      await game.set({ [name]: null });
    }
    // Only the two limits on textures repeat a picture: that of the cvar which each holds down.
    expect(seen.size).toBe(1 + trials.length - 2);
    expect(await game.frame()).toEqual(before);
  });
});

test('each level of post-processing holds only the targets that it uses', async () => {
  const textures = await game.page.evaluateHandle(() => {
    const gl = document.querySelector('canvas')!.getContext('webgl2')!;
    const [create, remove] = [gl.createTexture.bind(gl), gl.deleteTexture.bind(gl)];
    const tally = { added: 0 };
    gl.createTexture = () => (tally.added++, create());
    gl.deleteTexture = (texture) => (texture && tally.added--, remove(texture));
    return tally;
  });
  const added: number[] = [];
  for (const level of [4, 3, 2, 1, 0]) {
    await game.set({ 'sg.PostProcessQuality': level });
    await game.frame();
    added.push(await textures.evaluate((tally) => tally.added));
  }
  expect(added.map((count) => count - added[4]!)).toEqual([4, 3, 2, 0, 0]);
});

test('a lost context is announced, and the same picture returns with it', async () => {
  const before = await game.frame();
  const notice = () => game.page.$eval('#notice', (element) => element.textContent);
  const extension = await game.page.evaluateHandle(() =>
    document.querySelector('canvas')!.getContext('webgl2')!.getExtension('WEBGL_lose_context'),
  );
  await extension.evaluate((context) => context!.loseContext());
  await expect.poll(notice).toContain('The graphics were reset');
  await game.frame();
  await extension.evaluate((context) => context!.restoreContext());
  await expect.poll(notice).toBe('');
  expect(await game.frame()).toEqual(before);
});

test('the canvas follows the window, at the size of the scene at Low and of the display above it', async () => {
  const size = () => game.page.$eval('canvas', ({ width, height }) => [width, height]);
  await game.page.setViewport({ width: 200, height: 300 });
  await expect.poll(size).toEqual([200, 300]);
  await game.set({ 'r.QualityTier': 'low' });
  await expect.poll(size).toEqual([120, 180]);
  expect((await game.frame()).colors).toBeGreaterThan(1000);
});
