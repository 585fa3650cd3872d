import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { useLightGame, valueIn } from './light-game.ts';
import { rowOf, type Panel } from './panel.ts';

// The game's global, and what `countMessages` has heard.
declare const quality, sent;

const { address, visit, panelOn, inspect, chromium } = useLightGame();
let clock = 0;

/** Values travel both ways between this very document and the panel. */
async function expectConnected(page: Page, panel: Panel) {
  await page.waitForFunction(() => window.quality);
  await page.evaluate((time) => quality.cvar('g.Clock').set(time), ++clock);
  await expect.poll(() => panel.value('g.Clock')).toBe(String(clock));
  await panel.edit('r.Gamma', String(clock));
  await expect.poll(() => valueIn(page, 'r.Gamma')).toBe(clock);
}

const countMessages = (page: Page) =>
  page.evaluate(() => {
    window.sent = [];
    addEventListener('cvarcade:from-page', ({ detail }) => sent.push(detail));
  });
const afterFrames = (page: Page, count: number) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

test('the panel recovers after a reload, a navigation, back, forward and a stopped service worker', async () => {
  const { page, panel } = await inspect();
  await panel.expand('r.DetailMode');
  await page.reload();
  await expectConnected(page, panel);
  await page.evaluate(() => (window.first = true));
  await page.goto(address('/?id=second', '127.0.0.1'));
  await expectConnected(page, panel);
  await page.evaluate(() => setTimeout(() => history.back()));
  // The document itself has come back, from the browser's cache of pages.
  await expect.poll(() => page.evaluate(() => window.first).catch(() => false)).toBe(true);
  await expectConnected(page, panel);
  await page.evaluate(() => setTimeout(() => history.forward()));
  await expect.poll(() => page.url()).toContain('second');
  await expectConnected(page, panel);
  await chromium().stopWorker();
  await expectConnected(page, panel);
  expect(await panel.texts('[aria-expanded=true]')).toEqual(['r.DetailMode']);
});

test('nothing is sent without a panel, one opened late has the history, and a busy game sends only what moved', async () => {
  const page = await visit(address('/?busy&many=2000'));
  await countMessages(page);
  await page.evaluate(() => quality.setState('Boss'));
  await afterFrames(page, 30);
  expect(await page.evaluate(() => sent)).toEqual([]);

  const panel = await panelOn(page);
  await panel.press('Timeline');
  await expect.poll(() => panel.text('.mark')).toContain('r.Gamma 2.2 → 1.8 Profile Web+Boss');
  await expect.poll(() => panel.text('.mark')).toMatch(/\d+ changes in a row/);
  await page.waitForFunction(() => sent.length > 8);
  const updates = (await page.evaluate((): string[] => sent))
    .map((text) => JSON.parse(text))
    .filter(({ cvars }) => cvars);
  expect(updates.map(({ cvars }) => cvars.length)).toEqual([2021, ...updates.slice(1).map(() => 1)]);

  await panel.window.close();
  const sentInAWhile = async () => (
    await page.evaluate(() => sent.splice(0)),
    await afterFrames(page, 30),
    page.evaluate(() => sent)
  );
  await expect.poll(sentInAWhile).toEqual([]);
});

test('two tabs never mix', async () => {
  const one = await inspect();
  const other = await visit();
  const two = { page: other, panel: await panelOn(other) };
  await expectConnected(one.page, one.panel);
  await expectConnected(two.page, two.panel);
  expect([await valueIn(one.page, 'r.Gamma'), await one.panel.value('g.Clock')]).toEqual([clock - 1, `${clock - 1}`]);
});

