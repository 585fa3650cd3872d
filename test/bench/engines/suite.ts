// What each adapter costs or saves on the main thread. `QUICK=1` only shows that it runs, and `ONLY=three` picks cases.
import type { Browser } from 'puppeteer-core';
import { launchChromium } from '../../support/chromium.ts';
import { bundle, ISOLATED, pageWith, serve } from '../../support/site.ts';
import { median } from '../statistics.ts';
import type { Course } from './race.ts';

const [FRAMES, WARM_UP_ROUNDS, ROUNDS] = process.env.QUICK ? [2, 0, 1] : [16, 2, 8];

const AS_AT_LOW = { 'r.MeshDrawCommands.DynamicInstancing': true, 'r.LODPixelError': 1 };
const still = { objects: 2000, frames: FRAMES };
const moving = { ...still, cvars: AS_AT_LOW, draws: 100 };
const unlike = { ...still, cvars: AS_AT_LOW };
/** A frame of Babylon.js takes several times as long. */
const BRIEF = { frames: FRAMES / 2 };

/** Each has a game of `games.page.ts`. Those that set no cvar give the overhead at High and Epic. */
const CASES: Record<string, [string, Course]> = {
  three: ['three', still],
  threeOwnMaterials: ['threeOwnMaterials', still],
  threeNothingToMerge: ['threeOwnMaterials', unlike],
  threeMoving: ['threeMoving', moving],
  babylon: ['babylon', { ...still, ...BRIEF }],
  babylonNothingToMerge: ['babylonOwnShapes', { ...unlike, ...BRIEF }],
  babylonMoving: ['babylonMoving', { ...moving, ...BRIEF }],
  pixi: ['pixi', still],
  phaser: ['phaser', still],
};

async function compare(browser: Browser, url: string, name: string) {
  const [game, course] = CASES[name];
  const page = await browser.newPage();
  await page.goto(url);
  const rounds: { bare: number; attached: number }[] = [];
  for (let index = 0; index < WARM_UP_ROUNDS + ROUNDS; index++) {
    const call = `import('/games.js').then(({ round }) => round(...${JSON.stringify([game, course, index])}))`;
    const times = (await page.evaluate(call)) as (typeof rounds)[0];
    if (index >= WARM_UP_ROUNDS) rounds.push(times);
  }
  await page.close();
  const ratios = rounds.map(({ bare, attached }) => attached / bare).sort((a, b) => a - b);
  const quarter = ratios.length >> 2;
  return {
    ...(course.draws
      ? { [`${name}TimesAsQuick`]: 1 / median(ratios) }
      : { [`${name}OverheadPercent`]: (median(ratios) - 1) * 100 }),
    [`${name}InterquartilePercent`]: ((ratios.at(-1 - quarter)! - ratios[quarter]!) / median(ratios)) * 100,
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
    const names = Object.keys(CASES).filter((name) => name.match(process.env.ONLY ?? ''));
    for (const name of names) Object.assign(figures, await compare(browser, site.url, name));
    return figures;
  } finally {
    await browser.close();
    site.close();
  }
}
