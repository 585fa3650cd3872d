// Firefox validates WebGL by code of its own, and WebKit is what an iPhone has.
import { expect, it } from 'vitest';
import { host } from '../../support/browser.ts';
import { cleanUp } from '../../support/cleanup.ts';
import { launchFirefox } from '../../support/firefox.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { launchWebKit } from '../../support/webkit.ts';

const site = await host({
  '/': pageWith('/page.js'),
  '/page.js': await bundle('test/browser/webgl/conversions.page.ts'),
});

/** As text, since the test runner would rewrite the import. */
const COMPARE = `import('/page.js').then(({ compare }) => [1, 2].map((version) => compare(version, 25, 26)))`;
const SIZES = ['192×128', '24×16', '48×32', '96×64'];

it('random frames read the same at any scale in Firefox', async () => {
  const { browser, close } = await launchFirefox();
  cleanUp(close);
  const page = await browser.newPage();
  await page.goto(site.url);
  expect(await page.evaluate(COMPARE)).toEqual([SIZES, SIZES]);
});

it('random frames read the same at any scale in WebKit', async () => {
  const { goto, evaluate, close } = await launchWebKit();
  cleanUp(close);
  await goto(site.url);
  expect(await evaluate(COMPARE)).toEqual([SIZES, SIZES]);
});
