// Plays the game on one device until it is steady, and takes its figures and its picture.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from 'puppeteer-core';
import { compile, type Budget, type Config } from '../../kernel/config/index.ts';
import type { CvarValue, Tier } from '../../kernel/cvars/index.ts';
import { AUDIT_FRAME_TIME, type AuditFrame, type Resource } from '../../devtools/protocol/index.ts';
import { budgetsOf, peakOf, type Figures } from '../../devtools/inspect/index.ts';
import type { Device } from './devices.ts';
import { cluesFrom, findGame, LONGEST_WAIT, type Download, type Visit } from './visit.ts';

export interface Script {
  /** Console text that brings the game to a scene. */
  lines: string[];
  /** Seconds of play before the figures are taken. */
  wait: number;
}

export interface Run {
  device: Device;
  tier?: Tier;
  state?: string;
  /** Whether it drew, or at least cleared, a frame. */
  drew: boolean;
  figures: Figures;
  budgets: Budget[];
  values: Map<string, CvarValue | undefined>;
  resources: Resource[];
  downloads: Download[];
  /** A PNG. */
  screenshot: Uint8Array;
  /** What fails it, besides its budgets. */
  faults: string[];
  notes: string[];
}

const framesIn = (seconds: number): number => Math.ceil((seconds * 1000) / AUDIT_FRAME_TIME);

/** The figures are the highest of this many frames. */
const WINDOW = 10;
/** A page that neither loads nor draws for this many frames is not going to. */
const PATIENCE = framesIn(4);
/** A game that has drawn this many frames since it last loaded anything is as steady as it gets. */
const LONGEST_SETTLING = 60;
/** The most frames that it is given, whatever it goes on loading. */
const LONGEST_PLAY = 200;
/** A page runs by itself until a frame has been counted, so it may have drawn this many by the time it is found. */
const HEAD_START = 2;
/** The longest that one frame is held back for downloads, in frame times. */
const LONGEST_HOLD = framesIn(1);
/** How long console lines get to finish between two frames, in milliseconds, before frames go on. */
const COMMAND_TIME = 1000;
const MAX_ERRORS = 5;

const step = (game: Frame): Promise<AuditFrame[]> => game.evaluate(() => cvarcadeAudit.step());

/** Nothing was compiled, and the later half of the frames peaks near the earlier half. */
function isSteady(frames: AuditFrame[]): boolean {
  const early = peakOf(frames.slice(0, WINDOW / 2));
  const late = peakOf(frames.slice(WINDOW / 2));
  const near = (a: number | null, b: number | null, share: number): boolean =>
    Math.abs((a ?? 0) - (b ?? 0)) <= share * Math.max(a ?? 0, b ?? 0);
  return (
    frames.length === WINDOW &&
    frames.every(({ compiles }) => !compiles) &&
    near(early.drawCalls, late.drawCalls, 0.2) &&
    near(early.triangles, late.triangles, 0.5) &&
    near(early.memoryMiB, late.memoryMiB, 0.02) &&
    early.megapixels === late.megapixels
  );
}

/** Holds the next frame back, so that a slow network does not move the game on. Returns whether anything was loading. */
async function waitForDownloads(visit: Visit): Promise<boolean> {
  let turns = 0;
  while (turns < LONGEST_HOLD && visit.isLoading()) {
    await sleep(AUDIT_FRAME_TIME);
    turns++;
  }
  return turns > 0;
}

/** Brings the game to the same frame, however soon it was found. Returns the frames so far. */
async function evenOutStart(visit: Visit, game: Frame): Promise<AuditFrame[]> {
  const frames: AuditFrame[] = [];
  for (let turn = 0; turn <= HEAD_START && frames.length < HEAD_START; turn++) {
    await waitForDownloads(visit);
    frames.push(...(await step(game)));
  }
  return frames;
}

interface Settled {
  /** Those to take the figures from. */
  frames: AuditFrame[];
  steady: boolean;
}

/** Plays on from `frames`. A game that draws only when something changes is steady once it has stopped. */
async function settle(visit: Visit, game: Frame, frames: AuditFrame[] = []): Promise<Settled> {
  let sinceLoad = frames.filter(({ drawCalls }) => drawCalls).length;
  let idle = 0;
  for (let turn = 0; turn < LONGEST_PLAY && sinceLoad < LONGEST_SETTLING; turn++) {
    if (await waitForDownloads(visit)) sinceLoad = idle = 0;
    const drawn = await step(game);
    frames = [...frames, ...drawn].slice(-WINDOW);
    const draws = drawn.some(({ drawCalls }) => drawCalls);
    if (draws) sinceLoad++;
    idle = draws ? 0 : idle + 1;

    if (sinceLoad >= WINDOW && isSteady(frames)) return { frames, steady: true };
    const hasDrawn = frames.some(({ drawCalls }) => drawCalls);
    if (idle >= (hasDrawn ? WINDOW : PATIENCE)) return { frames: frames.slice(-1), steady: true };
  }
  return { frames, steady: false };
}

