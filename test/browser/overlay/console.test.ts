import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { pageWith } from '../../support/site.ts';
import { enter, hudOf, isTyping, lineOf, logOf, openConsole, openKit } from './kit.ts';

const { open, site, injection } = await openKit({
  '/plain': '<p>No game here.<script>keys = []; onkeydown = (event) => keys.push(event.code)</script>',
  '/strict': {
    body: '<!doctype html><body><script type="module" src="/game.js"></script>',
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  },
  '/form': pageWith('/game.js', '<input>'),
  '/phone': pageWith('/game.js', '<meta name="viewport" content="width=device-width">'),
});

// The globals of game.page.ts and inject.page.ts.
declare const canvas, keys, quality, unmount;

const PHONE = { width: 360, height: 640, isMobile: true, hasTouch: true };

const isOpen = (page) => page.$eval('cvarcade-overlay >>> dialog', (dialog) => dialog.open);
const detailIn = (place) => place.evaluate(() => quality.cvar('r.DetailMode').value);

it('sets a cvar by real keys, completes with Tab, and remembers the line over a reload', async () => {
  const page = await open('/?core');
  await expect.poll(() => hudOf(page)).toMatch(/FPS [\d.]+\nFrame [\d.]+ ms\nDraw calls 7\n/);
  await openConsole(page);
  await page.keyboard.type('tailm');
  expect(await page.$eval('>>> [role="option"]', (option) => option.textContent)).toBe('r.DetailMode 2 Scenery');
  await page.keyboard.press('Tab');
  await page.keyboard.type('1\n');
  await expect.poll(() => logOf(page)).toContain('r.DetailMode = "1"      LastSetBy: Console');
  expect(await detailIn(page)).toBe(1);
  await expect.poll(() => hudOf(page)).toContain('r.DetailMode → 1');

  await page.reload();
  await openConsole(page);
  await page.keyboard.press('ArrowUp');
  expect(await lineOf(page)).toBe('r.DetailMode 1');
});

it("takes over from another version's overlay, and uses none of its parts", async () => {
  const page = await open('/?core', { late: true });
  const stopped = await page.evaluateHandle(() => {
    const lifetime = new AbortController();
    window[Symbol.for('cvarcade.overlay')] = { users: new Set([{}]), lifetime };
    for (const name of ['probe', 'page', 'probe@1', 'page@1']) window[Symbol.for(`cvarcade.${name}`)] = {};
    return lifetime.signal;
  });
  await page.evaluate(injection);
  expect(await stopped.evaluate(({ aborted }) => aborted)).toBe(true);
  await expect.poll(() => hudOf(page)).toMatch(/Draw calls 7\n/);
});

it('leaves the key left of Z to the game, outside Safari', async () => {
  const page = await open('/?core');
  await page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { code: 'IntlBackslash' })));
  expect(await page.evaluate(() => keys)).toEqual(['keydown IntlBackslash']);
});

it('runs pasted lines in order, a pretty-printed device report among them, and says that it is emulating', async () => {
  const page = await open('/?core');
  await page.browserContext().overridePermissions(site.url, ['clipboard-sanitized-write']);
  await openConsole(page);
  const report = readFileSync('test/fixtures/device-report-v1.json', 'utf8');
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    `${report}stat none\r\nr.DetailMode 0\nr.DetailMode 2`,
  );
  await page.keyboard.type('dp.Override ');
  await page.keyboard.press('KeyV', { commands: ['Paste'] });
  await expect.poll(() => logOf(page)).toMatch(/Emulating a device report[^]*= "0"[^]*= "2"/);
  expect(await hudOf(page)).toBe('Emulating a device report\n');
  expect(await lineOf(page)).toBe('');
  await enter(page, 'dp.Override.Restore');
  await expect.poll(() => hudOf(page)).toBeUndefined();
});

