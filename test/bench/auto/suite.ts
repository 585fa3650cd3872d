// Closes the loop on simulated devices. Only the slowest decision reads a real clock; any machine gives the same for the rest.
import { setImmediate } from 'node:timers/promises';
import { startAuto } from '../../../core/auto/start-auto.ts';
import { median } from '../statistics.ts';
import { drawFrom, KINDS, makeDevice, pricesOf } from './devices.ts';
import { figuresOf, meansOf, type Figures } from './figures.ts';
import { makeGame } from './game.ts';
import { simulate, type Controller } from './simulate.ts';

/** The policy was written against seeds below 1000. */
const SEEDS = Array.from({ length: 20 }, (_, index) => 1001 + index);

/** The real milliseconds of each of Auto's turns in a game with 60 groups. */
function timeTurns(seed: number) {
  const clock = performance;
  const times: number[] = [];
  const timed = (work: () => void) => () => {
    const start = clock.now();
    work();
    times.push(clock.now() - start);
  };
  const controller: Controller = ({ runtime }) => {
    const { frames } = runtime;
    const watchFrames: typeof frames.watch = (listener) =>
      frames.watch({ begin: timed(() => listener.begin()), end: timed(() => listener.end()) });
    return startAuto({
      runtime: {
        ...runtime,
        watch: (listener) => runtime.watch((changes) => timed(() => listener(changes))()),
        frames: { ...frames, watch: watchFrames },
      },
    });
  };
  const groups = Array.from({ length: 60 }, (_, index) => `Group${index}`);
  const device = makeDevice('gpuBound', seed, { game: makeGame(drawFrom(seed), 1, groups) });
  simulate(device, { seconds: 60, seed, controller });
  return times;
}

/** A visit replays exactly, so each turn's median over five leaves out the simulator's own garbage collections. */
function slowestDecision(seed: number) {
  const replays = Array.from({ length: 5 }, () => timeTurns(seed));
  return Math.max(...replays[0]!.map((_, turn) => median(replays.map((times) => times[turn]!))));
}

/** A figure that does not apply to a kind of device is missing. */
type Row = Partial<Figures> & { lookKeptWithPrices?: number };

/** Each figure on the kind of device that does worst by it. */
function worstOf(rows: Row[]) {
  const names = new Set(rows.flatMap((row) => Object.keys(row) as (keyof Row)[]));
  const worst = (name: keyof Row) =>
    (name.startsWith('lookKept') ? Math.min : Math.max)(...rows.flatMap((row) => row[name] ?? []));
  return Object.fromEntries([...names].map((name) => [name, worst(name)]));
}

export default async function measure() {
  const slowestDecisionMs = Math.max(...SEEDS.slice(0, 5).map(slowestDecision));
  const rows: Row[] = [];
  for (const kind of KINDS) {
    // A finished game is held by its promises until they have had a turn to settle.
    await setImmediate();
    const devices = SEEDS.map((seed) => makeDevice(kind, seed));
    const means = meansOf(devices.map((device, index) => figuresOf(device, SEEDS[index]!)));
    const priced = devices.map((device, index) =>
      figuresOf(device, SEEDS[index]!, (quality, gpu) => startAuto(quality, { gpu, prices: pricesOf(device) })),
    );
    const row = { ...means, lookKeptWithPrices: meansOf(priced).lookKept };
    console.error(kind, ...Object.entries(row).map(([name, value]) => `${name}=${value?.toFixed(2) ?? 'none'}`));
    rows.push(row);
  }
  return { ...worstOf(rows), slowestDecisionMs };
}
