import { expect, test } from 'vitest';
import { useLightGame, valueIn } from './light-game.ts';
import { rowOf, typeInConsole } from './panel.ts';

const { address, inspect } = useLightGame();

test('the panel starts on the frame that draws, when a portal and its game both lack the core', async () => {
  const { panel } = await inspect(address(`/portal?${address('/?hidden')}`));
  await expect.poll(panel.text).toMatch(/No cvarcade game in this frame.*Draw calls 3/);
});

test('a refusal under the last row in view is scrolled into it', async () => {
  const { panel } = await inspect();
  const row = await panel.find(rowOf('r.Gamma'));
  await row.evaluate((one) => {
    const list = one.closest<HTMLElement>('.scroll')!;
    list.style.maxHeight = '70px';
    list.scrollTop += one.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
  });
  await panel.edit('r.Gamma', 'bright');
  const refusal = await panel.find(`${rowOf('r.Gamma')} [role=alert]`);
  const overhang = (one) => one.getBoundingClientRect().bottom - one.closest('.scroll').getBoundingClientRect().bottom;
  await expect.poll(() => refusal.evaluate(overhang)).toBeLessThanOrEqual(0);
});

test('the console and the panel reach a game that is started with document.write', async () => {
  const { page, panel } = await inspect(address('/portal?about:blank'));
  await page.evaluate(() => {
    document.write('<!doctype html><body><script type="module" src="/game.js"></script>');
    document.close();
  });
  await panel.edit('r.Gamma', '3');
  await expect.poll(() => valueIn(page, 'r.Gamma')).toBe(3);
  await typeInConsole(page, ['r.DetailMode 0']);
  await expect.poll(() => panel.value('r.DetailMode')).toBe('0');
});