it('hides all keys from the game while open, but lets it see the release of a key that it saw pressed', async () => {
  const page = await open('/?core');
  await page.evaluate(() => (canvas.focus(), (canvas.onkeyup = (event) => keys.push('canvas ' + event.keyCode))));
  await page.keyboard.down('KeyW');
  await openConsole(page);
  await page.keyboard.down('KeyW');
  await page.keyboard.type('as');
  await page.keyboard.up('KeyW');
  expect(await lineOf(page)).toBe('as');
  await page.keyboard.press('Backquote');
  await page.keyboard.press('KeyD');
  expect(await page.evaluate(() => keys)).toEqual(
    ['keydown KeyW', 'keypress KeyW', 'keyup KeyW', 'canvas 87'].concat(
      'keydown KeyD',
      'keypress KeyD',
      'keyup KeyD',
      'canvas 68',
    ),
  );
});

it("takes bound keys and a rebound toggle, but none while the page's own field has the focus", async () => {
  const page = await open('/form?core');
  await openConsole(page);
  await enter(page, 'bind g r.DetailMode 0 | ConsoleKey F2');
  await expect.poll(() => logOf(page)).toContain('F2 opens the console');
  await page.keyboard.press('F2');

  await page.focus('input');
  await page.keyboard.type('g`');
  await page.keyboard.press('F2');
  expect(await page.$eval('input', (input) => input.value)).toBe('g`');
  expect([await isTyping(page), await detailIn(page)]).toEqual([false, 2]);

  await page.evaluate(() => (canvas.focus(), (keys.length = 0)));
  await page.keyboard.type('g`');
  await expect.poll(() => detailIn(page)).toBe(0);
  await page.keyboard.press('F2');
  expect(await isTyping(page)).toBe(true);
  expect(await page.evaluate(() => keys)).toEqual(['keydown Backquote', 'keypress Backquote', 'keyup Backquote']);
});

it.each([
  ['a composition that the system starts', '^', 'r', 'r'],
  ['an accent that joins the next letter', undefined, 'â', 'a'],
  ['an accent that comes before the next letter', undefined, '^s', 's'],
])('leaves no accent from a dead toggle key: %s', async (_, composed, typed, expected) => {
  const page = await open('/?core');
  const session = await page.createCDPSession();
  for (const type of ['rawKeyDown', 'keyUp'] as const) {
    await session.send('Input.dispatchKeyEvent', { type, code: 'Backquote', key: 'Dead' });
  }
  if (composed) await session.send('Input.imeSetComposition', { text: composed, selectionStart: 1, selectionEnd: 1 });
  expect(await lineOf(page)).toBe('');
  await page.keyboard.sendCharacter(typed);
  await page.keyboard.sendCharacter('ê');
  expect(await lineOf(page)).toBe(`${expected}ê`);
});

it('runs nothing on the Enter that ends a composition', async () => {
  const page = await open('/?core');
  const session = await page.createCDPSession();
  await openConsole(page);
  await page.keyboard.type('g.Name ');
  await session.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter' });
  await enter(page, '日本');
  await expect.poll(() => logOf(page)).toBe('> g.Name 日本\ng.Name = "日本"      LastSetBy: Console\n');
});

it('shows over a bare fullscreen canvas, and borrows the pointer while it is open', async () => {
  const page = await open('/?core');
  await page.evaluate(() => canvas.requestPointerLock().then(() => canvas.requestFullscreen()));
  const isLocked = () => page.evaluate(() => document.pointerLockElement === canvas);
  await expect.poll(isLocked).toBe(true);
  // The canvas is black in fullscreen, so any green pixel is the frame graph's.
  const hasGraph = async () =>
    PNG.sync
      .read(Buffer.from(await page.screenshot()))
      .data.some((red, at, all) => at % 4 === 0 && all[at + 1] > red + 100);
  await expect.poll(hasGraph).toBe(true);

  await openConsole(page);
  await expect.poll(isLocked).toBe(false);
  await enter(page, 'r.DetailMode 0');
  await expect.poll(() => detailIn(page)).toBe(0);
  await page.keyboard.press('Backquote');
  await expect.poll(isLocked).toBe(true);
  expect(await page.evaluate(() => document.fullscreenElement === canvas)).toBe(true);
});

