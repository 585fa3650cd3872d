// What each adapter adds to a frame of 5,000 objects in which nothing changes. `QUICK=1` only shows that it runs.
import type { Browser } from 'puppeteer-core';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, ISOLATED, pageWith, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';

const GAMES = ['three', 'threeOwnMaterials', 'pixi', 'babylon', 'phaser'];
const [OBJECTS, FRAMES, WARM_UP_ROUNDS, ROUNDS] = process.env.QUICK ? [20, 2, 0, 2] : [5000, 20, 4, 16];

async function compare(browser: Browser, url: string, name: string) {
  const page = await browser.newPage();
  await page.goto(url);
  const rounds: { bare: number; attached: number }[] = [];
  for (let index = 0; index < WARM_UP_ROUNDS + ROUNDS; index++) {
    const call = `import('/games.js').then(({ round }) => round('${name}', ${OBJECTS}, ${FRAMES}, ${index}))`;
    const { bare, attached } = (await page.evaluate(call)) as Record<string, number[]>;
    if (index >= WARM_UP_ROUNDS) rounds.push({ bare: median(bare), attached: median(attached) });
  }
  await page.close();
  const overheads = rounds.map(({ bare, attached }) => (attached / bare - 1) * 100).sort((a, b) => a - b);
  const quarter = overheads.length >> 2;
  console.error(`${name}: ${median(overheads).toFixed(1)}%`);
  return {
    [`${name}OverheadPercent`]: median(overheads),
    [`${name}InterquartilePercent`]: overheads.at(-1 - quarter)! - overheads[quarter]!,
    [`${name}BareMs`]: median(rounds.map(({ bare }) => bare)),
    [`${name}AttachedMs`]: median(rounds.map(({ attached }) => attached)),
  };
}

export default async function measure() {
  const site = await serve({
    '/': { body: pageWith('/games.js'), headers: ISOLATED },
    '/games.js': await bundle('test/bench/engines/games.page.ts'),
  });
  const browser = await launchChromium();
  try {
    const figures = {};
    for (const name of GAMES) Object.assign(figures, await compare(browser, site.url, name));
    return figures;
  } finally {
    await browser.close();
    site.close();
  }
}
