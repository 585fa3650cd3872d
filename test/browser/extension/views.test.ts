import { existsSync, readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { beforeEach, describe, expect, test } from 'vitest';
import { folderWith } from '../../support/folder.ts';
import { useLightGame, valueIn } from './light-game.ts';
import { rowOf, type Panel } from './panel.ts';

// The globals of game.page.ts.
declare const quality, gl, detailAtStart;

const { address, inspect, chromium } = useLightGame();
let page: Page;
let panel: Panel;
const inGame = (name: string) => () => valueIn(page, name);
const shown = (selector?: string) => () => panel.text(selector);

beforeEach(async () => {
  ({ page, panel } = await inspect());
  await panel.find('.twisty');
});

async function clipboard() {
  await chromium().browser.defaultBrowserContext().overridePermissions(address(), ['clipboard-read']);
  await page.bringToFront();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** By how many pixels the view's content, or that of a cell, is too wide in a panel of this width. */
const overflowAt = (width: number) =>
  panel.frame.$eval(
    'body',
    (body, pixels) => {
      body.style.width = `${pixels}px`;
      const boxes = [...body.querySelectorAll('.view .scroll, .view td')];
      const overflow = Math.max(...boxes.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
      body.style.width = '';
      return overflow;
    },
    width,
  );

describe('Cvars', () => {
  test('each type has its editor, a wrong value is refused in place, and text stays text', async () => {
    await panel.click('input[aria-label="r.Bloom"]');
    await expect.poll(inGame('r.Bloom')).toBe(false);
    await panel.choose('r.Filter', 'nearest');
    await expect.poll(inGame('r.Filter')).toBe('nearest');
    await panel.choose('sg.EffectsQuality', '0');
    await expect.poll(inGame('r.DetailMode')).toBe(0);

    await panel.edit('r.DetailMode', '7');
    await expect.poll(shown('[role=alert]')).toBe('r.DetailMode takes a whole number from 0 up to 2, not "7".');
    expect(await valueIn(page, 'r.DetailMode')).toBe(0);
    await panel.window.keyboard.press('Escape');
    await expect.poll(shown('[role=alert]')).toBe('');
    await panel.window.keyboard.press('ArrowUp');
    await expect.poll(inGame('r.DetailMode')).toBe(1);

    await panel.edit('r.Threads', '8');
    await expect.poll(shown(rowOf('r.Threads'))).toContain('The game keeps 2 until it restarts.');
    await panel.find('input[aria-label="g.Build"]:disabled');
    await panel.expand('g.Title');
    await expect.poll(shown(`${rowOf('g.Title')} .claim`)).toBe('g.Title = <b>Arcade</b>');
  });

  test('the search and each filter narrow the list', async () => {
    await page.evaluate(() => (quality.cvar('r.Draws').set(9), quality.player.set('r.Bloom', false)));
    await panel.fill('Search', 'SCENERY ');
    await expect.poll(panel.names).toEqual(['r.DetailMode']);
    await panel.fill('Search', '');
    await panel.press('Changed');
    await expect.poll(panel.names).toEqual(['r.Bloom', 'r.Draws']);
    await panel.press('Overridden');
    await expect.poll(panel.names).toEqual(['r.Draws']);
    await panel.choose('Layer', 'profile');
    await panel.press('Clear the filters');
    await panel.choose('Layer', 'profile');
    await expect.poll(panel.names).toEqual(['sg.ShadowQuality']);
    await panel.choose('Layer', '');
    await panel.press('ShadowQuality@1');
    await expect.poll(panel.names).toEqual(['r.Shadow.Blobs', 'r.Shadow.Size', 'sg.ShadowQuality']);
  });

  test('a stack names the profile that chose a level, opens its line, and unsets any run-time entry', async () => {
    await page.evaluate(() => quality.cvar('r.Shadow.Size').set(64));
    await expect.poll(() => panel.value('r.Shadow.Size')).toBe('64');
    await panel.expand('r.Shadow.Size');
    await expect.poll(shown('.why')).toBe('Level chosen by profile Studio at Profiles.ini:6');
    await panel.click('.why .place');
    await expect.poll(shown('.ini [aria-current=true]')).toBe('+CVars=sg.ShadowQuality=1');
    await panel.press('Unset r.Shadow.Size at code');
    await expect.poll(inGame('r.Shadow.Size')).toBe(1024);
  });

  test('a double click on × takes one entry, a reset clears a refusal, and a cvar that does nothing says so', async () => {
    await page.evaluate(() => (quality.player.set('r.Gamma', 2), quality.cvar('r.Gamma').set(2.5)));
    await panel.edit('r.Gamma', '3');
    await panel.expand('r.Gamma');
    await (await panel.find('.stack [aria-label="Unset r.Gamma at console"]')).click({ count: 2, delay: 300 });
    await panel.edit('r.MaxTextureSize', '64');
    await expect.poll(shown(rowOf('r.MaxTextureSize'))).toContain('changes nothing');
    expect(await valueIn(page, 'r.Gamma')).toBe(2.5);
    await panel.edit('r.DetailMode', '7');
    await panel.find('[role=alert]');
    await panel.press('Reset (1)');
    await expect.poll(shown('[role=alert]')).toBe('');
    await expect.poll(shown(rowOf('r.MaxTextureSize'))).not.toContain('changes nothing');
    // The tier's own limit is not applied either.
    expect(await shown(rowOf('r.MaxAnisotropy'))()).toContain('changes nothing');
  });

  test('a row flashes when its value changes', async () => {
    const flashed = panel.frame.waitForFunction(
      (row) => document.querySelector(row)!.getAnimations({ subtree: true }).length,
      { polling: 20 },
      rowOf('g.Clock'),
    );
    await page.evaluate(() => setInterval(() => quality.cvar('g.Clock').set(Date.now()), 200));
    expect(await (await flashed).jsonValue()).toBeGreaterThan(0);
  });

  test('the keyboard alone moves, expands, edits and changes the view', async () => {
    const { keyboard } = panel.window;
    await panel.expand('r.Bloom');
    for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowRight', 'Tab', '0', 'Enter'] as const) await keyboard.press(key);
    await expect.poll(inGame('r.DetailMode')).toBe(0);
    expect(await panel.texts('[aria-expanded=true]')).toEqual(['r.DetailMode']);
    await panel.press('Cvars');
    await keyboard.press('ArrowRight');
    await expect.poll(shown('[role=tab][aria-selected=true]')).toBe('Cascade');
  });

  test('of thousands of cvars only those in view are drawn, and the last can be reached', async () => {
    await page.goto(address('/?many=5000'));
    await expect.poll(shown()).toContain('5021 of 5021');
    expect((await panel.names()).length).toBeLessThan(150);
    await expect
      .poll(async () => (await panel.frame.$eval('.cvars', (list) => list.scrollTo(0, 1e6)), panel.names()))
      .toContain('x.Setting4999');
  });
});

test('Cascade says why each rule failed or matched, and lights the path of what is selected', async () => {
  await panel.press('Cascade');
  await expect.poll(shown('[aria-label=Device]')).toContain('This device: high tier');
  await expect.poll(shown('.node.failed')).toContain('"NVIDIA GeForce GTX 1060" fails CMP_Regex "^PowerVR"');
  const lit = () => panel.texts('[data-lit=true] > button:first-child');
  const path = ['This device: high tier', '✓ Studio', 'Studio', 'ShadowQuality@1', 'r.Shadow.Size 1024'];
  await panel.press('r.Shadow.Size');
  await expect.poll(lit).toEqual(path);
  await panel.press('EffectsQuality@2');
  await expect.poll(lit).toEqual([...path.slice(0, 3), 'EffectsQuality@2', 'r.DetailMode 2', 'r.Draws 3']);
});

test('Compare marks differences and missing members without touching the game', async () => {
  const before = await page.evaluateHandle(() => quality.runtime.snapshot());
  await panel.press('Compare');
  await expect.poll(() => panel.texts('[role=row]')).toContain('r.DetailMode 0 1 2 2 2');
  await panel.choose('Across', 'sg.ShadowQuality');
  await expect
    .poll(() => panel.texts('[role=row]'))
    .toEqual(['Cvar @0 @1', 'r.Shadow.Size 256 1024', 'r.Shadow.Blobs true missing → false']);
  expect(await panel.texts('[data-differs]')).toEqual(['256', 'true']);
  // Every apply makes a new snapshot.
  expect(await before.evaluate((snapshot) => snapshot === quality.runtime.snapshot())).toBe(true);
});

async function downloadsFolder() {
  const folder = folderWith({});
  const session = await chromium().browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  return folder;
}

test('Timeline shows frames and each change with its cause, and exports them', async () => {
  const folder = await downloadsFolder();
  await panel.choose('sg.EffectsQuality', '1');
  await panel.press('Timeline');
  await expect
    .poll(shown('.mark'))
    .toMatch(
      /Console set sg.EffectsQuality sg.EffectsQuality 2 → 1 Console r.DetailMode 2 → 1 Scalability EffectsQuality@1 Levels.ini:5/,
    );
  await expect.poll(shown('figcaption')).toContain('Draw calls 2');
  await panel.press('Export JSON');
  await expect.poll(() => existsSync(`${folder}/light-timeline.json`)).toBe(true);
  const { samples, marks } = JSON.parse(readFileSync(`${folder}/light-timeline.json`, 'utf8'));
  expect(samples.at(-1).draws).toBe(2);
  expect(marks[0].changes[0]).toMatchObject({ name: 'sg.EffectsQuality', from: 2, to: 1, cause: { layer: 'console' } });
});

test('Costs can be cancelled, measures each level, exports them, and leaves every value as it was', async () => {
  const overrides = () => page.evaluate(() => quality.runtime.snapshot().overrides);
  await panel.press('Costs');
  await panel.press('Measure');
  await panel.press('Cancel');
  await expect.poll(shown('[role=status]')).toContain('Cancelled');
  await panel.choose('Groups', 'sg.EffectsQuality');
  await panel.press('Measure');
  await expect
    .poll(() => panel.texts('.costs tbody:first-of-type td:nth-of-type(2)'), { timeout: 90_000 })
    .toEqual(['1', '2', '3']);
  expect(await overrides()).toEqual([]);
  await panel.choose('Tier', 'low');
  await expect.poll(shown('.costs [aria-current=true] th')).toBe('Low');
  expect(await overflowAt(400)).toBe(0);

  const folder = await downloadsFolder();
  await panel.press('Export JSON');
  await expect.poll(() => existsSync(`${folder}/light-prices.json`)).toBe(true);
  expect(JSON.parse(readFileSync(`${folder}/light-prices.json`, 'utf8')).groups).toMatchObject([
    {
      name: 'sg.EffectsQuality',
      levels: [0, 1, 2].map((level) => ({
        level,
        time: { value: expect.any(Number) },
        cpu: { value: expect.any(Number) },
      })),
    },
  ]);
});

test("Problems lists the checker's findings, and follows the running config", async () => {
  await panel.press('Problems');
  await expect.poll(shown('.problem')).toMatch(/r\.Shadow\.Blobs.* uneven-level Levels\.ini:\d+/);
  await page.evaluate(() => quality.setConfig(''));
  await expect.poll(shown()).toContain('No problems in 1 ini file.');
  await page.evaluate(() => quality.setConfig('[SystemSettings]\nr.Filter=blob'));
  await expect.poll(shown('.view')).toMatch(/running on the last good one.*r.Filter takes.*config.ini:2/);
});

describe('the toolbar', () => {
  test('stands in for the device, profile, tier, state, display and power, and resets', async () => {
    await panel.choose('Device', 'LowPhone');
    await expect.poll(inGame('r.Shadow.Size')).toBe(256);
    await panel.find('.switches [data-active]');
    await panel.choose('Profile', 'Mobile_Medium');
    await expect.poll(inGame('r.DetailMode')).toBe(1);
    await expect.poll(() => panel.texts('.switches [data-active]')).toHaveLength(2);
    expect(await panel.value('Device')).toBe('LowPhone');
    await panel.choose('Tier', 'low');
    await expect.poll(inGame('r.DetailMode')).toBe(0);
    await panel.choose('State', 'Boss');
    await panel.choose('Display', '3840×2160');
    await panel.choose('Power', 'battery');
    await expect.poll(inGame('t.MaxFPS')).toBe(30);
    expect([await valueIn(page, 'r.Gamma'), await valueIn(page, 'r.Filter')]).toEqual([1.8, 'nearest']);
    await panel.press('Reset (5)');
    await expect.poll(inGame('r.DetailMode')).toBe(2);
    await expect.poll(inGame('t.MaxFPS')).toBe(0);
  });

  test('shows what the player saved, which a reset leaves alone', async () => {
    await page.evaluate(() => quality.player.set('r.Gamma', 2));
    await panel.edit('r.Gamma', '3');
    await panel.press('Saved (1)');
    await expect.poll(shown('.saved')).toContain('r.Gamma 2 outranked by Console');
    await panel.press('Reset (1)');
    await expect.poll(shown('.saved')).toContain('r.Gamma 2 in force');
    await panel.press('Forget');
    await expect.poll(inGame('r.Gamma')).toBe(2.2);
    await panel.press('Undo');
    await expect.poll(inGame('r.Gamma')).toBe(2);
  });

  test('copies ini lines and a link that give the same values', async () => {
    const title = String.raw`a; "b" \ c`;
    await panel.edit('g.Title', title);
    await panel.edit('r.Gamma', '1.5');
    await panel.find('[aria-label^="Unset r.Gamma"]');
    await panel.press('Copy as ini');
    await expect.poll(shown('.drawer')).toContain('Profiles.ini:');
    const lines = await clipboard();
    await panel.press('Copy link');
    await expect
      .poll(shown('.drawer .warning'))
      .toBe('A production build ignores this: g.Title is not a player setting.');

    await page.goto(await clipboard());
    await expect.poll(inGame('r.Gamma')).toBe(1.5);
    await page.evaluate(
      (text) => quality.setConfig([...quality.runtime.setup().files, { name: 'New.ini', text }]),
      lines,
    );
    await expect.poll(inGame('g.Title')).toBe(title);
  });

  test('does not call an empty text copied', async () => {
    await panel.choose('Tier', 'low');
    await panel.find('.switches [data-active]');
    await panel.press('Copy as ini');
    await expect.poll(shown('.drawer [role=status]')).toBe('There is nothing to copy.');
  });

  test('copies a device report, and emulates one', async () => {
    await panel.choose('Device', 'LowPhone');
    await panel.find('.switches [data-active]');
    await panel.press('Copy device report');
    await expect.poll(shown('.drawer')).toContain('Copied');
    const report = await clipboard();
    await panel.press('Reset');
    await expect.poll(inGame('r.DetailMode')).toBe(2);
    await panel.choose('Device', ' report');
    await panel.fill('Device report', '{ half');
    await panel.press('Emulate');
    await expect.poll(shown('[role=alert]')).toContain('not valid JSON');
    await panel.fill('Device report', '');
    await panel.window.keyboard.sendCharacter(report);
    await panel.press('Emulate');
    await expect.poll(inGame('r.DetailMode')).toBe(0);
  });

  test('keeps experiments across a reload only when asked, and before the game reads a value', async () => {
    await panel.edit('r.DetailMode', '1');
    await panel.press('Keep on reload');
    await expect.poll(shown()).toContain('Experiments are kept');
    await panel.choose('Profile', 'Mobile_Low');
    await expect.poll(inGame('r.Draws')).toBe(1);
    await page.reload();
    expect([await page.evaluate(() => detailAtStart), await valueIn(page, 'r.Draws')]).toEqual([1, 1]);

    await page.evaluate(() => quality.cvar('g.Clock').set(5));
    await expect.poll(() => panel.value('g.Clock')).toBe('5');
    await panel.press('Keep on reload');
    await expect.poll(shown()).not.toContain('Experiments are kept');
    await page.reload();
    expect(await page.evaluate(() => detailAtStart)).toBe(2);
  });
});

test('Frame breaks a frame down, and another on request', async () => {
  await page.evaluate(() => quality.cvar('r.Draws').set(3));
  await panel.press('Frame');
  const draws = () => panel.text('[aria-label="By pass"] td:nth-child(5)');
  await expect.poll(draws).toBe('3');
  await page.evaluate(() => quality.cvar('r.Draws').set(6));
  await panel.press('Capture a frame');
  await expect.poll(draws).toBe('6');
});

test('Budgets shows a figure that is over and the largest resources, and Timeline marks a compile', async () => {
  await page.evaluate(() => {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1024, 512);
  });
  await panel.press('Budgets');
  await expect.poll(shown('[aria-label="Largest resources"]')).toMatch(/2.0 MiB\s*1024×512\s*texture\s*RGBA8/);
  expect(await panel.text('.over')).toBe('');
  await page.evaluate(() => quality.cvar('r.Draws').set(6));
  await expect.poll(shown('.over')).toMatch(/Draw calls\s*6\s*over 4\s*Studio\s*Profiles.ini:14/);
  expect(await overflowAt(400)).toBe(0);

  await panel.press('Timeline');
  await page.evaluate(() => gl.linkProgram(gl.getParameter(gl.CURRENT_PROGRAM)));
  await panel.find('.compile[title^="1 shader compiled"]');
  expect(await panel.text('.compile-key')).toBe('Shaders compiled');
});
