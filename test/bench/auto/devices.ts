import type { Prices } from '../../../core/auto/api.ts';
import { tierDefaults, TIERS } from '../../../core/kernel/cvars/built-in.ts';
import { fitScene } from '../../../core/kernel/runtime/scene-size.ts';
import { seededRandom } from '../../support/random.ts';
import { costOf, makeGame, type Cost, type Draw, type Game } from './game.ts';

/** What the device and the scene are like at one moment. `cpu` and `gpu` multiply the work. */
export interface Moment {
  cpu: number;
  gpu: number;
  inMenu?: boolean;
  /** The browser offers 30 frames a second. */
  lowPower?: boolean;
  hidden?: boolean;
}

const PHONE = { handheld: true, display: { width: 2400, height: 1080, pixelRatio: 3 } };
const MACHINES = [
  { tier: 3, facts: { renderer: 'NVIDIA GeForce RTX 4070', display: { width: 2560, height: 1440, pixelRatio: 1 } } },
  { tier: 2, facts: { renderer: 'NVIDIA GeForce GTX 1060', display: { width: 2880, height: 1800, pixelRatio: 2 } } },
  { tier: 2, facts: { ...PHONE, renderer: 'Adreno (TM) 740' } },
  { tier: 1, facts: { ...PHONE, renderer: 'Adreno (TM) 642L' } },
  { tier: 0, facts: { ...PHONE, renderer: 'Nameless 9' } },
];
type Machine = (typeof MACHINES)[number];

export interface Device extends Machine {
  game: Game;
  hertz: number;
  maxFps: number;
  /** A late frame waits for the next refresh, or queues so that only the mean is late, or is shown when it is ready. */
  vsync: 'strict' | 'queued' | 'variable';
  /** The deviation of a frame's work, over its mean. */
  noise: number;
  /** How many milliseconds after a refresh the game's callback may start. */
  jitter: number;
  /** The step of `performance.now()`. */
  tick: number;
  hasGpuTimer: boolean;
  /** Mean seconds between garbage collections. */
  collectsEvery: number;
  /** Whether the game calls `setState()` for its menus. */
  namesStates: boolean;
  onDemand?: boolean;
  /** Milliseconds to one of the game's units. */
  speed: { cpu: number; gpu: number };
  /** Without it, the load is steady. */
  moment?: (seconds: number) => Moment;
  /** The work at the config's settings, as a share of the room. */
  load: { cpu: number; gpu: number };
  /** The config's settings fit throughout. */
  fits?: boolean;
}

export const USUAL: Moment = { cpu: 1, gpu: 1 };

export const canvasOf = ({ facts: { display } }: Machine) => ({
  clientWidth: display.width / display.pixelRatio,
  clientHeight: display.height / display.pixelRatio,
});

/** The scene's width at a percentage of a tier's limits. */
export function widthAt(machine: Machine, tier: number, percentage = 100) {
  const limits = tierDefaults(TIERS[tier]!, 'handheld' in machine.facts);
  const values: Record<string, number> = { ...limits, 'r.ScreenPercentage': percentage };
  return fitScene(canvasOf(machine), (name) => values[name]!, machine.facts.display).width;
}

/** The most work that a frame can take and keep to 60 fps, or to the display's rate if that is less. */
export function roomOn({ hertz, vsync, maxFps }: Pick<Device, 'hertz' | 'vsync' | 'maxFps'>) {
  const budget = 1000 / Math.min(60, hertz);
  const mayStraddle = vsync === 'variable' || (vsync === 'queued' && maxFps);
  return mayStraddle ? budget : (Math.floor((budget * hertz) / 1000 + 1e-6) * 1000) / hertz;
}

/** The mean milliseconds of work in a frame. */
export const workOn = ({ speed, facts }: Pick<Device, 'speed' | 'facts'>, cost: Cost, width: number, at: Moment) => ({
  cpu: cost.cpu * speed.cpu * at.cpu,
  gpu: (cost.geometry + cost.shading * (width / facts.display.width) ** 2) * speed.gpu * at.gpu,
});

