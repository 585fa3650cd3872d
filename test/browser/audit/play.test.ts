import { expect, it } from 'vitest';
import { host } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { audit, pages, QUICK } from './run-audit.ts';

let visits = 0;
const { url } = await host({
  '/': pageWith('/scenes.js'),
  '/scenes.js': await bundle('test/browser/audit/scenes.page.ts'),
  '/lent': pageWith('/lent.js'),
  '/lent.js': await bundle('test/browser/audit/lent.page.ts'),
  get '/tint'() {
    return JSON.stringify([0, (visits++ * 90) % 255, 0]);
  },
});

const LOW = '--profile Desktop_Low --display 160x90 --json';

it('plays by a true clock, and counts the pixels of the scene wherever it is drawn', async () => {
  const [clock, sizes] = await Promise.all([
    audit(`${url}/?clock`, `${QUICK} --wait 3.5`),
    audit(url, `${QUICK} ${pages('?composer', '?upscaled')}`),
  ]);
  // Settling takes two thirds of a second more.
  expect(clock).toMatchObject({ runs: [{ drawCalls: 5 }], failures: [] });
  expect(sizes.runs).toMatchObject([
    { page: '?composer', megapixels: 0.0576, megapixelsOfAllPasses: (512 * 512 + 320 * 180 + 160 * 90) / 1e6 },
    { page: '?upscaled', megapixels: 0.0036 },
  ]);
});

it('leaves out no draw that the picture depends on', async () => {
  const { runs, picture } = await audit(url, `${QUICK} ${pages('?bake', '?feedback', '?demand', '?readback')}`);
  const greens = runs.map(({ screenshot }) => picture(screenshot).data[(160 * 40 + 80) * 4 + 1]);
  expect(greens).toEqual([30, 30, 30, 30]);
});

it('finds the canvas of a page that is scrolled', async () => {
  expect(await audit(`${url}/?scrolled`, QUICK)).toMatchObject({ failures: [], code: 0 });
});

it('compares the same frame at the best settings, by colour too, unless the game does not repeat itself', async () => {
  const ini = `ini=${encodeURIComponent('[Desktop Budget]\nMinLikeness=0.9')}`;
  const { runs, failures, notes, picture } = await audit(
    url,
    `${LOW} ${pages(`?chance&${ini}`, `?recoloured&${ini}`, '?served')}`,
  );
  const [chance, recoloured, served] = runs;
  expect(chance).toMatchObject({ likeness: 1, drawCalls: 1, best: { drawCalls: 4 }, saved: { drawCalls: 0.75 } });
  expect(recoloured.comparison.ssim).toBeGreaterThan(0.99);
  expect(picture(recoloured.comparison.map).data.at(-4)).toBeGreaterThan(240);
  expect(failures).toMatchObject([{ message: expect.stringMatching(/^Likeness is 0.0\d, under its budget of 0.9/) }]);
  expect(served.likeness).toBe(null);
  expect(notes).toEqual([{ page: '?served', message: expect.stringContaining('does not repeat itself') }]);
});

it('lends a core to a page without one, and compares one setting with the page as made', async () => {
  const { runs, code } = await audit(`${url}/lent`, `${QUICK} --set r.ScreenPercentage=50`);
  expect(runs).toMatchObject([
    { megapixels: 0.0036, best: { megapixels: 0.0144 }, saved: { megapixelsOfAllPasses: 0.75 } },
  ]);
  expect(runs[0].likeness).toSatisfy((likeness: number) => likeness > 0.6 && likeness < 0.95);
  expect(code).toBe(0);
});

it("takes a canvas's samples as the tag would, but not from a game that then makes its own core", async () => {
  const { runs } = await audit(url, `${LOW} ${pages('lent?samples', 'lent?samples&own')}`);
  expect(runs).toMatchObject([{ drawCalls: 1, best: { drawCalls: 2 } }, { drawCalls: 2 }]);
});

it('says when it is on a title screen, and gets past it by clicks and scripts', async () => {
  const files = {
    'play.ts':
      "export default async (page, { until }) => { await page.keyboard.press('Enter'); await until(() => document.title === '7'); }",
    'ci.cjs':
      "module.exports = async (page) => { await page.keyboard.press('Enter'); await page.waitForFunction('document.title == 7'); }",
  };
  const title = `${url}/?title`;
  const [stuck, clicked, tapped, scripted, waited] = await Promise.all([
    audit(title, QUICK),
    audit(title, `${QUICK} --click start --click 75%,80%`),
    // With no viewport tag, a phone lays the page out 980 pixels wide.
    audit(title, '--profile Mobile_Epic --display 320x180 --json --click START --click 12%,10%'),
    audit(title, `${QUICK} --click start --script play.ts`, { files }),
    audit(title, `${QUICK} --script ci.cjs`, { files }),
  ]);
  expect(stuck.notes[0].message).toMatch(/title or loading screen: it says "Start game".* --click, --script/);
  expect(clicked.notes).toEqual([]);
  expect([stuck, clicked, tapped, scripted, waited].map(({ runs }) => runs[0].drawCalls)).toEqual([1, 5, 5, 7, 7]);
});
