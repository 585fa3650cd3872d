import { roomOn, USUAL, widthAt, workOn, type Device, type Moment } from './devices.ts';
import { costOf } from './game.ts';
import { simulate, type Controller, type Frame, type Picture } from './simulate.ts';

const EPIC = 3;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
export const mean = (numbers: number[]) => sum(numbers) / numbers.length;

const lookOf = (widest: number, width: number, levels: number[]) => (width / widest + mean(levels) / EPIC) / 2;

/** Returns the best look that fits with 10% to spare and is wholly below or wholly above the config, of all there are. */
function bestLooks(device: Device): (moment: Moment) => number | undefined {
  const { game, tier } = device;
  const [narrowest, own, widest] = [widthAt(device, 0, 50), widthAt(device, tier), widthAt(device, EPIC)];
  const choices = Array.from({ length: 4 ** game.groups.length }, (_, code) =>
    game.groups.map((_name, group) => (code >> (2 * group)) & 3),
  ).flatMap((levels) => {
    const [isBelow, isAbove] = [Math.max(...levels) <= tier, Math.min(...levels) >= tier];
    if (!isBelow && !isAbove) return [];
    const cost = costOf(game, levels);
    const { cpu, gpu: geometry } = workOn(device, cost, 0, USUAL);
    const shading = workOn(device, cost, 1, USUAL).gpu - geometry;
    const look = lookOf(widest, 0, levels);
    return { cpu, geometry, shading, look, least: isBelow ? narrowest : own, most: isAbove ? widest : own };
  });
  const room = 0.9 * roomOn(device);

  function search(cpuLoad: number, gpuLoad: number) {
    let best = 0;
    for (const { cpu, geometry, shading, look, least, most } of choices) {
      const width = Math.min(most, Math.sqrt((room / gpuLoad - geometry) / shading));
      if (cpu * cpuLoad <= room && width >= least) best = Math.max(best, look + width / widest / 2);
    }
    return best || undefined;
  }
  const known = new Map<number, number | undefined>();
  return (moment) => {
    const [cpu, gpu] = [Math.round(moment.cpu * 50), Math.round(moment.gpu * 50)];
    const key = cpu * 1e4 + gpu;
    if (!known.has(key)) known.set(key, search(cpu / 50, gpu / 50));
    return known.get(key);
  };
}

function changesIn(frames: Frame[]) {
  const stalling = ({ levels, textureLimit }: Picture) => `${levels.join()} ${textureLimit}`;
  return frames.flatMap(({ time, picture }, index) => {
    const before = frames[index - 1]?.picture ?? picture;
    return before === picture ? [] : { time, movesLevels: stalling(before) !== stalling(picture) };
  });
}

/**
 * A frame is late if it is shown for over 10% longer than the budget, and longer than `t.MaxFPS` itself would have it.
 * So is one with which the game has fallen another whole frame behind.
 */
function lateIn({ hertz, maxFps }: Device, frames: Frame[]) {
  let behind = 0;
  return new Set(
    frames.filter(({ length, isExcused, moment }) => {
      const rate = moment.lowPower ? 30 : hertz;
      const budget = 1 / Math.min(60, rate);
      const paced = maxFps && Math.ceil(budget * rate - 1e-6) / rate;
      behind = isExcused ? 0 : Math.max(0, behind + length - budget);
      const isLate = !isExcused && (length > Math.max(1.1 * budget, paced + 1e-6) || behind > budget);
      if (isLate) behind = 0;
      return isLate;
    }),
  );
}

/** From the start to the first of sixty frames that are on time, but for two. */
function secondsToFit(frames: Frame[], late: Set<Frame>) {
  const fits = (frame: Frame, at: number) =>
    !late.has(frame) && frames.slice(at, at + 60).filter((one) => late.has(one)).length < 3;
  return (frames.find(fits) ?? frames.at(-1)!).time;
}

/** Plays a first visit and the first minute of a second. A figure that does not apply to the device is missing. */
export function figuresOf(device: Device, seed: number, controller?: Controller, seconds = 480) {
  const items = new Map<string, string>();
  const store = {
    getItem: (key: string) => items.get(key),
    setItem: (key: string, text: string) => items.set(key, text),
  };
  const frames = simulate(device, { seconds, seed, store, controller });
  const again = simulate(device, { seconds: 60, seed: seed + 1, store, controller });

  const [own, widest] = [widthAt(device, device.tier), widthAt(device, EPIC)];
  const isBelow = ({ picture }: Frame) => picture.width < own || Math.min(...picture.levels) < device.tier;
  const isAbove = ({ picture }: Frame) => picture.width > own || Math.max(...picture.levels) > device.tier;
  const changes = changesIn(frames);
  const laterChanges = changes.filter(({ time }) => time >= 60).length / (seconds / 60 - 1);
  const late = lateIn(device, frames);
  const bestAt = bestLooks(device);
  // Where nothing fits there is nothing to get right. A menu is no part of the game's look.
  const judged = frames.filter(({ moment }) => bestAt(moment) !== undefined);
  const play = judged.filter(({ moment }) => !moment.inMenu);
  const overPlay = (look: (frame: Frame) => number) => sum(play.map((frame) => frame.length * look(frame)));
  const isTwiceOver = Math.max(device.load.cpu, device.load.gpu) === 2 && bestAt(USUAL) !== undefined;

  return {
    firstMinuteChanges: changes.filter(({ time }) => time < 60).length,
    steadyChanges: device.moment ? undefined : laterChanges,
    movingChanges: device.moment ? laterChanges : undefined,
    levelChanges: changes.filter(({ movesLevels }) => movesLevels).length,
    secondVisitLevelChanges: changesIn(again).filter(({ movesLevels }) => movesLevels).length,
    latePercent: judged.length ? 100 * mean(judged.map((frame) => +late.has(frame))) : undefined,
    secondsBelow: device.fits ? sum(frames.filter(isBelow).map(({ length }) => length)) : undefined,
    secondsToFit: isTwiceOver ? secondsToFit(frames, late) : undefined,
    lookKept: play.length
      ? overPlay(({ picture }) => lookOf(widest, picture.width, picture.levels)) /
        overPlay(({ moment }) => bestAt(moment)!)
      : undefined,
    framesSelling: frames.filter((frame) => isBelow(frame) && isAbove(frame)).length,
  };
}

export type Figures = ReturnType<typeof figuresOf>;

/** Each figure's mean over the runs that have it. */
export function meansOf(runs: Figures[]): Partial<Figures> {
  const entries = Object.keys(runs[0]!).map((name) => [
    name,
    mean(runs.flatMap((run) => run[name as keyof Figures] ?? [])),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => !Number.isNaN(value)));
}
