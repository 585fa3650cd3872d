// When to move. It reads no clock and draws no random number, so a trace of frames replays.
//
//   holding ── late ──▶ lowering ── on time ──▶ holding ── calm, with room ──▶ trying ── on time ──▶ holding
//                        │    ▲                                                  └────── late: back ─▶ holding
//                        └────┘ late: a further step. With none left, what bought nothing is taken back,
//                               and the rate that the frames keep becomes the limit.
import { Gauge, TOLERANCE, type Reading, type Sample } from './gauge.ts';
import {
  AIM,
  ANCHOR,
  DECENT_SCALE,
  isCpuBound,
  isSame,
  LEVEL_COST,
  levelsUp,
  nearest,
  snap,
  stepDown,
  toward,
  type Position,
  type Reach,
} from './moves.ts';
import { REASONS } from './reasons.ts';

/** What is worth keeping for the next visit. */
export interface Outcome extends Position {
  /** The CPU's milliseconds there, by which a lighter day is known. */
  cpu: number;
  /** The interval of the display's cap, if one was in force. */
  cap?: number;
}

type State =
  | { name: 'holding' }
  /** `from` is where frames last got faster, to `interval`. `retreat` is where to go if a test for a cap finds a load. */
  | { name: 'lowering'; from: Position; interval: number; until: number; retreat?: Position }
  | { name: 'trying'; from: Position; until: number };

/** How many frames behind counts as late. Leaving the config takes more, since it must never be for a hiccup. */
const MAX_DEBT = { usual: 3.5, atConfig: 10 };
/** The frames to pass over after a move. Shaders may go on compiling for a dozen. */
const SETTLING = { scale: 3, levels: 15 };
/** The least cut in work that is worth a change, and the most that is expected of a blind climb in resolution. */
const STRIDE = { down: 1.25, up: 1.25 };
/** Seconds of calm before a climb in resolution: to a scale that is untried, and to one that was late. */
const SCALE_WAIT = { untried: 5, late: 30 };
/** Seconds of calm before the first climb in levels. */
const LEVELS_WAIT = 15;
/** Each failed climb in resolution, each move of levels and each look at a limit makes the next wait this much longer. */
const BACK_OFF = 4;
/** Seconds for which late frames are blamed on a climb. */
const PROBATION = 20;
/** Seconds of frames whose heaviest work a climb must have room for. It outlasts a look at a menu. */
const HORIZON = 45;
/** Seconds before a limit is first checked. Vsync hides that a cap has lifted, if the game is slow without it too. */
const LIMIT_WAIT = 120;
/** The intervals of the slowest display (50 Hz) and of the lowest cap (24 Hz), with a little to spare. */
const SLOWEST = { display: 20.5, cap: 43 };
/** If a quarter of the pixels come no faster, pixels are not the limit. */
const TEST_SCALE = 0.5;

const isNear = (a: number, b = NaN): boolean => Math.abs(a - b) < 0.1 * b;

export class Policy {
  reason: string = REASONS.unmoved;
  /** The last position that held for a while. */
  outcome?: Outcome;

  #reach: Reach = { levels: [0], scale: [1] };
  #fps = 60;
  /** It is kept while it is out of reach, as during a state whose variant allows less. */
  #wanted = ANCHOR;
  #state: State = { name: 'holding' };
  readonly #gauge = new Gauge();
  /** Seconds of frames judged; and when they were last late or disturbed, and when the levels last moved. */
  #now = 0;
  #calmSince = 0;
  #levelsSince = 0;
  /** The work within the horizon at these levels. The GPU's is for a scale of 1. */
  #history: { time: number; cpu: number; gpu?: number; interval: number }[] = [];

  /** The narrowest scale that was late at these levels. */
  #tooWide = Infinity;
  #scaleWait = SCALE_WAIT.late;
  #levelsWait = LEVELS_WAIT;
  #foothold = 0;
  /** The most CPU time in a frame that kept to the target at these levels, in this state of the game. */
  #heldCpu = 0;
  #lastVisit?: Outcome;

  /** The rate that no setting improves on. It stands in for the target until frames come faster. */
  #limit?: { interval: number; isCap: boolean; until: number };
  #limitWait = LIMIT_WAIT;
  /** An interval that levels are known to do nothing for. */
  #futile?: number;

