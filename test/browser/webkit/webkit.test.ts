// The built package and demo in Safari's engine, with every API that is newer than the oldest browsers taken away.
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { host } from '../../support/browser.ts';
import { OLDEST } from '../../support/compat-data.ts';
import { ENTER, ESCAPE, launchWebKit } from '../../support/webkit.ts';
import { instrument, nextFrame } from '../demo/demo-page.ts';
import { afterDoubleTap } from '../settings/double-tap.ts';
import { withoutNewerApis } from './old-browser.ts';

/** Runs in the page before its own scripts. WebDriver has no log. */
function keepRecords() {
  const records = Object.assign(window, { errors: [] as string[], warnings: [] as string[], shaders: [] as string[] });
  Object.assign(window, {
    inOverlay: (selector: string) => document.querySelector('cvarcade-overlay')?.shadowRoot?.querySelector(selector),
  });
  addEventListener('error', ({ message }) => records.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => records.errors.push(String(reason)));
  console.error = (...parts) => records.errors.push(parts.join(' '));
  console.warn = (...parts) => records.warnings.push(parts.join(' '));
  const shaderSource = Reflect.get(WebGL2RenderingContext.prototype, 'shaderSource');
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    records.shaders.push(source);
    shaderSource.call(this, shader, source);
  };
}

/** `load` is text, since the test runner would rewrite its import. */
const prelude = (browsers: keyof typeof OLDEST) => `<script>
  ${withoutNewerApis(OLDEST[browsers])}
  (${keepRecords.toString()})();
  (${instrument.toString()})();
  window.load = (url) => import(url);
</script>`;

const pageFor = (browsers: keyof typeof OLDEST, file: string) =>
  readFileSync(`dist/demo/${file}`, 'utf8').replace('<title>', (tag) => prelude(browsers) + tag);

const site = await host(
  {
    '/blank': prelude('game'),
    '/demo/ios15': pageFor('game', 'index.html'),
    '/demo/ios16': pageFor('overlay', 'index.html'),
    '/demo/examples/three': pageFor('game', 'examples/three.html'),
    '/demo/examples/pixi': pageFor('game', 'examples/pixi.html'),
  },
  'dist',
);
const webkit = await launchWebKit();
afterAll(() => webkit.close());
const { evaluate } = webkit;
afterEach(async () => {
  const errors: string[] = await evaluate(() => (localStorage.clear(), window.errors));
  if (errors.length) throw new Error(errors.join('\n'));
});

const visit = (path: string) => webkit.goto(site.url + path);
const valueOf = (name: string) =>
  evaluate((wanted) => demo.snapshot().cvars.find((cvar) => cvar.name === wanted).stack[0].value, name);
const mountOverlay = () => evaluate(async () => void (await load('/lib/overlay.js')).mountOverlay());

async function openDemo(path: string) {
  await visit(path);
  await expect.poll(() => evaluate(() => demo?.stats.get('game')?.frames ?? errors.join())).toBeGreaterThan(1);
}

async function click(selector: string) {
  const { x, y } = await evaluate(
    (wanted) => document.querySelector(wanted).getBoundingClientRect().toJSON(),
    selector,
  );
  await webkit.click({ x: x + 5, y: y + 5 });
}

