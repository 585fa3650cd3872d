import { tierDefaults, TIERS } from '../../../core/cvars/built-in.ts';
import { fitScene } from '../../../core/runtime/scene-size.ts';
import { seededRandom } from '../../support/random.ts';
import { between, costOf, makeGame, type Game, type Settings } from './game.ts';

/** What multiplies the work at one moment. */
export interface Load {
  cpu: number;
  gpu: number;
  crowd: number;
}

const USUAL: Load = { cpu: 1, gpu: 1, crowd: 1 };

const DESKTOP = { renderer: 'NVIDIA GeForce RTX 4070', display: { width: 2560, height: 1440, pixelRatio: 1 } };
const LAPTOP = { renderer: 'NVIDIA GeForce GTX 1060', display: { width: 2880, height: 1800, pixelRatio: 2 } };
const PHONE = { renderer: 'Adreno (TM) 740', handheld: true, display: { width: 2400, height: 1080, pixelRatio: 3 } };
const UNKNOWN_PHONE = { ...PHONE, renderer: 'Nameless 9' };
type Facts = typeof DESKTOP & { handheld?: boolean };

export interface Device {
  kind: string;
  game: Game;
  facts: Facts;
  hertz: number;
  /** Whether a late frame always waits for the next refresh. If not, frames queue, and only their mean is late. */
  strictVsync: boolean;
  /** The deviation of a frame's work, over its mean. */
  noise: number;
  /** Milliseconds to one of the game's units. */
  speed: { cpu: number; gpu: number };
  /** The spans of steady load, in seconds. Between them it is changing. */
  spans: { from: number; to: number; load: Load }[];
  hitch?: { every: number; length: number };
  hidden?: { from: number; to: number }[];
  onDemand?: boolean;
  /** The settings that it starts with fit, so that any lasting drop is needless. */
  startsInBudget: boolean;
}

export const canvasOf = ({ display }: Facts) => ({
  clientWidth: display.width / display.pixelRatio,
  clientHeight: display.height / display.pixelRatio,
});

/** The share of the display's pixels that a percentage and a tier render. */
export function pixelShare(facts: Facts, percentage: number, tier: number) {
  const limits = tierDefaults(TIERS[tier]!, !!facts.handheld);
  const values: Record<string, number> = { ...limits, 'r.ScreenPercentage': percentage };
  const { width, height } = fitScene(canvasOf(facts), (name) => values[name]!, facts.display);
  return (width * height) / (facts.display.width * facts.display.height);
}

export const startOf = ({ facts, game }: Pick<Device, 'facts' | 'game'>): Settings => {
  const tier = facts === DESKTOP ? 3 : facts === UNKNOWN_PHONE ? 0 : 2;
  return { percentage: 100, tier, levels: game.groups.map(() => tier) };
};

/** The interval that the game should keep: 60 fps, or the display's rate if that is less. */
export const budgetOf = ({ hertz }: Pick<Device, 'hertz'>) => 1000 / Math.min(60, hertz);

export function loadAt({ spans }: Device, seconds: number): Load {
  const index = spans.findIndex(({ to }) => seconds < to);
  const span = spans.at(index)!;
  const before = spans[index - 1];
  if (!before || seconds >= span.from) return span.load;
  const progress = (seconds - before.to) / (span.from - before.to);
  const blend = (key: keyof Load) => before.load[key] + progress * (span.load[key] - before.load[key]);
  return { cpu: blend('cpu'), gpu: blend('gpu'), crowd: blend('crowd') };
}

type Between = (low: number, high: number) => number;
/** `cpu` and `gpu` are the work at the starting settings, in budgets. */
type Recipe = Partial<Device> & { cpu: number; gpu: number };

const steady = (...loads: [from: number, to: number, load?: Partial<Load>][]) =>
  loads.map(([from, to, load]) => ({ from, to, load: { ...USUAL, ...load } }));
const gpuBound = (any: Between): Recipe => ({ cpu: any(0.15, 0.5), gpu: 2 });
const comfortable = (any: Between): Recipe => ({ cpu: any(0.2, 0.5), gpu: any(0.55, 0.85), startsInBudget: true });
const nearlyFull = (any: Between): Recipe => ({ cpu: any(0.2, 0.35), gpu: any(0.75, 0.85) });

const RECIPES: Record<string, (any: Between) => Recipe> = {
  gpuBound,
  cpuBound: (any) => ({ cpu: 2, gpu: any(0.3, 0.7) }),
  cap30: (any) => ({ ...comfortable(any), gpu: any(0.25, 0.85), hertz: 30 }),
  hertz120: (any) => ({ ...gpuBound(any), hertz: 120 }),
  hertz144: (any) => ({ ...gpuBound(any), hertz: 144 }),
  thermal: (any) => ({
    ...nearlyFull(any),
    spans: steady([0, 120], [any(200, 300), Infinity, { cpu: any(1.2, 1.6), gpu: any(1.5, 2) }]),
  }),
  boss(any) {
    const [from, to] = [any(120, 150), any(190, 300)];
    const boss = { cpu: any(1.3, 1.8), gpu: any(1.7, 2), crowd: any(1.5, 2.5) };
    return { ...nearlyFull(any), spans: steady([0, from], [from, to, boss], [to, Infinity]) };
  },
  hitches: (any) => ({ ...comfortable(any), hitch: { every: any(1.5, 5), length: any(30, 250) } }),
  hiddenTab: (any) => ({
    ...comfortable(any),
    hidden: [
      { from: any(62, 80), to: any(90, 150) },
      { from: 300, to: any(302, 400) },
    ],
  }),
  onDemand: (any) => ({ ...comfortable(any), onDemand: true }),
  startsLow: (any) => ({ cpu: any(0.08, 0.15), gpu: any(0.06, 0.15), facts: UNKNOWN_PHONE }),
};

export const KINDS = Object.keys(RECIPES);

export function makeDevice(kind: string, seed: number): Device {
  const random = seededRandom(seed * 7919 + KINDS.indexOf(kind) * 104_729);
  const any: Between = (low, high) => between(random, low, high);
  const game = makeGame(random);
  const { cpu, gpu, ...recipe } = RECIPES[kind]!(any);
  const device = {
    kind,
    game,
    facts: [DESKTOP, LAPTOP, PHONE][Math.floor(random() * 3)]!,
    hertz: 60,
    strictVsync: random() < 0.65,
    noise: any(0.015, 0.045),
    spans: steady([0, Infinity]),
    startsInBudget: false,
    ...recipe,
  };
  const start = startOf(device);
  const cost = costOf(game, start, pixelShare(device.facts, 100, start.tier));
  return { ...device, speed: { cpu: (cpu * budgetOf(device)) / cost.cpu, gpu: (gpu * budgetOf(device)) / cost.gpu } };
}

/** The mean milliseconds of work in a frame. */
export function workOn(device: Device, settings: Settings, pixels: number, load: Load) {
  const { cpu, gpu } = costOf(device.game, settings, pixels, load.crowd);
  return { cpu: cpu * device.speed.cpu * load.cpu, gpu: gpu * device.speed.gpu * load.gpu };
}
