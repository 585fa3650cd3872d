import { describe, expect, it } from 'vitest';
import { openModule, type ModuleOptions } from '../../support/browser.ts';
import { afterDoubleTap } from './double-tap.ts';

const HOSTILE_STYLES = `<meta name="viewport" content="width=device-width"><style>
  button, span, h2 { position: fixed; font-size: 90px }
  div, section, dialog style { display: flex; width: 50px }
  dialog { position: static; min-width: 900px }
  body { white-space: nowrap; word-break: break-all }</style>`;
const PHONE = { width: 320, height: 568, isMobile: true, hasTouch: true };
const GERMAN = {
  title: 'Einstellungen',
  close: 'Schließen',
  auto: 'Automatisch',
  noLimit: 'Unbegrenzt',
  names: { 'sg.ShadowQuality': 'Schatten', 't.MaxFPS': 'Bildratenbegrenzung' },
  values: { Low: 'Niedrig', Medium: 'Mittel', High: 'Hoch', Epic: 'Episch' },
};

async function open(options: ModuleOptions = {}) {
  const { page, run } = await openModule<typeof import('./game.page.ts')>('test/browser/settings/game.page.ts', {
    body: HOSTILE_STYLES,
    viewport: { width: 800, height: 700 },
    ...options,
  });
  return {
    page,
    run,
    /** Opens the screen on saved choices. */
    show: async (choices = {}, settings = {}) => {
      await run(
        ({ quality, openSettings }, chosen, given) => {
          for (const [name, value] of Object.entries(chosen)) quality.player.set(name, value);
          quality.runtime.frames.flush();
          openSettings(quality, given);
        },
        choices,
        settings,
      );
      await afterDoubleTap();
    },
    valueOf: (name: string) => run(({ quality }, cvar) => quality.cvar(cvar).value, name),
    saved: () => run(({ quality }) => (quality.runtime.frames.flush(), quality.runtime.snapshot().saved)),
    rowOf: (name: string) =>
      page.$eval(`fieldset[name="${name}"]`, (row) => ({
        shown: row.querySelector(':checked')?.parentElement!.textContent,
        isLocked: row.disabled,
        canReset: row.querySelector('button')!.checkVisibility({ visibilityProperty: true }),
        note: row.querySelector('.cvarcade-note')!.textContent,
      })),
  };
}