/** The list that `ProfileScalability` would export at the config's settings. */
export function pricesOf(device: Device): Prices {
  const { game, tier } = device;
  const measured = (value: number) => ({ value, noise: value / 100 });
  const groups = game.groups.map((name, index) => ({
    name: `sg.${name}Quality`,
    levels: [0, 1, 2, 3].map((level) => {
      const cost = costOf(
        game,
        game.groups.map((_, other) => (other === index ? level : tier)),
      );
      const { cpu, gpu } = workOn(device, cost, widthAt(device, tier), USUAL);
      return { level, time: measured(Math.max(cpu, gpu)), cpu: measured(cpu), gpu: measured(gpu) };
    }),
  }));
  return { groups };
}

type Recipe = Partial<Device> & Pick<Device, 'load'>;

/** An overloaded device needs levels that it can give up. */
const ofHighTier = (any: Draw) => MACHINES[Math.floor(any(0, 3))]!;
const idle = (): Recipe => ({ load: { cpu: 0.03, gpu: 0.03 }, fits: true });
const comfortable = (any: Draw): Recipe => ({ load: { cpu: any(0.2, 0.5), gpu: any(0.4, 0.85) }, fits: true });
const nearlyFull = (any: Draw): Recipe => ({ ...ofHighTier(any), load: { cpu: any(0.2, 0.4), gpu: any(0.75, 0.9) } });
const gpuBound = (any: Draw, gpu = 2): Recipe => ({ ...ofHighTier(any), load: { cpu: any(0.15, 0.5), gpu } });

/** Two slow waves that reach ±40% together. */
function wander(any: Draw) {
  const waves = [any(50, 120), any(15, 40)].map((period) => ({ period, phase: any(0, 1) }));
  return (seconds: number): Moment => {
    const [slow, quick] = waves.map(({ period, phase }) => Math.sin(2 * Math.PI * (seconds / period + phase)));
    const size = 1 + 0.28 * slow! + 0.12 * quick!;
    return { cpu: size, gpu: size };
  };
}

/** Is `during` for some seconds after each stretch of the usual, from a random point of the round. */
function spells(any: Draw, usual: number, length: number, during: Partial<Moment>) {
  const [start, moment] = [any(0, usual + length), { ...USUAL, ...during }];
  return (seconds: number) => ((seconds + start) % (usual + length) < usual ? USUAL : moment);
}

const menus = (any: Draw) => spells(any, any(40, 90), any(8, 25), { cpu: 0.3, gpu: 0.2, inMenu: true });
const lowPower = (any: Draw) => spells(any, any(90, 150), any(50, 110), { cpu: any(1, 1.3), lowPower: true });

function heat(any: Draw) {
  const [from, length, cpu, gpu] = [any(60, 150), any(60, 180), any(0.2, 0.6), any(0.5, 1)];
  return (seconds: number): Moment => {
    const progress = Math.min(1, Math.max(0, (seconds - from) / length));
    return { cpu: 1 + cpu * progress, gpu: 1 + gpu * progress };
  };
}

const RATES = [50, 56, 72, 75, 90, 120, 144, 165];
const anyDisplay = (any: Draw) => ({
  hertz: RATES[Math.floor(any(0, RATES.length))]!,
  maxFps: any(0, 1) < 0.5 ? 60 : 0,
});