describe('as on iOS 15.4', () => {
  it('the newer APIs are gone', async () => {
    await visit('/blank');
    const kinds = () => [
      typeof [].toSorted,
      typeof new Uint8Array().with,
      typeof OffscreenCanvas,
      typeof AbortSignal.any,
      typeof [].at,
    ];
    expect(await evaluate(kinds)).toEqual(['undefined', 'undefined', 'undefined', 'undefined', 'function']);
  });

  it("the core judges the device, and keeps the player's choice over a reload", async () => {
    const start = async () => {
      await visit('/blank');
      await evaluate(async () => {
        const { createScalability, cvar } = await load('/lib/index.js');
        window.quality = createScalability({ id: 'old', cvars: { 'r.Bloom': cvar.bool(true, { player: true }) } });
      });
    };
    await start();
    expect(await evaluate(() => quality.tier())).toMatchObject({
      confidence: 'masked',
      reason: expect.stringContaining('Apple GPU'),
    });
    await evaluate(() => quality.player.set('r.Bloom', false));
    await start();
    expect(await evaluate(() => quality.cvar('r.Bloom').value)).toBe(false);
  });

  it.each(['low', 'epic'])('the demo draws at %s, through no lowp sampler', async (tier) => {
    await openDemo(`/demo/ios15?tier=${tier}`);
    const { colors, error } = await evaluate(nextFrame);
    expect(colors).toBeGreaterThan(1000);
    expect(error).toBe(0);
    const sampling: string[] = await evaluate(() => shaders.filter((source) => source.includes('uniform sampler2D')));
    expect(sampling.length).toBeGreaterThan(1);
    expect(sampling.filter((source) => !source.includes('precision highp sampler2D;'))).toEqual([]);
  });

  it("the demo's menu works under Auto, and closes on a click outside it", async () => {
    await openDemo('/demo/ios15');
    await click('#open-menu');
    await afterDoubleTap();
    await click('input[name="sg.ShadowQuality"][value="0"]');
    await expect.poll(() => valueOf('sg.ShadowQuality')).toBe(0);
    await expect
      .poll(() => evaluate(() => document.querySelector('[name="sg.ShadowQuality"]:checked').value))
      .toBe('0');
    const [title, , choices] = await evaluate(() =>
      [...document.querySelector('fieldset').children].map((cell) => cell.getBoundingClientRect().toJSON()),
    );
    expect(choices.left).toBeGreaterThanOrEqual(title.right);
    await click('#scene');
    await expect.poll(() => evaluate(() => document.querySelectorAll('dialog').length)).toBe(0);
  });

  it.each(['three', 'pixi'])("the adapter scales the demo's page for %s", async (engine) => {
    await visit(`/demo/examples/${engine}?tier=low`);
    await expect.poll(() => evaluate(() => errors.join() || draws)).toBeGreaterThan(20);
    await evaluate(() => demo.send({ type: 'write', layer: 'console', values: { 'r.ScreenPercentage': 50 } }));
    const realShare = () =>
      Reflect.get(HTMLCanvasElement.prototype, 'width', document.querySelector('canvas')) / innerWidth;
    await expect.poll(() => evaluate(realShare)).toBeCloseTo(0.5);
  });

  it('the overlay says what it needs, and leaves the game running', async () => {
    await openDemo('/demo/ios15?tier=low');
    await mountOverlay();
    await webkit.type('`');
    expect((await evaluate(nextFrame)).draws).toBeGreaterThan(0);
    expect(await evaluate(() => warnings)).toEqual([expect.stringContaining('need iOS 16.4')]);
    expect(await evaluate(() => document.querySelector('cvarcade-overlay'))).toBeNull();
  });
});

describe('as on iOS 16.4', () => {
  const isOpen = () => evaluate(() => inOverlay('dialog').open);
  const enter = (line: string) => webkit.type(line + ENTER);

  it('the HUD shows with no popover, and the console sets a group', async () => {
    await openDemo('/demo/ios16?tier=low');
    await mountOverlay();
    await expect.poll(() => evaluate(() => inOverlay('.hud').innerText)).toMatch(/Draw calls\s+3\b/);
    const topmost = () => {
      const hud = Object.assign(inOverlay('.hud'), { style: 'pointer-events: auto' });
      const { x, y } = hud.getBoundingClientRect();
      return hud.contains(hud.getRootNode().elementFromPoint(x + 9, y + 9));
    };
    expect(await evaluate(topmost)).toBe(true);

    await webkit.type('`');
    await expect.poll(isOpen).toBe(true);
    await enter('stat fps');
    await enter('stat memory');
    await enter('sg.shadowquality 3');
    await expect.poll(() => valueOf('sg.ShadowQuality')).toBe(3);
    await expect.poll(() => evaluate(() => inOverlay('.note:last-child')?.innerText)).toContain('sg.ShadowQuality');
    await webkit.type(ESCAPE);
    await expect.poll(isOpen).toBe(false);
  });

  it('the key left of 1 on an ISO keyboard opens the console, unless it is bound', async () => {
    // WebDriver types on a US keyboard, which has no such key.
    const press = () =>
      evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { code: 'IntlBackslash', key: '§' })));
    await openDemo('/demo/ios16?tier=low');
    await mountOverlay();
    await press();
    await expect.poll(isOpen).toBe(true);
    await press();
    await expect.poll(isOpen).toBe(false);

    await webkit.type('`');
    await expect.poll(isOpen).toBe(true);
    await enter('bind intlbackslash sg.shadowquality 2');
    await webkit.type(ESCAPE);
    await press();
    await expect.poll(() => valueOf('sg.ShadowQuality')).toBe(2);
    expect(await isOpen()).toBe(false);
  });
});