it.each([
  ['same-origin', site.url, ''],
  ['cross-origin', `http://127.0.0.1:${site.port}`, ''],
  ['sandboxed', site.url, 'sandbox="allow-scripts"'],
])('works in a %s frame, and leaves the page round it alone', async (_, origin, sandbox) => {
  const page = await open('/plain');
  const html = `<iframe ${sandbox} width=600 height=300 src="${origin}/?core"></iframe>`;
  await page.evaluate((markup) => document.body.insertAdjacentHTML('afterbegin', markup), html);
  const frame = await page.waitForFrame((one) => one.url().endsWith('?core'));
  await expect.poll(() => hudOf(frame)).toContain('Draw calls 7');
  await frame.focus('canvas');
  await openConsole(page, frame);
  await enter(page, 'r.DetailMode 1');
  await expect.poll(() => detailIn(frame)).toBe(1);
  await page.keyboard.press('ArrowUp');
  expect(await lineOf(frame)).toBe('r.DetailMode 1');
  expect(await page.$('cvarcade-overlay')).toBeNull();
});

it('is styled under a strict policy with Trusted Types, and keeps text as text', async () => {
  const page = await open('/strict?core');
  await page.evaluate(() => document.addEventListener('securitypolicyviolation', () => reportError('A violation')));
  await openConsole(page);
  await enter(page, 'g.Name <img src=x>');
  await expect.poll(() => logOf(page)).toContain('g.Name = "<img src=x>"');
  await expect.poll(() => hudOf(page)).toContain('g.Name → <img src=x>');
  expect(await page.$('>>> img')).toBeNull();
  expect(await page.$eval('>>> dialog', (dialog) => dialog.offsetWidth)).toBe(640);
});

it('opens on a three-finger tap but not on two, and fits 360 pixels', async () => {
  const page = await open('/phone?core', { viewport: PHONE });
  const session = await page.createCDPSession();
  async function tap(fingers: number) {
    const touchPoints = Array.from({ length: fingers }, (_, id) => ({ id, x: 50 + 60 * id, y: 400 }));
    const timestamp = Date.now() / 1000;
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.1 });
  }
  // As games do against zooming by double tap. It also cancels the click of a tap.
  await page.evaluate(() => document.addEventListener('touchend', (event) => event.preventDefault()));
  await tap(2);
  expect(await isTyping(page)).toBe(false);
  await tap(3);
  await expect.poll(() => isTyping(page)).toBe(true);
  await enter(page, 'help');
  await expect.poll(() => logOf(page)).toContain('DumpCVars');
  await page.keyboard.type('detail');
  await page.tap('>>> [role="option"]');
  await expect.poll(() => lineOf(page)).toBe('r.DetailMode ');
  const overflows = await page.$eval('>>> dialog', (dialog) =>
    [dialog, ...dialog.querySelectorAll('.scroller, .hud, button')].some(
      (one) => one.getBoundingClientRect().right > 360 || one.scrollWidth > one.clientWidth,
    ),
  );
  expect(overflows).toBe(false);
  await page.tap('>>> button');
  await expect.poll(() => isTyping(page)).toBe(false);
});

it('offers a screen reader the input, its suggestions, the log and the figures', async () => {
  const page = await open('/?core');
  await openConsole(page);
  await enter(page, 'tier');
  await page.keyboard.type('sg.');
  await page.keyboard.press('ArrowDown');
  const describe = ({ role, name, selected, children = [] }) =>
    [`${role}: ${name}${selected ? ' (selected)' : ''}`].concat(children.flatMap(describe));
  const nodes = async () => describe((await page.accessibility.snapshot({ interestingOnly: false })) as never);
  const wanted = ['combobox: Console', 'log: Output', 'region: Stats', 'term: Draw calls', 'button: Close'];
  await expect.poll(nodes).toEqual(expect.arrayContaining([...wanted, expect.stringMatching(/^option: sg.*selected/)]));
});

it('releases, on the canvas, a mouse button that was held as it opened', async () => {
  const page = await open('/?core');
  const seen = await page.evaluateHandle(() => {
    const events: string[] = [];
    canvas.onpointerup = canvas.onmouseup = ({ type, button }) => events.push(type + button);
    return events;
  });
  await page.mouse.move(20, 20);
  await page.mouse.down();
  await openConsole(page);
  await page.mouse.up();
  await page.click('>>> input');
  await expect.poll(() => seen.jsonValue()).toEqual(['pointerup0', 'mouseup0']);
  expect(await isTyping(page)).toBe(true);
});

