import { expect, test } from 'vitest';
import { useLightGame, valueIn } from './light-game.ts';
import { typeInConsole } from './panel.ts';

const { address, inspect } = useLightGame();

test('the panel starts on the frame that draws, when a portal and its game both lack the core', async () => {
  const { panel } = await inspect(address(`/portal?${address('/?hidden')}`));
  await expect.poll(panel.text).toMatch(/No cvarcade game in this frame.*Draw calls 3/);
});

test('the console and the panel reach a game that is started with document.write', async () => {
  const { page, panel } = await inspect(address('/portal?about:blank'));
  await page.evaluate(`document.write('<!doctype html><body><script type="module" src="/game.js"></script>');
    document.close()`);
  await panel.edit('r.Gamma', '3');
  await expect.poll(() => valueIn(page, 'r.Gamma')).toBe(3);
  await typeInConsole(page, ['r.DetailMode 0']);
  await expect.poll(() => panel.value('r.DetailMode')).toBe('0');
});
