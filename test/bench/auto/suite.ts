// Closes the loop on simulated devices. Only the slowest decision reads a real clock; any machine gives the same for the rest.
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
  const controller: Controller = ({ link }) =>
    startAuto({
      link: {
        ...link,
        watch: (listener) => link.watch((changes) => timed(() => listener(changes))()),
        watchFrames: (listener) =>
          link.frames.watch({ begin: timed(() => listener.begin()), end: timed(() => listener.end()) }),
      },
    });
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

/** Each figure on the kind of device that does worst by it. */
function worstOf(kinds: Partial<Figures>[]) {
  const names = new Set(kinds.flatMap((means) => Object.keys(means) as (keyof Figures)[]));
  const worst = (name: keyof Figures) =>
    (name === 'lookKept' ? Math.min : Math.max)(...kinds.flatMap((means) => means[name] ?? []));
  return Object.fromEntries([...names].map((name) => [name, worst(name)]));
}

export default async function measure() {
  const slowestDecisionMs = Math.max(...SEEDS.slice(0, 5).map(slowestDecision));
  const kinds = KINDS.map((kind) => {
    const devices = SEEDS.map((seed) => makeDevice(kind, seed));
    const means = meansOf(devices.map((device, index) => figuresOf(device, SEEDS[index]!)));
    const priced = devices.map((device, index) =>
      figuresOf(device, SEEDS[index]!, (quality, gpu) => startAuto(quality, { gpu, prices: pricesOf(device) })),
    );
    const row = { ...means, lookKeptWithPrices: meansOf(priced).lookKept };
    console.error(kind, ...Object.entries(row).map(([name, value]) => `${name}=${+value!.toFixed(2)}`));
    return { means, priced: row.lookKeptWithPrices! };
  });
  return {
    ...worstOf(kinds.map(({ means }) => means)),
    lookKeptWithPrices: Math.min(...kinds.map(({ priced }) => priced)),
    slowestDecisionMs,
  };
}