it.each([
  ['a tap on its button', (page) => page.tap('>>> button')],
  ['a tap outside it', (page) => page.touchscreen.tap(20, 600)],
  ['a click outside it', (page) => page.mouse.click(20, 600)],
])('keeps from the game every part of %s, which closes it', async (_, press) => {
  const page = await open('/phone?core', { viewport: PHONE });
  await openConsole(page);
  const seen = await page.evaluateHandle(() => {
    const events: string[] = [];
    for (const type of ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'touchstart', 'touchend', 'click']) {
      addEventListener(type, () => events.push(type));
    }
    return events;
  });
  await press(page);
  await expect.poll(() => isOpen(page)).toBe(false);
  expect(await seen.jsonValue()).toEqual([]);
});

it('has a named input that a phone neither corrects nor capitalises', async () => {
  const page = await open('/?core');
  await openConsole(page);
  const attributes = await page.$eval('>>> input', (input) =>
    ['name', 'autocorrect', 'autocapitalize', 'spellcheck'].map((name) => input.getAttribute(name)),
  );
  expect(attributes).toEqual(['console', 'off', 'off', 'false']);
});

it('draws nothing and takes no key on a page with no game', async () => {
  const page = await open('/plain');
  await page.evaluate(() => void document.createElement('canvas').getContext('webgl'));
  await page.keyboard.press('Backquote');
  expect(await page.evaluate(() => keys)).toEqual(['Backquote']);
  expect(await page.$('cvarcade-overlay')).toBeNull();
});

it('is one overlay that counts once for two copies of the code, and goes when both have unmounted', async () => {
  const page = await open('/?core');
  const first = await page.evaluateHandle(() => unmount);
  await page.evaluate(injection);
  await expect.poll(() => hudOf(page)).toContain('Draw calls 7\n');
  expect(await page.$$('cvarcade-overlay')).toHaveLength(1);
  await page.evaluate(() => (unmount(), unmount()));
  expect(await hudOf(page)).toContain('Draw calls');
  await first.evaluate((unmountFirst) => unmountFirst());
  await page.keyboard.press('Backquote');
  expect(await page.$('cvarcade-overlay')).toBeNull();
  expect(await page.evaluate(() => keys)).toContain('keydown Backquote');
});

it('opens again at once after it closes', async () => {
  const page = await open('/?core');
  await openConsole(page);
  // Read in the task after the close, before any frame could take the focus away.
  const focus = await page.$('cvarcade-overlay').then((overlay) =>
    overlay!.evaluateHandle(({ shadowRoot: root }) => {
      const seen: { lingers?: boolean } = {};
      const observer = new MutationObserver(() => queueMicrotask(() => (seen.lingers ??= !!root!.activeElement)));
      observer.observe(root!.querySelector('dialog')!, { attributeFilter: ['open'] });
      return seen;
    }),
  );
  await page.keyboard.press('Backquote');
  await expect.poll(() => focus.jsonValue()).toEqual({ lingers: false });
  await openConsole(page);
});

it('types the other characters of its key, and opens on the error of a bound one', async () => {
  const page = await open('/?core');
  await openConsole(page);
  await enter(page, 'ConsoleKey Backslash | bind F4 r.DetailMode = lots');
  await expect.poll(() => logOf(page)).toContain('F4 runs');
  await page.keyboard.down('Shift');
  await page.keyboard.press('Backslash');
  await page.keyboard.up('Shift');
  expect(await lineOf(page)).toBe('|');
  await page.keyboard.press('Backslash');
  await expect.poll(() => isTyping(page)).toBe(false);
  await page.keyboard.press('F4');
  await expect.poll(() => isTyping(page)).toBe(true);
  expect(await logOf(page)).toContain('not "lots"');
});

it.each(['C', 'с'])('cancels on Ctrl+C where that key gives %s', async (key) => {
  const page = await open('/?core');
  await openConsole(page);
  const press = (init) => dispatchEvent(new KeyboardEvent('keydown', init));
  expect(await page.evaluate(press, { key, code: 'KeyC', ctrlKey: true, cancelable: true })).toBe(false);
});

