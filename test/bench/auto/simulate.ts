import { startAuto } from '../../../core/auto/start-auto.ts';
import { createScalability, cvar, type Scalability, type SettingsStore } from '../../../core/index.ts';
import { simulateBrowser } from './browser.ts';
import { canvasOf, drawFrom, USUAL, workOn, type Device, type Moment } from './devices.ts';
import { configOf, costOf, type Draw } from './game.ts';

/** What the player sees. A new object for each change. */
export interface Picture {
  width: number;
  levels: number[];
  textureLimit: number;
  anisotropy: number;
}

export interface Frame {
  /** In seconds, as is `length`. */
  time: number;
  length: number;
  /** Its length is not the settings' doing: a collection struck, or the game rested or was hidden after it. */
  isExcused: boolean;
  picture: Picture;
  moment: Moment;
}

/** Takes charge of a game's settings. */
export type Controller = (quality: Scalability, gpu?: () => number | undefined) => unknown;

export interface Visit {
  seconds: number;
  seed: number;
  store?: SettingsStore;
  controller?: Controller;
}

/** How many frames late a timer query's result is. */
const GPU_LAG = 3;
const RESIZE_STALL = 8;

/** What a change costs, as milliseconds added to each of the frames that follow it. */
function createStalls(any: Draw, first: Picture) {
  const used = first.levels.map((level) => new Set([level]));
  const coming: number[] = [];
  function add(milliseconds: number, frames = 1) {
    for (let frame = 0; frame < frames; frame++) coming[frame] = (coming[frame] ?? 0) + milliseconds / frames;
  }
  return {
    next: () => coming.shift() ?? 0,
    charge(before: Picture, after: Picture) {
      const compiles = after.levels.some((level, group) => !used[group]!.has(level));
      after.levels.forEach((level, group) => used[group]!.add(level));
      if (compiles) add(any(100, 400), any(0, 1) < 0.4 ? 12 : 1);
      if (after.textureLimit !== before.textureLimit) add(any(60, 200));
      if (after.width !== before.width || after.levels.join() !== before.levels.join()) add(RESIZE_STALL);
    },
  };
}

/** Plays one visit to a game in simulated time, through the public API. */
export function simulate(device: Device, visit: Visit): Frame[] {
  const { seconds, seed, store = false, controller = (quality, gpu) => startAuto(quality, { gpu }) } = visit;
  const any = drawFrom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - any(0, 1))) * Math.cos(any(0, 2 * Math.PI));
  const { game, vsync } = device;
  const browser = simulateBrowser(device.tick);
  const quality: Scalability = createScalability({
    id: 'simulated',
    cvars: Object.fromEntries(game.groups.map((name) => [`r.${name}`, cvar.int(0)])),
    config: configOf(game),
    settings: { 't.MaxFPS': device.maxFps },
    device: device.facts,
    store,
    logger: false,
  });
  const canvas = canvasOf(device);
  const valueOf = (name: string) => quality.cvar(name as never).value as number;
  const readPicture = (): Picture => ({
    width: quality.sceneSize(canvas).width,
    levels: game.groups.map((name) => valueOf(`r.${name}`)),
    textureLimit: valueOf('r.MaxTextureSize'),
    anisotropy: valueOf('r.MaxAnisotropy'),
  });

  const frames: Frame[] = [];
  const gpuTimes: number[] = [];
  // Whether the game's animation frame callback runs before the governor's.
  const gameIsFirst = any(0, 1) < 0.5;
  let picture: Picture | undefined;
  let stalls: ReturnType<typeof createStalls> | undefined;
  let cost = costOf(game, []);
  let isStale = true;
  let [refresh, backlog, drift, nextCollection, restsUntil, drawsUntil] = [0, 0, 0, device.collectsEvery, 0, 2];
  quality.onApply(() => (isStale = true));

  /** Runs a frame, and returns how long it keeps the device busy. */
  function draw(time: number, moment: Moment) {
    quality.beginFrame();
    if (isStale && JSON.stringify(picture) !== JSON.stringify(readPicture())) {
      const before = picture;
      picture = readPicture();
      cost = costOf(game, picture.levels);
      // What the game starts with is loaded behind its loading screen.
      if (before) stalls!.charge(before, picture);
      else stalls = createStalls(any, picture);
    }
    isStale = false;
    const work = workOn(device, cost, picture!.width, moment);
    // Part of the noise lasts for a few frames, as it does when the camera moves.
    drift = 0.8 * drift + 0.6 * normal();
    const noisy = (mean: number) => mean * (1 + device.noise * (0.5 * drift + 0.87 * normal()));
    const [cpu, gpu, stall] = [noisy(work.cpu), noisy(work.gpu), stalls!.next()];
    const collection = time > nextCollection ? any(10, 120) : 0;
    if (collection) nextCollection = time + device.collectsEvery * any(0.5, 1.5);
    gpuTimes.push(gpu);
    // A collection strikes inside the frame or between two, and a driver stalls in the game's calls or after them.
    browser.now += cpu + (any(0, 1) < 0.5 ? collection + stall : 0);
    quality.endFrame();

    const rests = !!device.onDemand && time > drawsUntil;
    frames.push({ time, length: 0, isExcused: collection > 0 || rests, picture: picture!, moment });
    if (rests) {
      // A drag draws for a few seconds, and a blinking cursor or a hover for one frame.
      restsUntil = time + (any(0, 1) < 0.7 ? any(0.05, 0.5) : any(0.5, 3));
      drawsUntil = restsUntil + (any(0, 1) < 0.6 ? -1 : any(0.5, 5));
    }
    return Math.max(cpu, gpu) + stall + collection;
  }

  try {
    controller(quality, device.hasGpuTimer ? () => gpuTimes.at(-GPU_LAG) : undefined);
    for (let wasHidden = false; refresh < seconds * 1000;) {
      const time = refresh / 1000;
      const moment = device.moment?.(time) ?? USUAL;
      const period = 1000 / (moment.lowPower ? 30 : device.hertz);
      browser.now = Math.max(browser.now, refresh + any(0, device.jitter));
      if (wasHidden !== !!moment.hidden) browser.setHidden((wasHidden = !wasHidden));
      browser.runTimers();
      if (moment.hidden) {
        refresh += period;
        continue;
      }
      if (device.namesStates) quality.setState(moment.inMenu ? 'Menu' : 'Play');

      const stamp = browser.coarsen(refresh);
      if (!gameIsFirst) browser.offerFrame(stamp);
      const draws = time >= restsUntil && quality.shouldRender(stamp);
      const busy = (draws ? draw(time, moment) : 0) + backlog;
      if (gameIsFirst) browser.offerFrame(stamp);

      const refreshes = busy / period;
      const waits = { strict: Math.ceil(refreshes), queued: Math.floor(refreshes), variable: refreshes }[vsync];
      const interval = Math.max(1, waits) * period;
      backlog = Math.max(0, busy - interval);
      refresh += interval;
      if (frames.length) frames.at(-1)!.length += interval / 1000;
    }
  } finally {
    quality.dispose();
    browser.restore();
  }
  return frames;
}
