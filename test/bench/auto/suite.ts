// Closes the loop on simulated devices. Only the slowest decision reads a real clock; any machine gives the same for the rest.
import { startAuto } from '../../../core/auto/start-auto.ts';
import { median } from '../statistics.ts';
import { drawFrom, KINDS, makeDevice } from './devices.ts';
import { figuresOf, meansOf } from './figures.ts';
import { makeGame } from './game.ts';
import { simulate, type Controller } from './simulate.ts';

/** The policy was written against seeds below 1000. */
const SEEDS = Array.from({ length: 20 }, (_, index) => 1001 + index);

/** The longest that Auto holds up a frame of a game with 60 groups, in real milliseconds. */
function slowestDecision(seed: number) {
  const clock = performance;
  let slowest = 0;
  const timed = (work: () => void) => () => {
    const start = clock.now();
    work();
    slowest = Math.max(slowest, clock.now() - start);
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
  return slowest;
}

export default async function measure() {
  // A collection in the simulator can strike any one run.
  const slowestDecisionMs = median(SEEDS.map(slowestDecision));
  const worst: Record<string, { value: number; kind: string }> = {};
  for (const kind of KINDS) {
    const means = meansOf(SEEDS.map((seed) => figuresOf(makeDevice(kind, seed), seed)));
    console.error(kind, ...Object.entries(means).map(([name, value]) => `${name}=${+value!.toFixed(2)}`));
    for (const [name, value] of Object.entries(means) as [string, number][]) {
      const sign = name === 'lookKept' ? -1 : 1;
      if (!worst[name] || sign * value > sign * worst[name].value) worst[name] = { value, kind };
    }
  }
  return { ...Object.fromEntries(Object.entries(worst).map(([name, { value }]) => [name, value])), slowestDecisionMs };
}
