import { readdirSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { expect, it } from 'vitest';
import { complaintsOf, host, newPage } from '../../support/browser.ts';

const site = await host({}, 'dist');
const viewport = { width: 320, height: 160, deviceScaleFactor: 2 };

const EXAMPLES = readdirSync('demo-game/examples').filter((file) => file.endsWith('.html'));

/** The examples that a page has no link to. */
async function unlinkedFrom(page: Page) {
  const links = await page.$$eval('a', (all) => all.map(({ href }) => href));
  return EXAMPLES.filter((file) => !links.includes(`${site.url}/demo/examples/${file}`));
}

it.each(['three.html', 'three.html?webgpu', 'pixi.html'])(
  '%s runs from the build and follows its buttons',
  async (path) => {
    const page = await newPage({ renderer: 'webgpu', viewport });
    const complaints = complaintsOf(page);
    await page.goto(`${site.url}/demo/examples/${path}`);
    const figures = () => page.$eval('#figures', ({ textContent }) => textContent);
    await expect.poll(figures).toMatch(/^480 × 240, [1-9]/);
    await page.click('button::-p-text(medium)');
    await expect.poll(figures).toMatch(/^640 × 320, [1-9]/);
    await page.click('button::-p-text(low)');
    await expect.poll(figures).toMatch(/^480 × 240, [1-9]/);
    expect(await unlinkedFrom(page)).toEqual([]);
    expect(complaints).toEqual([]);
  },
);

it("a link's tier turns the buttons off until it is dropped, Epic adds to High, and a pick can be taken back", async () => {
  const page = await newPage({ viewport: { width: 480, height: 240 } });
  await page.goto(`${site.url}/demo/examples/three.html?tier=medium`);
  await page.waitForSelector('#tiers button');
  expect(await page.$$('#tiers button:enabled')).toEqual([]);
  await Promise.all([page.waitForNavigation(), page.click('#tiers a')]);
  const press = (name: string) => page.locator(`button::-p-text(${name})`).click();
  const pressed = () => page.$$eval('[aria-pressed=true]', (all) => all.map(({ textContent }) => textContent));
  const draws = () => page.$eval('#figures', ({ textContent }) => Number(/(\d+) draws/.exec(textContent)?.[1]));
  await press('epic');
  await expect.poll(draws).toBeGreaterThan(150);
  await press('high');
  await expect.poll(draws).toBeLessThan(120);
  await press('device');
  await expect.poll(pressed).toEqual(['low', 'device']);
});

it.each([
  ['r3f.html', /^480 × 240/, /^640 × 320/],
  ['babylon.html', /^480 × 240, 11 meshes/, /^640 × 320, 26 meshes/],
  ['phaser.html', /^42 objects/, /^82 objects/],
])('%s runs from the build, with less at low than at medium', async (path, atLow, atMedium) => {
  const page = await newPage({ viewport });
  const complaints = complaintsOf(page, /THREE\.Clock/);
  await page.goto(`${site.url}/demo/examples/${path}`);
  const figures = () => page.$eval('#figures', ({ textContent }) => textContent);
  await expect.poll(figures).toMatch(atLow);
  await page.click('button::-p-text(medium)');
  await expect.poll(figures).toMatch(atMedium);
  expect(await unlinkedFrom(page)).toEqual([]);
  expect(complaints).toEqual([]);
});

it('the demo links to every example, and loads no engine', async () => {
  const page = await newPage({ viewport });
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) scripts.push(response.text());
  });
  await page.goto(`${site.url}/demo/`);
  await page.waitForSelector('#caption:not(:empty)');
  await page.click('#open-menu');
  await expect.poll(() => unlinkedFrom(page)).toEqual([]);
  expect(scripts.length).toBeGreaterThan(0);
  expect(/__THREE__|pixi\.js/.test((await Promise.all(scripts)).join())).toBe(false);
});