const RECIPES: Record<string, (any: Draw) => Recipe> = {
  fits: comfortable,
  fitsAnyDisplay: (any) => ({ ...comfortable(any), ...anyDisplay(any) }),
  idleAnyDisplay: (any) => ({ ...idle(), ...anyDisplay(any) }),
  idleCoarseClock: () => ({ ...idle(), tick: 1000 / 60, hasGpuTimer: false }),
  startsLow: (any) => ({ ...MACHINES[4], load: { cpu: any(0.05, 0.2), gpu: any(0.06, 0.3) }, fits: true }),
  collections: (any) => ({ ...comfortable(any), collectsEvery: any(1.5, 4) }),
  hiddenTab: (any) => ({ ...comfortable(any), moment: spells(any, any(60, 120), any(2, 60), { hidden: true }) }),
  onDemand: (any) => ({ ...comfortable(any), onDemand: true }),
  lowPower: (any) => ({ ...comfortable(any), moment: lowPower(any) }),
  lowPowerThroughout: (any) => ({ ...comfortable(any), moment: () => ({ ...USUAL, lowPower: true }) }),
  slightlyOver: (any) => gpuBound(any, any(1.05, 1.5)),
  gpuBound,
  gpuBoundAnyDisplay: (any) => ({ ...gpuBound(any), ...anyDisplay(any) }),
  variableRefresh: (any) => ({ ...gpuBound(any), hertz: 144, vsync: 'variable' }),
  geometryBound: (any) => ({ ...gpuBound(any, any(1.4, 2)), game: makeGame(any, 0.2) }),
  cpuBound: (any) => ({ ...ofHighTier(any), load: { cpu: 2, gpu: any(0.3, 0.7) } }),
  wandering: (any) => ({ ...gpuBound(any, any(0.8, 1.4)), moment: wander(any) }),
  wanderingCpu: (any) => ({ ...ofHighTier(any), load: { cpu: any(0.8, 1.2), gpu: 0.5 }, moment: wander(any) }),
  menus: (any) => ({ ...gpuBound(any, any(1, 1.8)), moment: menus(any) }),
  heat: (any) => ({ ...nearlyFull(any), moment: heat(any) }),
  boss: (any) => ({ ...nearlyFull(any), moment: spells(any, 400, any(60, 120), { cpu: any(1.3, 1.8), gpu: 2 }) }),
  overloadedLowPower: (any) => ({ ...gpuBound(any, any(1.2, 1.8)), moment: lowPower(any) }),
  anything: (any) => ({
    ...ofHighTier(any),
    ...(any(0, 1) < 0.5 && anyDisplay(any)),
    load: { cpu: any(0.1, 1), gpu: any(0.2, 2) },
    moment: [wander, menus, heat, lowPower][Math.floor(any(0, 4))]!(any),
  }),
  // As a software renderer on a busy machine is: most of the work stays, whatever the settings.
  beyondHelp: (any) => ({
    ...gpuBound(any, any(4, 10)),
    game: { ...makeGame(any), fixed: { cpu: 1, gpu: 15 } },
    noise: 0.2,
    moment: wander(any),
  }),
};

export const KINDS = Object.keys(RECIPES);

export function drawFrom(seed: number): Draw {
  const random = seededRandom(seed);
  return (low, high) => low + random() * (high - low);
}

export function makeDevice(kind: string, seed: number, changes: Partial<Device> = {}): Device {
  const any = drawFrom(seed * 7919 + KINDS.indexOf(kind) * 104_729);
  const device = {
    game: makeGame(any),
    ...MACHINES[Math.floor(any(0, MACHINES.length))]!,
    hertz: 60,
    maxFps: 0,
    vsync: any(0, 1) < 0.65 ? ('strict' as const) : ('queued' as const),
    noise: any(0.015, 0.045),
    jitter: any(0, 1) < 0.5 ? 3 : 0.6,
    tick: any(0, 1) < 0.6 ? 1 : 0.1,
    hasGpuTimer: any(0, 1) < 0.25,
    collectsEvery: any(8, 30),
    namesStates: any(0, 1) < 0.5,
    ...RECIPES[kind]!(any),
    ...changes,
  };
  const { game, tier, load, facts } = device;
  const levels = game.groups.map(() => tier);
  const units = workOn({ facts, speed: USUAL }, costOf(game, levels), widthAt(device, tier), USUAL);
  const room = roomOn(device);
  return { ...device, speed: { cpu: (load.cpu * room) / units.cpu, gpu: (load.gpu * room) / units.gpu } };
}