test('a page that sends nonsense, or too much, is refused, and the panel goes on', async () => {
  const { page, panel } = await inspect();
  const send = (text: string, { times = 1, length = 0 } = {}) =>
    page.evaluate(
      (start, count, padded) => {
        const detail = start.padEnd(padded);
        while (count--) dispatchEvent(new CustomEvent('cvarcade:from-page', { detail }));
      },
      text,
      times,
      length,
    );
  await panel.find(rowOf('r.DetailMode'));
  for (const text of ['{', '{"type":"update","game":0}', '{"type":"games","games":7}']) {
    await send(text);
    await expect.poll(() => panel.text('[role=alert]')).toContain('not valid');
    await panel.press('Dismiss');
  }
  await expectConnected(page, panel);
  await send('{"type":"samples","samples":[]}', { times: 20_000 });
  await expect.poll(() => panel.text('[role=alert]')).toContain('too much, too fast');
  await expectConnected(page, panel);
  await send('', { length: 2 ** 24 + 1 });
  await expect.poll(() => panel.text('[role=alert]')).toContain('over the limit of 16 MB');
});

test('without a game to show the panel says why, and with several it has a picker', async () => {
  const { page, panel } = await inspect(address('/?hidden'));
  await expect.poll(panel.text).toMatch(/No cvarcade game in this frame.*devtools: false.*Draw calls 3/);
  await page.goto(address('/?protocol=99'));
  await expect.poll(panel.text).toMatch(/speaks protocol 99.*Update the extension.*Draw calls 5/);

  await page.goto(address(`/portal?${address('/?id=inner')}`));
  await panel.find(rowOf('r.DetailMode'));
  await page.addScriptTag({ url: '/game.js', type: 'module' });
  const options = () => panel.frame.$$eval('[aria-label=Game] option', (all) => all.map(({ value }) => value));
  await expect.poll(options).toEqual([expect.stringMatching(/^light at/), expect.stringMatching(/^inner at/)]);
  await panel.choose('Game', (await options())[1]!);
  await panel.edit('r.DetailMode', '0');
  await expect.poll(() => valueIn(page.frames()[1]!, 'r.DetailMode')).toBe(0);
  expect(await valueIn(page, 'r.DetailMode')).toBe(2);
});

test('the popup turns a site on, then the origin of its embedded game, and off again', async () => {
  for (const host of ['portal.test', 'game.test']) await chromium().consentTo(`http://${host}/*`);
  const { page, panel } = await inspect(address(`/portal?${address('/', 'game.test')}`, 'portal.test'));
  const hasPageScript = () => page.evaluate(() => Symbol.for('cvarcade.extension.page') in window);
  async function toggle(host: string) {
    const popup = await chromium().openPopup(page);
    await popup.locator(`label::-p-text(${host})`).click();
    await popup.waitForSelector('[role=status]');
    await popup.close();
  }
  await expect.poll(panel.text).toContain('not enabled on this site');
  expect(await hasPageScript()).toBe(false);

  await toggle('portal.test');
  await expect.poll(panel.text).toContain('No cvarcade game in this frame');
  await toggle('game.test');
  await panel.find(rowOf('r.DetailMode'));
  await page.reload();
  expect(await hasPageScript()).toBe(true);
  await page.frames()[1]!.evaluate(() => quality.cvar('g.Clock').set(42));
  await expect.poll(() => panel.value('g.Clock')).toBe('42');

  await toggle('game.test');
  await toggle('portal.test');
  await page.reload();
  await expect.poll(panel.text).toContain('not enabled on this site');
  expect(await hasPageScript()).toBe(false);
});

test('the popup turns localhost off, and on again', async () => {
  const { page, panel } = await inspect();
  for (const isOn of [false, true]) {
    const popup = await chromium().openPopup(page);
    await popup.locator('label').click();
    await popup.waitForSelector('[role=status]');
    await popup.close();
    await expect
      .poll(async () => (await page.reload(), page.evaluate(() => Symbol.for('cvarcade.extension.page') in window)))
      .toBe(isOn);
    await expect.poll(panel.text).toContain(isOn ? 'r.DetailMode' : 'not enabled on this site');
  }
});