it("stays open after a selection is dragged out of it, and makes way for the page's own modal", async () => {
  const page = await open('/?core');
  await openConsole(page);
  await enter(page, 'help');
  await expect.poll(() => logOf(page)).toContain('DumpCVars');
  await page.mouse.move(100, 330);
  await page.mouse.down();
  await page.mouse.move(100, 20);
  await page.mouse.up();
  expect(await isOpen(page)).toBe(true);

  await page.evaluate(() => {
    const modal = document.body.appendChild(document.createElement('dialog'));
    modal.append(document.createElement('input'));
    modal.showModal();
  });
  await expect.poll(() => isOpen(page)).toBe(false);
  await page.keyboard.type('a\n');
  expect(await page.$eval('input', ({ value }) => [value, keys.includes('keydown Enter')])).toEqual(['a', true]);
});

it.each([
  ['a laptop', '/?core', { width: 1366, height: 650 }],
  ['a phone', '/phone?core', PHONE],
  ['a phone on its side', '/phone?core', { ...PHONE, width: 800, height: 360 }],
  ['a phone, without a viewport meta', '/?core', PHONE],
])('and the HUD are whole, apart and legible on %s', async (_, path, viewport) => {
  const page = await open(path, { viewport });
  await openConsole(page);
  await enter(page, 'stat unit | stat rhi | stat memory | help');
  await expect.poll(() => hudOf(page)).toMatch(/Hitches \d.*Buffers/s);
  const layout = () =>
    page.$eval('>>> .hud', (hud) => {
      const [box, log] = [hud, hud.parentElement!.querySelector('.console')!].map((one) => one.getBoundingClientRect());
      return {
        apart: box.bottom <= log.top + 1 || box.top >= log.bottom - 1,
        hidden: Math.max(hud.scrollWidth - hud.clientWidth, hud.scrollHeight - hud.clientHeight),
        text: Math.round(parseFloat(getComputedStyle(hud).fontSize) * visualViewport!.scale),
      };
    });
  expect(await layout()).toEqual({ apart: true, hidden: 0, text: 12 });
});

it('shrinks the HUD on a phone rather than cut a figure off, and lets it grow again', async () => {
  const page = await open('/phone?core', { viewport: PHONE });
  await page.evaluate(() => {
    const figures = Array.from({ length: 15 }, (_, index) => [`uploadedBytes${index}`, 22608]);
    quality.stat('sprites', Object.fromEntries(figures));
  });
  await openConsole(page);
  await enter(page, 'stat unit | stat rhi | stat memory | stat sprites | help');
  const layout = () =>
    page.$eval('>>> .hud', (hud) => ({
      cut: [...hud.querySelectorAll('dd')].some(
        (figure) => figure.getBoundingClientRect().right > hud.getBoundingClientRect().right,
      ),
      isFullSize: getComputedStyle(hud).fontSize === '12px',
    }));
  await expect.poll(() => hudOf(page)).toContain('uploadedBytes14 22608');
  await expect.poll(layout).toEqual({ cut: false, isFullSize: false });
  await enter(page, 'stat sprites');
  await expect.poll(layout).toEqual({ cut: false, isFullSize: true });
});

it('moves the HUD to another corner, for good', async () => {
  const page = await open('/?core');
  await openConsole(page);
  await enter(page, 'HudCorner bottom left');
  const place = () => page.$eval('>>> .hud', (hud) => hud.getBoundingClientRect().toJSON());
  await expect.poll(async () => (await place()).left).toBeLessThan(10);
  await page.reload();
  await expect.poll(place).toMatchObject({ left: expect.closeTo(8, 0), bottom: expect.closeTo(392, 0) });
});

it('shows the steadiness of the frames since a change, and no times once the page stops', async () => {
  const page = await open('/?core', { clock: 'paused' });
  const advance = (ms: number) => page.evaluate((time) => clock.advance(time), ms);
  const frames = async () => Number(/in (\d+) frames/.exec((await hudOf(page))!)?.[1]);
  await advance(100);
  await openConsole(page);
  await enter(page, 'stat unit | stat sprites');
  await advance(3000);
  expect(await frames()).toBeGreaterThan(150);
  await enter(page, 'r.DetailMode 1');
  await advance(1000);
  expect(await frames()).toBeLessThanOrEqual(60);
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
  await advance(5000);
  expect(await hudOf(page)).toMatch(/FPS 0\nFrame –\n.*CPU –\n.*Hitches –\n.*stopped drawing/s);
  expect(await hudOf(page)).toContain("quality.stat('sprites', batcher.stats)");
});