describe('the settings screen', () => {
  it('offers what the player can choose, and no group that changes nothing', async () => {
    const { page, run, rowOf } = await open();
    await run(({ quality, openSettings }) => (openSettings(quality), void openSettings(quality)));
    expect(await page.$$eval('fieldset', (rows) => rows.map(({ ariaLabel }) => ariaLabel))).toEqual([
      'Quality',
      'Shadows',
      'Screen effects',
      'Frame rate',
      'Bloom',
      'Filter',
      'Volume',
      'Lives',
      'Language',
    ]);
    expect(await page.$eval('textarea', (report) => report.checkVisibility())).toBe(false);
    expect(await rowOf('r.QualityTier')).toMatchObject({ shown: 'Auto', note: 'Now High, at 100% resolution.' });
    expect(await page.$eval('[name="r.Bloom"] small', (help) => help.textContent)).toContain('<b>bright</b>');
  });

  it('saves from every kind of control, and refuses what does not fit', async () => {
    const { page, show, saved, rowOf } = await open();
    await show();
    await page.click('[name="r.Filter"][value="nearest"]');
    await page.select('select', 'ja');
    await page.focus('[type="range"]');
    await page.keyboard.press('ArrowRight');
    await page.locator('[type="number"]').fill('0');
    await page.keyboard.press('Enter');
    expect(await page.$eval('[type="number"]', (input) => input.validationMessage)).toBe('That value does not fit.');
    await page.locator('[type="number"]').fill('5');
    await page.keyboard.press('Enter');
    await expect.poll(saved).toEqual({ 'r.Filter': 'nearest', 'g.Language': 'ja', 's.Volume': 0.51, 'g.Lives': 5 });
    expect((await rowOf('r.Filter')).note).toBe('Takes effect after a restart.');
  });

  it.each([{ 'g.Lives': 5 }, {}])('takes back a refused number on Reset all, with %j saved', async (choices) => {
    const { page, show } = await open();
    await show(choices);
    const box = () => page.$eval('[type="number"]', (input) => [input.value, input.validationMessage]);
    await page.locator('[type="number"]').fill('0');
    await page.keyboard.press('Enter');
    expect(await box()).toEqual(['0', 'That value does not fit.']);
    await page.click('[name="reset"]');
    await expect.poll(box).toEqual(['3', '']);
  });

  it('shows the value of a locked row, names what is held in words, and keeps the choice beneath', async () => {
    const { show, rowOf } = await open({ query: '?t.MaxFPS=45&r.Bloom=0&tier=epic' });
    await show({ 't.MaxFPS': 30, 'sg.ShadowQuality': 0 });
    await expect
      .poll(() => rowOf('t.MaxFPS'))
      .toEqual({ shown: '45', isLocked: true, canReset: false, note: 'Locked by the link.' });
    expect(await rowOf('sg.ShadowQuality')).toMatchObject({ shown: 'Epic', canReset: false });
    expect((await rowOf('sg.PostProcessQuality')).note).toBe('Bloom is off, set by the link.');
  });

  it('keeps the focus after a reset, keeps keys from the game, and closes on Escape', async () => {
    const { page, run, show, valueOf, rowOf } = await open();
    await show({ 'sg.ShadowQuality': 0 });
    await expect.poll(() => rowOf('sg.ShadowQuality')).toMatchObject({ canReset: true });
    await page.focus('[aria-label="Reset Shadows"]');
    await page.keyboard.press('Enter');
    await expect.poll(() => valueOf('r.Shadows')).toBe(2);
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => valueOf('r.Shadows')).toBe(3);
    await run(({ quality }) => quality.cvar('sg.ShadowQuality').set(1));
    await expect.poll(() => page.evaluate(() => document.activeElement!.textContent)).toBe('Close');
    await page.keyboard.press('Escape');
    await expect.poll(() => page.$('dialog')).toBeNull();
    expect(await run(({ keys }) => keys)).toEqual([]);
  });

  it("fits 320 px under a game's own styles, with targets for a finger, in the game's colours and words", async () => {
    const { page, show, rowOf } = await open({ viewport: PHONE });
    await page.evaluate(() => document.body.style.setProperty('--cvarcade-accent', 'red'));
    await show({}, { labels: GERMAN });
    await page.tap('[aria-label="Schatten"] [value="0"]');
    await expect.poll(() => rowOf('sg.ShadowQuality')).toMatchObject({ shown: 'Niedrig' });
    expect(await page.$eval('h2', (title) => title.textContent)).toBe('Einstellungen');
    expect(await page.$eval(':checked + span', (span) => getComputedStyle(span).backgroundColor)).toBe(
      'rgb(255, 0, 0)',
    );
    const boxes = await page.$$eval('input, select, :not([hidden]) > button', (all) =>
      all.map((one) => one.getBoundingClientRect().toJSON()),
    );
    expect(
      boxes.filter(({ left, right, width, height }) => left < 0 || right > 320 || width < 40 || height < 40),
    ).toEqual([]);
    expect(await page.$eval('dialog', (dialog) => dialog.scrollWidth)).toBe(320);
  });

  it.each([
    ['500px', 800],
    ['400px', 800],
    ['500px', 320],
  ])('breaks no word at a width of %s on a page of %i', async (width, pageWidth) => {
    const { page, show } = await open({ viewport: { width: pageWidth, height: 700 } });
    await page.evaluate((value) => document.body.style.setProperty('--cvarcade-width', value), width);
    await show({}, { labels: GERMAN });
    const broken = await page.$$eval('dialog :is(b, h2, small, label span)', (all) =>
      all.flatMap(({ firstChild: text }) =>
        [...(text?.textContent ?? '').matchAll(/\w+/g)].flatMap(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(text!, index);
          range.setEnd(text!, index + word.length);
          return range.getClientRects().length > 1 ? word : [];
        }),
      ),
    );
    expect(broken).toEqual([]);
    expect(await page.$eval('dialog', (dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
  });

  it('erases nothing on the tier that is lit, and undoes a change of tier and Reset all', async () => {
    const { page, show, saved } = await open();
    const chosen = { 'r.QualityTier': 'high', 'sg.ShadowQuality': 0, 'g.Lives': 5 };
    await show(chosen);
    await page.click('[value="high"]');
    expect([await saved(), await page.$('.cvarcade-undo:not([hidden])')]).toEqual([chosen, null]);
    const presses = { '[value="low"]': { 'r.QualityTier': 'low', 'g.Lives': 5 }, '[name="reset"]': {} };
    for (const [button, left] of Object.entries(presses)) {
      await page.click(button);
      expect(await saved()).toEqual(left);
      await page.click('[name="undo"]');
      expect(await saved()).toEqual(chosen);
      expect(await page.evaluate(() => document.activeElement!.textContent)).toBe('Close');
    }
  });

  it.each([
    ['touch', PHONE],
    ['mouse', { width: 320, height: 568 }],
  ])('takes no choice from the second press of a double one by %s', async (kind, viewport) => {
    const { page, run, saved } = await open({ viewport });
    const session = await page.createCDPSession();
    const at = await run(({ quality, openSettings }) => {
      const dialog = openSettings(quality);
      const { x, y } = dialog.querySelector('[value="low"]')!.getBoundingClientRect();
      dialog.close();
      document.documentElement.style.height = '100%';
      addEventListener('click', () => openSettings(quality));
      return { x: x + 20, y: y + 15 };
    });
    /** The press is stamped with its time, so that a busy machine cannot stretch the gap. */
    async function press(timestamp: number) {
      for (const isDown of [true, false]) {
        const touch = { type: isDown ? 'touchStart' : 'touchEnd', touchPoints: isDown ? [at] : [], timestamp } as const;
        const mouse = { type: isDown ? 'mousePressed' : 'mouseReleased', button: 'left', clickCount: 1 } as const;
        if (kind === 'touch') await session.send('Input.dispatchTouchEvent', touch);
        else await session.send('Input.dispatchMouseEvent', { ...mouse, ...at, timestamp });
      }
    }
    const first = Date.now() / 1000;
    await press(first);
    await page.waitForSelector('dialog[open]');
    await press(first + 0.15);
    expect(await saved()).toEqual({});
    await press(Date.now() / 1000 + 1);
    await expect.poll(saved).toEqual({ 'r.QualityTier': 'low' });
  });

  it('stays open after a selection is dragged out of it, and closes on a click outside', async () => {
    const { page, show } = await open();
    await show();
    await page.hover('h2');
    await page.mouse.down();
    await page.mouse.move(20, 200);
    await page.mouse.up();
    expect(await page.$('dialog[open]')).not.toBeNull();
    await page.mouse.click(20, 200);
    await expect.poll(() => page.$('dialog')).toBeNull();
  });

  it('keeps the focused row out from under the header', async () => {
    const { page, show } = await open({ viewport: { ...PHONE, height: 400 } });
    await show();
    await page.focus('[name="report"]');
    await page.keyboard.down('Shift');
    for (let row = 0; row < 10; row++) {
      await page.keyboard.press('Tab');
      const clearance = await page.$eval(
        'header',
        (header) =>
          document.activeElement!.closest('fieldset, footer')!.getBoundingClientRect().top -
          header.getBoundingClientRect().bottom,
      );
      expect(clearance).toBeGreaterThanOrEqual(-5);
    }
  });
});

describe.each(['lil-gui', 'Tweakpane'] as const)('a cvar on %s', (gui) => {
  async function bind(name: string) {
    const opened = await open({ body: '' });
    await opened.run((game, ...args) => game.bind(...args), gui, name);
    return opened;
  }

  it('moves both ways, within its range, and is not pinned by being shown', async () => {
    const { page, run, valueOf } = await bind('r.Shadows');
    const shown = () => page.$eval('input', (input) => Number(input.value));
    await run(({ quality }) => quality.setTier('low'));
    await expect.poll(shown).toBe(0);
    expect(await run(({ quality }) => quality.cvar('r.Shadows').stack()[0].layer)).toBe('scalability');
    await page.locator('input').fill('9');
    await page.keyboard.press('Enter');
    await expect.poll(() => valueOf('r.Shadows')).toBe(3);
    await run(({ quality }) => (document.querySelector('input')!.blur(), quality.cvar('r.Shadows').set(1)));
    await expect.poll(shown).toBe(1);
    await run(({ bound }) => bound.unbind());
    expect(await page.$('input')).toBeNull();
  });

  it("lists an enum's values, and shows what is in force when the entry is outranked", async () => {
    const { page, run, valueOf } = await bind('g.Language');
    await page.select('select', 'de');
    await expect.poll(() => valueOf('g.Language')).toBe('de');
    await run(({ quality }) =>
      quality.runtime.send({ type: 'write', layer: 'console', values: { 'g.Language': 'fr' } }),
    );
    // The second time, the entry is the one that is already there.
    for (const entered of ['es', 'es']) {
      await page.select('select', entered);
      await expect.poll(() => page.$eval('select', (select) => select.value)).toBe('fr');
    }
  });
});
