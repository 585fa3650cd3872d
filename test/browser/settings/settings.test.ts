import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, pageWith, serve } from '../../support/site.ts';

const HOSTILE_STYLES = '<style>button, span, h2 { position: fixed; font-size: 90px }</style>';
const site = await serve({
  '/': pageWith('/game.js', `<meta name="viewport" content="width=device-width">${HOSTILE_STYLES}`),
  '/plain': pageWith('/game.js'),
  '/game.js': await bundle('test/browser/settings/game.page.ts'),
});
const browser = await launchChromium({ defaultViewport: { width: 800, height: 700 } });
afterAll(() => (site.close(), browser.close()));

async function open(path: string, script: string, viewport?: object) {
  const context = await browser.createBrowserContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  if (viewport) await page.setViewport(viewport as never);
  await page.goto(site.url + path);
  await page.evaluate(`${script}; 0`);
  return {
    page,
    valueOf: (name: string) => page.evaluate(`quality.cvar('${name}').value`),
    saved: () => page.evaluate('quality.runtime.snapshot().saved'),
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
    const { page, rowOf } = await open('/', 'openSettings(quality), openSettings(quality)');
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
    const { page, saved, rowOf } = await open('/', 'openSettings(quality)');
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

  it('takes back its refusal of a number once the row shows another', async () => {
    const { page } = await open('/', `quality.player.set('g.Lives', 5), openSettings(quality)`);
    const box = () => page.$eval('[type="number"]', (input) => [input.value, input.validationMessage]);
    await page.locator('[type="number"]').fill('0');
    await page.keyboard.press('Enter');
    expect(await box()).toEqual(['0', 'That value does not fit.']);
    await page.click('[name="reset"]');
    await expect.poll(box).toEqual(['3', '']);
  });

  it('shows the value of a locked row, names what is held in words, and keeps the choice beneath', async () => {
    const choose = `quality.player.set('t.MaxFPS', 30), quality.player.set('sg.ShadowQuality', 0)`;
    const { rowOf } = await open('/?t.MaxFPS=45&r.Bloom=0&tier=epic', `${choose}, openSettings(quality)`);
    await expect
      .poll(() => rowOf('t.MaxFPS'))
      .toEqual({ shown: '45', isLocked: true, canReset: false, note: 'Locked by the link.' });
    expect(await rowOf('sg.ShadowQuality')).toMatchObject({ shown: 'Epic', canReset: false });
    expect((await rowOf('sg.PostProcessQuality')).note).toBe('Bloom is off, set by the link.');
  });

  it('keeps the focus after a reset, keeps keys from the game, and closes on Escape', async () => {
    const { page, valueOf, rowOf } = await open(
      '/',
      `quality.player.set('sg.ShadowQuality', 0), openSettings(quality)`,
    );
    await expect.poll(() => rowOf('sg.ShadowQuality')).toMatchObject({ canReset: true });
    await page.focus('[aria-label="Reset Shadows"]');
    await page.keyboard.press('Enter');
    await expect.poll(() => valueOf('r.Shadows')).toBe(2);
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => valueOf('r.Shadows')).toBe(3);
    await page.evaluate(`quality.cvar('sg.ShadowQuality').set(1)`);
    await expect.poll(() => page.evaluate('document.activeElement.textContent')).toBe('Close');
    await page.keyboard.press('Escape');
    await expect.poll(() => page.$('dialog')).toBeNull();
    expect(await page.evaluate('keys')).toEqual([]);
  });

  it("fits 320 px under a game's own styles, with targets for a finger, in the game's colours and words", async () => {
    const labels = {
      title: 'Optionen',
      on: 'An',
      names: { 'sg.ShadowQuality': 'Schatten' },
      values: { Low: 'Niedrig' },
    };
    const { page, rowOf } = await open(
      '/',
      `document.body.style.setProperty('--cvarcade-accent', 'red'), openSettings(quality, { labels: ${JSON.stringify(labels)} })`,
      { width: 320, height: 568, isMobile: true, hasTouch: true },
    );
    await page.tap('[aria-label="Schatten"] [value="0"]');
    await expect.poll(() => rowOf('sg.ShadowQuality')).toMatchObject({ shown: 'Niedrig' });
    expect(await page.$eval('h2', (title) => title.textContent)).toBe('Optionen');
    expect(await page.$eval(':checked + span', (span) => getComputedStyle(span).backgroundColor)).toBe(
      'rgb(255, 0, 0)',
    );
    const boxes = await page.$$eval('input, select, button', (all) =>
      all.map((one) => one.getBoundingClientRect().toJSON()),
    );
    expect(
      boxes.filter(({ left, right, width, height }) => left < 0 || right > 320 || width < 40 || height < 40),
    ).toEqual([]);
    expect(await page.$eval('dialog', (dialog) => dialog.scrollWidth)).toBe(320);
  });
});

describe.each([
  ['lil-gui', 'new GUI()'],
  ['Tweakpane', 'new Pane()'],
])('a cvar on %s', (_, gui) => {
  const bind = (name: string) => open('/plain', `window.unbind = bindCvar(${gui}, quality, '${name}')`);

  it('moves both ways, within its range, and is not pinned by being shown', async () => {
    const { page, valueOf } = await bind('r.Shadows');
    const shown = () => page.$eval('input', (input) => Number(input.value));
    await page.evaluate(`quality.setTier('low')`);
    await expect.poll(shown).toBe(0);
    expect(await page.evaluate(`quality.cvar('r.Shadows').stack()[0].layer`)).toBe('scalability');
    await page.locator('input').fill('9');
    await page.keyboard.press('Enter');
    await expect.poll(() => valueOf('r.Shadows')).toBe(3);
    await page.evaluate(`document.activeElement.blur(), quality.cvar('r.Shadows').set(1)`);
    await expect.poll(shown).toBe(1);
    await page.evaluate('unbind()');
    expect(await page.$('input')).toBeNull();
  });

  it("lists an enum's values, and shows what is in force when the entry is outranked", async () => {
    const { page, valueOf } = await bind('g.Language');
    await page.select('select', 'de');
    await expect.poll(() => valueOf('g.Language')).toBe('de');
    await page.evaluate(`quality.runtime.send({ type: 'write', layer: 'console', values: { 'g.Language': 'fr' } })`);
    // The second time, the entry is the one that is already there.
    for (const entered of ['es', 'es']) {
      await page.select('select', entered);
      await expect.poll(() => page.$eval('select', (select) => select.value)).toBe('fr');
    }
  });
});
