import { budgetOf, pixelShare, startOf, workOn, type Device, type Load } from './devices.ts';
import { qualityOf, type Settings } from './game.ts';
import type { Frame } from './simulate.ts';

/** A figure that does not apply to a device is missing. */
export interface Figures {
  settleSeconds?: number;
  framesInBudget?: number;
  lateReversals: number;
  needlessDrops?: number;
  qualityKept?: number;
  /** How many times the settings changed. */
  changes: number;
}

/** The most work that a frame can take and be on time: the whole refreshes that the budget holds. */
const roomOn = (device: Device) => (Math.floor((budgetOf(device) * device.hertz) / 1000 + 1e-6) * 1000) / device.hertz;

function busyTime(device: Device, settings: Settings, load: Load, pixels?: number) {
  const { cpu, gpu } = workOn(
    device,
    settings,
    pixels ?? pixelShare(device.facts, settings.percentage, settings.tier),
    load,
  );
  return Math.max(cpu, gpu);
}

/** The best quality that fits with 10% to spare, of all the settings there are. */
export function bestQuality(device: Device, load: Load) {
  const count = device.game.groups.length;
  let best: number | undefined;
  for (let tier = 0; tier < 4; tier++) {
    for (let percentage = 50; percentage <= 100; percentage += 5) {
      const pixels = pixelShare(device.facts, percentage, tier);
      const settings = { percentage, tier, levels: device.game.groups.map(() => 0) };
      for (let code = 0; code < 4 ** count; code++) {
        for (let group = 0; group < count; group++) settings.levels[group] = (code >> (2 * group)) & 3;
        const quality = qualityOf(settings);
        if (quality > (best ?? -1) && busyTime(device, settings, load, pixels) <= 0.9 * roomOn(device)) best = quality;
      }
    }
  }
  return best;
}

const mean = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0) / numbers.length;

/** Each change of settings, as 1 for up or -1 for down. A swap of equal quality counts as a turn. */
function movesIn(frames: Frame[]) {
  const moves: { time: number; direction: number }[] = [];
  frames.forEach(({ time, settings }, index) => {
    const before = frames[index - 1]?.settings ?? settings;
    if (before === settings || JSON.stringify(before) === JSON.stringify(settings)) return;
    moves.push({
      time,
      direction: Math.sign(qualityOf(settings) - qualityOf(before)) || -(moves.at(-1)?.direction ?? 1),
    });
  });
  return moves;
}

/** Spells of over five seconds below the starting quality, or below one that had since been held for as long. */
function lastingDrops(device: Device, frames: Frame[]) {
  let [drops, held, since, below] = [0, qualityOf(startOf(device)), 0, Infinity];
  frames.forEach(({ time, settings }, index) => {
    if (settings !== frames[index - 1]?.settings) since = time;
    const quality = qualityOf(settings);
    // Stepping back from a setting that was too close to the budget is not needless.
    const fitsWell =
      time - since > 5 && quality > held && busyTime(device, settings, device.spans[0]!.load) <= 0.9 * roomOn(device);
    if (fitsWell) held = quality;
    below = quality < held - 1e-9 ? Math.min(below, time) : Infinity;
    if (time - below > 5) [drops, held, below] = [drops + 1, quality, Infinity];
  });
  return drops;
}

/** Seconds in which a new load may be explored. */
const FIRST_MINUTE = 60;

/** `bests` holds the best quality for each of the device's spans. */
export function figuresOf(device: Device, frames: Frame[], bests: (number | undefined)[]): Figures {
  const isOnTime = ({ interval }: Frame) => interval <= budgetOf(device) + 0.01;
  const moves = movesIn(frames);
  const settles: number[] = [];
  const kept: number[] = [];
  const settled: Frame[][] = [];
  let lateReversals = 0;

  device.spans.forEach(({ from, to, load }, index) => {
    const changing = frames.filter(({ time }) => time >= (device.spans[index - 1]?.to ?? 0) && time < from);
    const span = frames.filter(({ time }) => time >= from && time < to);
    lateReversals += moves.filter(
      ({ time, direction }, at) =>
        time > from + FIRST_MINUTE && time < to && direction === -(moves[at - 1]?.direction ?? 0),
    ).length;
    const best = bests[index];
    if (best === undefined || !span.length) return;

    // It has settled at the first of half a second of frames that are on time, but for one.
    const run = Math.round(Math.min(60, device.hertz) / 2);
    const first = span.findIndex(
      (frame, at) => isOnTime(frame) && span.slice(at, at + run).filter(isOnTime).length >= run - 1,
    );
    const ends = span.at(-1)!.time;
    if (busyTime(device, span[0]!.settings, load) > 1.5 * budgetOf(device))
      settles.push((span[first]?.time ?? ends) - from);
    settled.push(changing, span.slice(Math.max(0, first)));
    const late = span.filter(({ time }) => time > from + FIRST_MINUTE);
    if (late.length) kept.push(best ? mean(late.map(({ settings }) => qualityOf(settings))) / best : 1);
  });

  return {
    settleSeconds: settles.length ? Math.max(...settles) : undefined,
    framesInBudget: settled.length ? mean(settled.flat().map((frame) => +isOnTime(frame))) : undefined,
    lateReversals,
    needlessDrops: device.startsInBudget ? lastingDrops(device, frames) : undefined,
    qualityKept: kept.length ? Math.min(...kept) : undefined,
    changes: moves.length,
  };
}
