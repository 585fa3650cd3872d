import { expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../../support/firefox.ts';
import { openDemo, serveDemo } from '../demo/demo-page.ts';
import { rowOf, textsOf, typeInConsole } from './panel.ts';

/** Runs in the panel, where no real key can be sent. */
function enter(name: string, text: string) {
  const input = document.querySelector<HTMLInputElement>(`input[aria-label="${name}"]`)!;
  input.value = text;
  input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
}

test('in Firefox the console changes the picture, and the panel explains it, edits it and reconnects', async () => {
  const site = await serveDemo();
  onTestFinished(() => site.close());
  const firefox = await launchFirefox();
  onTestFinished(firefox.close);
  const demo = await openDemo(firefox.browser, `${site.url}/?tier=high`, { width: 320, height: 200 });
  await demo.run('game.Pause');
  await demo.set({ 't.MaxFPS': 4 });
  const picture = async () => (await demo.frame()).picture;
  const high = await picture();
  await typeInConsole(demo.page, ['r.DetailMode 1']);
  await expect.poll(picture).not.toBe(high);

  const panel = await firefox.openPanel();
  const row = rowOf('r.DetailMode');
  const stack = () => panel.evaluate(textsOf, `${row} li`);
  await expect.poll(() => panel.evaluate(textsOf, '.chip')).toContain('EffectsQuality@2');
  await panel.evaluate((selector) => document.querySelector<HTMLElement>(selector)!.click(), `${row} .twisty`);
  const level = expect.stringMatching(/EffectsQuality@2 DefaultScalability\.ini:\d+ Level chosen by tier high/);
  await expect.poll(stack).toEqual(['r.DetailMode = 1 Console ×', level, 'r.DetailMode = 2 Default']);
  await panel.evaluate(enter, 'r.DetailMode', '2');
  await expect.poll(picture).toBe(high);

  await demo.reload();
  await expect.poll(stack).toEqual([level, 'r.DetailMode = 2 Default']);
  await firefox.stopBackground();
  await demo.set({ 'r.DetailMode': 0 });
  await expect.poll(stack).toContain('r.DetailMode = 0 Console ×');
});
