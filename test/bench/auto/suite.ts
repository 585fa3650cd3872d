// Closes the loop on simulated devices, for ten simulated minutes each. It reads no clock, so any machine gives the same.
import { median } from '../statistics.ts';
import { sceneOptimizer } from './babylon.ts';
import { KINDS, makeDevice } from './devices.ts';
import { bestQuality, figuresOf, type Figures } from './figures.ts';
import { governor, simulate } from './simulate.ts';

const SECONDS = 600;
/** The policy was tuned on seeds below 1000. */
const SEEDS = [1001, 1002, 1003, 1004, 1005];

const WORST = {
  settleSeconds: Math.max,
  framesInBudget: Math.min,
  lateReversals: Math.max,
  needlessDrops: Math.max,
  qualityKept: Math.min,
};

function summarise(runs: Figures[], prefix = '') {
  const valuesOf = (name: string) => runs.flatMap((run) => run[name as keyof Figures] ?? []);
  const named = (name: string) => (prefix ? prefix + name[0]!.toUpperCase() + name.slice(1) : name);
  const kept = valuesOf('qualityKept');
  return {
    ...Object.fromEntries(Object.entries(WORST).map(([name, worst]) => [named(name), worst(...valuesOf(name))])),
    [named('medianQualityKept')]: median(kept),
    [named('shareKeepingQuality')]: kept.filter((share) => share >= 0.9).length / kept.length,
    [named('medianChanges')]: median(valuesOf('changes')),
  };
}

export default async function measure() {
  const ours: Figures[] = [];
  const babylon: Figures[] = [];
  for (const kind of KINDS) {
    console.error(kind);
    for (const seed of SEEDS) {
      const device = makeDevice(kind, seed);
      const bests = device.spans.map(({ load }) => bestQuality(device, load));
      const [untimed, timed, theirs] = [governor(false), governor(true), sceneOptimizer].map((controller) =>
        figuresOf(device, simulate(device, controller, SECONDS, seed), bests),
      );
      ours.push(untimed!, timed!);
      babylon.push(theirs!);
    }
  }
  return { ...summarise(ours), ...summarise(babylon, 'babylon') };
}