/** Throws what the console refuses. Returns the frames that passed, since a command may wait for some. */
async function enter(game: Frame, line: string): Promise<AuditFrame[]> {
  const running = game.evaluate((text) => cvarcadeAudit.enter(text), line);
  const frames: AuditFrame[] = [];
  let errors = await Promise.race([running, sleep(COMMAND_TIME)]);
  for (let turn = 0; !errors && turn < LONGEST_WAIT; turn++) {
    frames.push(...(await step(game)));
    errors = await Promise.race([running, sleep(0)]);
  }
  if (!errors || errors.length) throw new Error(`--run "${line}": ${errors?.[0] ?? 'It did not finish.'}`);
  return frames;
}

async function isBlank({ page }: Visit, game: Frame): Promise<boolean> {
  const canvas = (await game.evaluateHandle(() => cvarcadeAudit.isolateCanvas())).asElement();
  const view = page.viewport()!;
  const box = (await canvas?.boundingBox()) ?? { x: 0, y: 0, width: view.width, height: view.height };
  // The canvas's edge may be blended with what is behind it.
  const [x, y] = [Math.max(0, box.x) + 2, Math.max(0, box.y) + 2];
  const clip = { x, y, width: box.x + box.width - 2 - x, height: box.y + box.height - 2 - y };
  if (clip.width < 1 || clip.height < 1) return false;
  const isInView = x + clip.width <= view.width && y + clip.height <= view.height;
  const picture = await page.screenshot({
    clip,
    captureBeyondViewport: !isInView,
    encoding: 'base64',
    optimizeForSpeed: true,
  });
  return game.evaluate((data) => cvarcadeAudit.isBlank(data), picture);
}

/** The game's config, once its adapters have had time to add theirs. */
export async function readGame(visit: Visit, { wait }: Script): Promise<{ id: string; config: Config }> {
  const game = await findGame(visit, PATIENCE + framesIn(wait));
  if (!game) {
    const remedy = 'It has to call createScalability() in the page, without waiting for a click.';
    throw new Error(`There is no game on this page that runs cvarcade. ${remedy}${cluesFrom(visit)}`);
  }
  for (let turn = 0, idle = 0; idle < WINDOW && turn < LONGEST_WAIT; turn++) {
    idle = visit.isLoading() ? 0 : idle + 1;
    if ((await step(game)).length && idle > 1) break;
  }
  const { id, setup } = await game.evaluate(() => cvarcadeAudit.read());
  return { id, config: compile(setup) };
}

async function playScript(visit: Visit, game: Frame, { lines, wait }: Script): Promise<Settled> {
  const first = await evenOutStart(visit, game);
  if (!lines.length && !wait) return settle(visit, game, first);
  // A game's commands may not be there, or not work, until it has loaded.
  const earlier = lines.length ? (await settle(visit, game, first)).frames : first;
  for (const line of lines) earlier.push(...(await enter(game, line)));
  for (let left = framesIn(wait); left > 0; left--) {
    await waitForDownloads(visit);
    earlier.push(...(await step(game)));
  }
  const settled = await settle(visit, game);
  return settled.frames.length ? settled : { ...settled, frames: earlier.slice(-1) };
}

export async function play(visit: Visit, device: Device, script: Script): Promise<Run> {
  const game = await findGame(visit, PATIENCE + framesIn(script.wait));
  const { frames, steady } = game ? await playScript(visit, game, script) : { frames: [], steady: true };
  const told = await game?.evaluate(() => (cvarcadeAudit.hideTools(), cvarcadeAudit.read()));
  const screenshot = await visit.page.screenshot({ captureBeyondViewport: false, optimizeForSpeed: true });

  const drew = frames.length > 0;
  const faults = [...visit.errors].slice(0, MAX_ERRORS).map((error) => `The page threw: ${error}`);
  if (!game) faults.push('The game did not start.');
  else if (!drew) faults.push('The picture is blank: the game drew nothing.');
  else if (await isBlank(visit, game)) faults.push('The picture is blank: the canvas is all one colour.');
  const notes = [...visit.missing].slice(0, MAX_ERRORS).map((request) => `Could not load ${request}.`);
  if (!steady) notes.push('The game did not settle, so the figures are of its last frames.');

  return {
    device,
    tier: told?.snapshot.tier,
    state: told?.snapshot.situation.state,
    drew,
    figures: peakOf(frames),
    budgets: told ? budgetsOf(compile(told.setup), told.snapshot) : [],
    values: new Map(told?.snapshot.cvars.map(({ name, value }) => [name, value])),
    resources: told?.resources ?? [],
    downloads: await visit.downloads(),
    screenshot,
    faults,
    notes,
  };
}
