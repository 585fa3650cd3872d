import { createScalability, cvar, type Scalability } from '../../../core/index.ts';
import { startAuto } from '../../../core/auto/index.ts';
import { TIERS } from '../../../core/cvars/built-in.ts';
import { seededRandom } from '../../support/random.ts';
import { simulateBrowser } from './browser.ts';
import { canvasOf, loadAt, workOn, type Device } from './devices.ts';
import { between, type Settings } from './game.ts';

export interface Frame {
  /** In seconds. */
  time: number;
  /** Milliseconds until the display could take the next frame. */
  interval: number;
  settings: Settings;
}

/** Takes charge of a game's settings. What it returns is told of each frame as it begins. */
export type Controller = (
  quality: Scalability,
  gpuTime: () => number | undefined,
) => { onFrame?(): void; dispose(): void };

export const governor =
  (timesGpu: boolean): Controller =>
  (quality, gpuTime) => ({ dispose: startAuto(quality, { gpu: timesGpu ? gpuTime : undefined }).stop });

/** How many frames late a timer query's result is. */
const GPU_LAG = 3;

/** Plays a game on a device in simulated time, through the real core. */
export function simulate(device: Device, controller: Controller, seconds: number, seed: number): Frame[] {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const { facts, game, hitch } = device;
  const quality: Scalability = createScalability({
    id: 'simulated',
    cvars: Object.fromEntries(game.groups.map((name) => [`r.${name}`, cvar.int(0)])),
    config: game.config,
    device: facts,
    store: false,
    logger: false,
  });
  const browser = simulateBrowser();
  const gpuTimes: number[] = [];
  const control = controller(quality, () => gpuTimes.at(-GPU_LAG));

  const readSettings = (): Settings => ({
    percentage: quality.cvar('r.ScreenPercentage').value as number,
    tier: TIERS.indexOf(quality.tier().tier),
    levels: game.groups.map((name) => quality.cvar(`r.${name}`).value as number),
  });
  let settings = readSettings();
  let rebuilding = 0;
  quality.onApply((changes) => {
    if (!changes.length) return;
    settings = readSettings();
    // New render targets and shaders.
    rebuilding = between(random, 2, 12);
  });

  const period = 1000 / device.hertz;
  // Whether the game's animation frame callback runs before the governor's.
  const gameIsFirst = random() < 0.5;
  const canvas = canvasOf(facts);
  const frames: Frame[] = [];
  const hidden = [...(device.hidden ?? [])];
  let [refresh, queued, nextHitch, burstEnds, wander] = [0, 0, hitch?.every ?? Infinity, 2, 0];
  try {
    while (refresh * period < seconds * 1000) {
      const time = (refresh * period) / 1000;
      browser.now = refresh * period + random() * 0.6;
      browser.runTimers();
      if (!gameIsFirst) browser.offerFrame(refresh * period);
      control.onFrame?.();
      quality.beginFrame();
      const { width, height, displayWidth, displayHeight } = quality.sceneSize(canvas);
      const work = workOn(device, settings, (width * height) / (displayWidth * displayHeight), loadAt(device, time));
      // Part of the noise lasts for a few frames, as it does when the camera moves.
      wander = 0.8 * wander + 0.6 * normal();
      const noisy = (mean: number) => mean * (1 + device.noise * (0.5 * wander + 0.87 * normal()));
      let cpu = noisy(work.cpu) + rebuilding;
      const gpu = noisy(work.gpu);
      let stall = 0;
      rebuilding = 0;
      if (time > nextHitch) {
        nextHitch += hitch!.every;
        // A collection strikes inside the frame or between two.
        if (random() < 0.5) cpu += hitch!.length;
        else stall = hitch!.length;
      }
      gpuTimes.push(gpu);
      browser.now += cpu;
      quality.endFrame();
      if (gameIsFirst) browser.offerFrame(refresh * period);

      const busy = Math.max(cpu + stall, gpu) + queued;
      const refreshes = Math.max(1, (device.strictVsync ? Math.ceil : Math.floor)(busy / period));
      queued = device.strictVsync ? 0 : Math.max(0, busy - refreshes * period);
      frames.push({ time, interval: refreshes * period, settings });
      refresh += refreshes;

      if (hidden[0] && time > hidden[0].from) {
        browser.setHidden(true);
        refresh = Math.ceil((hidden.shift()!.to * 1000) / period);
        browser.setHidden(false);
      }
      if (device.onDemand && time > burstEnds) {
        // A drag draws for a few seconds, and a blinking cursor or a hover for one frame.
        const resumes =
          refresh + Math.ceil((random() < 0.7 ? between(random, 3, 22) ** 2 : between(random, 500, 3000)) / period);
        for (; refresh < resumes; refresh++) {
          browser.now = refresh * period;
          browser.offerFrame(browser.now);
        }
        burstEnds = (refresh * period) / 1000 + (random() < 0.6 ? -1 : between(random, 0.5, 5));
      }
    }
  } finally {
    control.dispose();
    quality.dispose();
    browser.restore();
  }
  return frames;
}
