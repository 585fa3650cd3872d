// The hub's panel, on two tabs that are alike in every way.
import { expect, it } from 'vitest';
import { newPage } from '../../support/browser.ts';
import { cleanUp } from '../../support/cleanup.ts';
import { folderWith } from '../../support/folder.ts';
import { FILES, startVite } from '../remote/project.ts';
import { valueIn } from './light-game.ts';
import { drive } from './panel.ts';

it('stays on the tab that was picked when either reloads, and copies only on a press', async () => {
  const { server, url, panelUrl } = await startVite(folderWith(FILES));
  cleanUp(() => server.close());
  const window = await newPage({ viewport: { width: 900, height: 500 } });
  await window.goto(panelUrl);
  const panel = drive({ window, frame: window.mainFrame() });
  const first = await newPage();
  await first.goto(url);
  await panel.find('.device[aria-pressed=true]');
  // A tab that another one opens starts with a copy of its storage.
  const [second] = await Promise.all([
    new Promise<typeof first>((resolve) => first.once('popup', (page) => resolve(page!))),
    first.evaluate(() => void open(location.href)),
  ]);

  const labels = () => panel.texts('.device > :first-child');
  await expect.poll(labels).toHaveLength(2);
  const before = await labels();
  for (const [index, reloaded] of [first, second, first].entries()) {
    await reloaded.reload();
    await first.evaluate((level) => globalThis.quality.cvar('r.Shadows').set(level), index + 1);
    await expect.poll(() => panel.value('r.Shadows')).toBe(`${index + 1}`);
    await panel.edit('r.Gamma', `${index + 5}`);
    await expect.poll(() => valueIn(first, 'r.Gamma')).toBe(index + 5);
    expect(await valueIn(second, 'r.Gamma')).toBe(2);
    await expect.poll(labels).toEqual(before);
  }

  const copies = await window.evaluateHandle(() => {
    const seen = { count: 0 };
    addEventListener('copy', () => seen.count++);
    return seen;
  });
  await panel.press('Copy device report');
  await expect.poll(() => panel.text('.drawer [role=status]')).toContain('Copied');
  await panel.click('.device[aria-pressed=false]');
  await expect.poll(() => panel.value('r.Gamma')).toBe('2');
  expect([await copies.jsonValue(), await panel.text('.drawer [role=status]')]).toEqual([{ count: 1 }, '']);
});