  get position(): Position {
    return snap(this.#reach, this.#wanted);
  }

  get targetFps(): number {
    return this.#limit?.isCap ? Math.round(1000 / this.#limit.interval) : this.#fps;
  }

  /** The interval that it was asked to keep. */
  get #target(): number {
    return 1000 / this.#fps;
  }

  /** The interval that it holds frames to. A load, unlike a display, wavers. */
  get #budget(): number {
    return this.#limit ? this.#limit.interval * (this.#limit.isCap ? 1 : STRIDE.down) : this.#target;
  }

  /** Starts from where the last visit settled or, without one, from the config. */
  resume(lastVisit?: Outcome, reason: string = lastVisit ? REASONS.remembered : REASONS.unmoved): void {
    this.#lastVisit = lastVisit;
    this.#futile = lastVisit?.cap;
    this.#levelsWait = LEVELS_WAIT * (lastVisit ? BACK_OFF : 1);
    this.#wanted = lastVisit ?? ANCHOR;
    this.#state = { name: 'holding' };
    this.reason = reason;
  }

  /** Takes new terms, after something that bears on the load has changed. */
  update(reach: Reach, fps: number): void {
    if (fps !== this.#fps) [this.#limit, this.#tooWide] = [undefined, Infinity];
    this.#reach = reach;
    this.#fps = fps;
    this.#heldCpu = 0;
    if (this.#state.name !== 'lowering') this.#state = { name: 'holding' };
    this.#gauge.restart(SETTLING.levels);
  }

  /** The picture has been interrupted, which hides a change: levels that have waited half their time climb now. */
  cut(): void {
    if (this.#state.name !== 'lowering') this.#climbLevels(this.#levelsWait / 2);
    this.#gauge.restart(SETTLING.scale);
  }

  /** Returns whether the frame completed a reading, after which anything may have changed. */
  next(frame: Sample): boolean {
    const isAtConfig = this.#wanted.levels === 0 && this.#wanted.scale === 1 && this.#state.name !== 'lowering';
    const reading = this.#gauge.next(frame, this.#budget, isAtConfig ? MAX_DEBT.atConfig : MAX_DEBT.usual);
    if (!reading) return false;
    const { cpu, gpu, interval, seconds, isLate } = reading;
    if (!isLate) this.#now += seconds;
    this.#history = this.#history.filter(({ time }) => time > this.#now - HORIZON);
    this.#history.push({ time: this.#now, cpu, interval, gpu: gpu && gpu / this.position.scale ** 2 });
    if (isLate) this.#onLate(reading);
    else this.#onTime(reading);
    return true;
  }

  #onLate(reading: Reading): void {
    const [state, here] = [this.#state, this.position];
    this.#calmSince = this.#now;
    if (this.#isIdle(reading)) return this.#acceptLimit(reading, here);
    if (state.name === 'trying' && !isCpuBound(reading, this.#budget)) {
      this.#scaleWait *= here.scale >= this.#tooWide ? BACK_OFF : 1;
      this.#tooWide = here.scale;
      this.#state = { name: 'holding' };
      return this.#move(state.from, REASONS.tookBack(reading, this.#budget));
    }

    const isStuck = state.name === 'lowering' && reading.interval > 0.9 * state.interval;
    const from = isStuck ? state.from : here;
    // Slight lateness takes long to show, and so to show that it is gone.
    const until = this.#now + Math.max(1, 3 * reading.seconds);
    const step = this.#stepDown(reading, state.name !== 'lowering');
    const isTest = this.#mayBeCap(reading, isStuck);
    const to = isTest ? this.#testForCap(reading, from) : step;
    if (isSame(to, here)) return this.#acceptLimit(reading, from);

    const atLowest = { levels: to.levels, scale: nearest(this.#reach.scale, Math.min(from.scale, DECENT_SCALE)) };
    const retreat = !isTest ? undefined : to.levels < Math.min(0, here.levels) ? atLowest : step;
    this.#state = { name: 'lowering', from, interval: reading.interval, until, retreat };
    this.#tooWide = here.scale;
    this.#scaleWait = SCALE_WAIT.late;
    this.#move(to, (isTest ? REASONS.testing : REASONS.lowered)(reading, this.#budget));
  }

  /** Next to no work is being done, so something else sets the pace, and no test is needed. */
  #isIdle({ cpu, gpu, interval, isRegular }: Reading): boolean {
    const isLight = Math.max(cpu, gpu ?? 0) < 0.1 * this.#target;
    return isLight && (gpu !== undefined || (isRegular && interval < SLOWEST.display));
  }

  #stepDown(reading: Reading, isFirst: boolean): Position {
    const { cpu, gpu = 0, interval } = reading;
    const budget = this.#budget;
    const aim = AIM * budget;
    const isCpu = isCpuBound(reading, budget);
    // Under vsync a frame that is a little late takes two refreshes, and a game that held until now is most likely that.
    const guess = isFirst && this.#heldCpu && interval < 2.1 * budget ? 1 : Math.max(1, (AIM * interval) / budget) / AIM;
    const forGpu = gpu > aim || isCpu ? gpu / aim : guess;
    const cut = { cpu: isCpu ? cpu / aim : 1, gpu: forGpu > 1 || !isCpu ? Math.max(STRIDE.down, forGpu) : 1 };
    return stepDown(this.#reach, this.position, cut, this.#foothold);
  }

  /** A slow display and a phone's low-power mode look just like a GPU that is behind, until the work is cut. */
  #mayBeCap(reading: Reading, isStuck: boolean): boolean {
    const { interval, isRegular, gpu = 0 } = reading;
    if (isCpuBound(reading, this.#budget) || gpu > AIM * this.#budget) return false;
    if (isNear(interval, this.#futile)) return true;
    return isRegular && interval < SLOWEST.cap && (isStuck || (interval < SLOWEST.display && !this.#heldCpu));
  }

  /** First far fewer pixels. Then the lowest levels, unless something has already cleared them. */
  #testForCap({ interval, cpu }: Reading, from: Position): Position {
    const { levels, scale } = this.position;
    // Resolution does not go below the config while levels are above it.
    const narrow = Math.min(scale, nearest(this.#reach.scale, levels > 0 ? 1 : TEST_SCALE));
    const heldThisScene = this.#heldCpu > 0.6 * cpu && narrow <= DECENT_SCALE * from.scale;
    if (heldThisScene || interval < SLOWEST.display || isNear(interval, this.#futile)) return { levels, scale: narrow };
    if (levels > 0) return snap(this.#reach, { levels: 0, scale: TEST_SCALE });
    return { levels: narrow < scale ? levels : this.#reach.levels[0]!, scale: narrow };
  }

  #acceptLimit(reading: Reading, from: Position): void {
    const { interval, isRegular } = reading;
    const isCpu = isCpuBound(reading, interval / 2);
    const isCap = isRegular && interval < SLOWEST.cap && !isCpu;
    if (!isCpu && interval > SLOWEST.display) this.#futile = interval;
    this.#limit = { interval, isCap, until: this.#now + this.#limitWait };
    this.#state = { name: 'holding' };
    this.#tooWide = Infinity;
    this.#move(snap(this.#reach, from), isCap ? REASONS.capped(reading) : REASONS.beyondHelp(reading, this.#target));
  }

  #onTime(reading: Reading): void {
    const state = this.#state;
    const isOnTime = reading.interval < this.#budget * (1 + TOLERANCE);
    if (state.name === 'lowering' && state.retreat && isOnTime) {
      this.#state = { ...state, retreat: undefined };
      const tooWide = state.retreat.levels === this.position.levels ? this.#tooWide : Infinity;
      this.#move(snap(this.#reach, state.retreat), REASONS.noCap);
      this.#tooWide = tooWide;
      return;
    }
    if (state.name !== 'holding' && this.#now > state.until) this.#state = { name: 'holding' };
    if (this.#state.name === 'lowering' || !isOnTime) return;
    if (reading.interval < this.#target * (1 + TOLERANCE)) this.#heldCpu = Math.max(this.#heldCpu, reading.cpu, 0.1);
    if (this.#limit) this.#checkLimit(reading);

    // A menu or a pause says nothing of play.
    const isLull = reading.cpu < this.#heaviest('cpu') / 2 - 0.5;
    if (isLull || this.#now - this.#calmSince < SCALE_WAIT.untried) return;
    this.outcome = { ...this.position, cpu: this.#heaviest('cpu'), cap: this.#limit && this.#futile };
    if (!this.#climbLevels(this.#levelsWait)) this.#climbScale(reading);
  }

  #checkLimit(reading: Reading): void {
    const { interval, until } = this.#limit!;
    const slowest = Math.max(...this.#history.slice(-4).map((past) => past.interval));
    if (slowest < Math.max(this.#target * (1 + TOLERANCE), interval / LEVEL_COST)) {
      this.#limit = undefined;
      this.reason = REASONS.lifted;
    } else if (this.#now > until && interval > SLOWEST.display && !isCpuBound(reading, this.#target)) {
      this.#limit = undefined;
      this.#limitWait *= BACK_OFF;
      if (this.position.levels > 0) this.#futile = undefined;
    }
  }

  /** Under a cap the player wants to save power, and a climb would hide that it has lifted. */
  get #mayClimb(): boolean {
    return !this.#limit || this.#limit.interval < SLOWEST.display;
  }

  #heaviest(key: 'cpu' | 'gpu'): number {
    return Math.max(0, ...this.#history.map((past) => past[key] ?? 0));
  }

  /** How many times its heaviest work the GPU has room for, if it is timed. */
  get #gpuRoom(): number | undefined {
    const gpu = this.#heaviest('gpu') * this.position.scale ** 2;
    return gpu ? (AIM * 1000 / this.targetFps) / gpu : undefined;
  }

  #climbScale(reading: Reading): void {
    const { levels, scale } = this.position;
    const hasWaited = this.#now - this.#calmSince > this.#scaleWait;
    const rungs = this.#reach.scale.filter((rung) => (levels >= 0 || rung <= 1) && (hasWaited || rung < this.#tooWide));
    const room = this.#gpuRoom;
    // Without times it bisects toward what was late, and takes a longer stride where nothing was.
    const halfway = Math.sqrt(scale * this.#tooWide);
    const blind = hasWaited ? Math.max(halfway, 1.1 * scale) : halfway;
    const wanted = room ? scale * Math.sqrt(room) : Math.min(blind, scale * STRIDE.up);
    const isWorthIt = wanted > 1.07 * scale || wanted >= rungs.at(-1)!;
    const to = toward(rungs, scale, scale < 1 ? Math.min(1, wanted) : wanted);
    if (!this.#mayClimb || !isWorthIt || to <= scale) return;
    if (scale >= this.#tooWide) this.#tooWide = Infinity;
    this.#state = { name: 'trying', from: { levels, scale }, until: this.#now + PROBATION };
    this.#move({ levels, scale: to }, REASONS.raised(reading, this.#budget));
  }

  #climbLevels(wait: number): boolean {
    const here = this.position;
    const cpu = this.#heaviest('cpu');
    const past = this.#lastVisit;
    // One bad visit must not hold a player down.
    const isBetterDay = past && here.levels < 0 && (cpu < past.cpu / LEVEL_COST || here.scale > past.scale * STRIDE.up);
    if (this.#now - this.#levelsSince < (isBetterDay ? LEVELS_WAIT : wait) || !this.#mayClimb) return false;
    if (here.scale < 1 || this.#now - this.#calmSince < SCALE_WAIT.untried) return false;

    // Without times, resolution is the evidence: the GPU is full if it has been late, and may have room if not.
    const isWidest = here.scale === (here.levels < 0 ? 1 : this.#reach.scale.at(-1));
    const blind = isWidest ? LEVEL_COST ** (isBetterDay ? -here.levels : Math.max(1, -here.levels / 2)) : 1;
    const room = { cpu: (AIM * 1000 / this.targetFps) / cpu, gpu: this.#gpuRoom ?? blind * (1 + TOLERANCE) };
    const to = levelsUp(this.#reach, here, room);
    if (isSame(to, here)) return false;
    this.#foothold = here.levels;
    this.#state = { name: 'holding' };
    this.#move(to, REASONS.raised(this.#history.at(-1)!, this.#budget));
    return true;
  }

  #move(to: Position, reason: string): void {
    const from = this.position;
    this.#wanted = to;
    this.reason = reason;
    this.#calmSince = this.#now;
    this.#gauge.restart(to.levels === from.levels ? SETTLING.scale : SETTLING.levels);
    if (to.levels === from.levels) return;
    this.#levelsSince = this.#now;
    this.#levelsWait *= BACK_OFF;
    this.#lastVisit = undefined;
    this.#tooWide = Infinity;
    this.#history = [];
    if (to.levels > from.levels) this.#heldCpu = 0;
  }
}
