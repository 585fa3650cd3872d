import { workOf, type Reading } from './reading.ts';

/** The frame rates that the game asks for. */
export interface Aim {
  targetFps: number;
  /** `t.MaxFPS`; 0 is no limit. */
  maxFps: number;
}

const REFRESH_PERIODS = [60, 75, 90, 120, 144, 100, 165, 240].map((hertz) => 1000 / hertz);
/** No display, and no power-saving mode, is slower than 24 Hz. */
const SLOWEST_CAP = 43;

export const mayBeCap = ({ cadence }: Reading): boolean => cadence !== undefined && cadence < SLOWEST_CAP;

/** How long a frame may take, in milliseconds: what the game asks for, unless no setting can deliver that. */
export class Budget {
  aim: Aim;
  /** The interval that the lowest settings got no faster than: a display's cap, or a load that they cannot lift. */
  floor?: { interval: number; work: number; isCap: boolean; isCpuBound: boolean };
  /** The display's refresh period, or a multiple of it. */
  period = REFRESH_PERIODS[0]!;

  constructor(aim: Aim) {
    this.aim = aim;
  }

  get wanted(): number {
    return 1000 / Math.min(this.aim.targetFps, this.aim.maxFps || Infinity);
  }

  /** Whether even the lowest settings are too much work for the target. */
  get isOutOfReach(): boolean {
    return !!this.floor && !this.floor.isCap;
  }

  /** Whether it is the GPU that puts the target out of reach. Then nearly anything that is given back costs time. */
  get isStruggling(): boolean {
    return this.isOutOfReach && !this.floor!.isCpuBound;
  }

  /** The mean interval to keep to. */
  get interval(): number {
    return this.floor?.interval ?? this.wanted;
  }

  /** The most work that keeps to it: at 144 Hz, 60 fps leaves two refreshes, 13.9 ms. */
  get work(): number {
    if (this.floor) return this.floor.work;
    return Math.floor(this.wanted / this.period + 0.03) * this.period || this.wanted;
  }

  /** The interval past which a single frame is late. */
  get deadline(): number {
    if (this.floor) return this.floor.interval * (this.floor.isCap ? 1.25 : 2);
    // Under `t.MaxFPS`, frames fall on the refreshes either side of their time.
    const longest = this.aim.maxFps ? Math.ceil(this.wanted / this.period - 0.03) * this.period : this.work;
    return Math.max(longest + this.period / 2, this.wanted * 1.1);
  }

  /** Whether frames at this interval were waiting for a limit, so that it says nothing of their work. */
  isHeldAt(interval: number): boolean {
    const cap = this.floor?.isCap ? this.floor.interval : 0;
    return interval < 1.25 * Math.max(this.period, cap, 1000 / (this.aim.maxFps || Infinity));
  }

  findPeriod({ cadence }: Reading): void {
    if (cadence === undefined || cadence > 60) return;
    const divides = (period: number): boolean => Math.abs(cadence - Math.round(cadence / period) * period) < 0.3;
    if (!divides(this.period)) this.period = REFRESH_PERIODS.find(divides) ?? REFRESH_PERIODS[0]!;
  }

  /** Takes a reading that lower settings cannot better as the best there is. */
  settleFor(reading: Reading): void {
    const isCap = mayBeCap(reading) && workOf(reading) < 0.9 * reading.interval;
    const isCpuBound = reading.cpu > 0.75 * reading.interval;
    const interval = isCap ? reading.cadence! : reading.interval * 1.08;
    this.floor = { interval, work: isCap ? interval : interval * (1.05 + 2 * reading.spread), isCap, isCpuBound };
  }

  /** Whether frames come faster than was thought possible. */
  beatsFloor({ interval }: Reading): boolean {
    return !!this.floor && interval < Math.max(this.wanted * 1.02, this.floor.interval * 0.7);
  }
}
