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
  scaleFor,
  snap,
  stepDown,
  toward,
  type Position,
  type Reach,
  type Work,
} from './moves.ts';
import { REASONS } from './reasons.ts';
import { Workload } from './workload.ts';

/** What is worth keeping for the next visit. */
export interface Outcome extends Position {
  /** The CPU's milliseconds there, by which a lighter day is known. */
  cpu: number;
  /** The interval of the display's cap, if one was in force. */
  cap?: number;
}

type State =
  | { name: 'holding' }
  /** `from` is where the last step that helped led. `retreat` is where to go if a test for a cap finds a load. */
  | { name: 'lowering'; from: Position; before: Reading; until: number; retreat?: Position }
  | { name: 'trying'; from: Position; until: number };

/** The frames to pass over after a move. Shaders may go on compiling for a dozen. */
const SETTLING = { scale: 3, levels: 15 };
/** The least cut in work that is worth a change, and the most that is expected of a blind climb in resolution. */
const STRIDE = { down: 1.25, up: 1.3 };
/** Seconds of calm before a climb in resolution: to a scale that is untried, and to one that was late. */
const SCALE_WAIT = { untried: 7, late: 30 };
/** Seconds of calm before the first climb in levels. */
const LEVELS_WAIT = 15;
/** Each failed climb in resolution, each move of levels and each look at a limit makes the next wait this much longer. */
const BACK_OFF = 4;
/** Seconds for which late frames are blamed on a climb. */
const PROBATION = 20;
/** Seconds before a limit is first checked. Vsync hides that a cap has lifted, if the game is slow without it too. */
const LIMIT_WAIT = 120;
/** The intervals of the slowest display (50 Hz) and of the lowest cap (24 Hz), with a little to spare. */
const SLOWEST = { display: 20.5, cap: 43 };
/** If a sixth of the pixels come no faster, pixels are not the limit. */
const TEST_SCALE = 0.4;

const workIn = ({ cpu, gpu = 0 }: Reading): number => Math.max(cpu, gpu);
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
  readonly #workload = new Workload();

  /** The narrowest scale that was late at these levels. */
  #tooWide = Infinity;
  #scaleWait = SCALE_WAIT.late;
  #levelsWait = LEVELS_WAIT;
  #foothold = 0;
  /** The most CPU time in a frame that kept to the target at these levels, in this state of the game. */
  #heldCpu = 0;
  /** Frames have kept to the target at some time, so the display can. */
  #hasHeld = false;
  /** The lowest levels that the GPU was late at. */
  #tooHigh = Infinity;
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
    if (fps !== this.#fps) [this.#limit, this.#tooWide, this.#tooHigh, this.#hasHeld] = [undefined, Infinity, Infinity, false];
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
    // Leaving the config takes more evidence, since it must never be for a hiccup.
    const isAtConfig = this.#wanted.levels === 0 && this.#wanted.scale === 1 && this.#state.name !== 'lowering';
    const reading = this.#gauge.next(frame, this.#budget, !isAtConfig);
    if (!reading) return false;
    if (!reading.isLate) this.#now += reading.seconds;
    this.#workload.add(this.#now, this.position, reading);
    if (reading.isLate) this.#onLate(reading);
    else this.#onTime(reading);
    return true;
  }

  #onLate(reading: Reading): void {
    const [state, here] = [this.#state, this.position];
    this.#calmSince = this.#now;
    if (state.name === 'trying' && !isCpuBound(reading, this.#budget)) {
      this.#scaleWait *= here.scale >= this.#tooWide ? BACK_OFF : 1;
      this.#tooWide = here.scale;
      this.#state = { name: 'holding' };
      return this.#move(state.from, REASONS.tookBack(reading, this.#budget));
    }

    const isStuck = state.name === 'lowering' && !this.#hasHelped(state.before, reading);
    const from = isStuck ? state.from : here;
    if (this.#isIdle(reading)) return this.#acceptLimit(reading, from);
    // Slight lateness takes long to show, and so to show that it is gone.
    const until = this.#now + Math.max(1, 3 * reading.seconds);
    const step = this.#stepDown(reading, state.name !== 'lowering');
    const isTest = this.#mayBeCap(reading, isStuck);
    const to = isTest ? this.#testForCap(reading, from) : step;
    if (isSame(to, here)) return this.#acceptLimit(reading, from);

    const atLowest = { levels: to.levels, scale: nearest(this.#reach.scale, Math.min(from.scale, DECENT_SCALE)) };
    const retreat = !isTest ? undefined : to.levels < Math.min(0, here.levels) ? atLowest : step;
    this.#state = { name: 'lowering', from, before: reading, until, retreat };
    if (to.levels < here.levels && !isCpuBound(reading, this.#budget)) this.#tooHigh = here.levels;
    this.#tooWide = here.scale;
    this.#scaleWait = SCALE_WAIT.late;
    this.#move(to, (isTest ? REASONS.testing : REASONS.lowered)(reading, this.#budget));
  }

  /** Vsync can hide a saving, so one in work that was too much counts too. */
  #hasHelped(before: Reading, after: Reading): boolean {
    const wasTooMuch = workIn(before) > AIM * this.#budget;
    return after.interval < 0.9 * before.interval || (wasTooMuch && workIn(after) < 0.9 * workIn(before));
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
    return stepDown(this.#reach, this.position, cut, this.#workload.levelCost, this.#foothold);
  }

  /** A slow display and a phone's low-power mode look just like a GPU that is behind, until the work is cut. */
  #mayBeCap(reading: Reading, isStuck: boolean): boolean {
    const { interval, isRegular, gpu = 0 } = reading;
    if (isCpuBound(reading, this.#budget) || gpu > AIM * this.#budget) return false;
    if (interval < SLOWEST.display) return isRegular && !this.#hasHeld;
    return isNear(interval, this.#futile) || (isRegular && isStuck && interval < SLOWEST.cap);
  }

  /** First far fewer pixels. Then the lowest levels, unless something has already cleared them. */
  #testForCap({ interval, cpu, gpu }: Reading, from: Position): Position {
    const { levels, scale } = this.position;
    // Resolution does not go below the config while levels are above it.
    const narrow = Math.min(scale, nearest(this.#reach.scale, levels > 0 ? 1 : TEST_SCALE));
    const heldThisScene = this.#heldCpu > 0.6 * cpu && narrow <= DECENT_SCALE * from.scale;
    const isSlowDisplay = interval < SLOWEST.display && from.scale >= 1;
    if (gpu || heldThisScene || isSlowDisplay || isNear(interval, this.#futile)) return { levels, scale: narrow };
    if (levels > 0) return snap(this.#reach, { levels: 0, scale: TEST_SCALE });
    return { levels: narrow < scale ? levels : this.#reach.levels[0]!, scale: narrow };
  }

  #acceptLimit(reading: Reading, from: Position): void {
    const { interval, isRegular } = reading;
    const isCpu = isCpuBound(reading, interval / 2);
    const isCap = isRegular && interval < SLOWEST.cap && !isCpu;
    if (!isCpu && (isCap || interval > SLOWEST.display)) this.#futile = interval;
    this.#limit = { interval, isCap, until: this.#now + this.#limitWait };
    this.#state = { name: 'holding' };
    this.#tooWide = this.#tooHigh = Infinity;
    this.#move(snap(this.#reach, from), isCap ? REASONS.capped(reading) : REASONS.beyondHelp(reading, this.#target));
  }

  #onTime(reading: Reading): void {
    const state = this.#state;
    const isOnTime = reading.interval < this.#budget * (1 + TOLERANCE);
    if (reading.interval < this.#target * (1 + TOLERANCE)) this.#hasHeld = true;
    if (state.name === 'lowering' && state.retreat && isOnTime) {
      this.#state = { ...state, retreat: undefined };
      const tooWide = state.retreat.levels === this.position.levels ? this.#tooWide : Infinity;
      this.#move(snap(this.#reach, state.retreat), REASONS.noCap);
      this.#tooWide = tooWide;
      return;
    }
    if (state.name !== 'holding' && this.#now > state.until) this.#state = { name: 'holding' };
    if (this.#state.name === 'lowering' || !isOnTime) return;
    if (this.#limit) this.#checkLimit(reading);
    else this.#heldCpu = Math.max(this.#heldCpu, reading.cpu);

    // A menu or a pause says nothing of play.
    const { cpu } = this.#workload.heaviest(1);
    const isLull = reading.cpu < cpu / 2 - 0.5;
    if (isLull || this.#now - this.#calmSince < SCALE_WAIT.untried) return;
    this.outcome = { ...this.position, cpu, cap: this.#limit && this.#futile };
    if (!this.#climbLevels(this.#levelsWait)) this.#climbScale(reading);
  }

  #checkLimit(reading: Reading): void {
    const { interval, until } = this.#limit!;
    if (this.#workload.slowest < Math.max(this.#target * (1 + TOLERANCE), interval / LEVEL_COST)) {
      this.#limit = undefined;
      this.reason = REASONS.lifted;
    } else if (this.#now > until && interval > SLOWEST.display && !isCpuBound(reading, this.#target)) {
      this.#limit = undefined;
      // The first look is by resolution alone, if that can tell anything.
      if (this.position.levels > 0 || this.#limitWait > LIMIT_WAIT || this.#lastVisit) this.#futile = undefined;
      this.#limitWait *= BACK_OFF;
    }
  }

  /** Under a cap the player wants to save power, and a climb would hide that it has lifted. */
  get #mayClimb(): boolean {
    return !this.#limit || this.#limit.interval < SLOWEST.display;
  }

  /** How many times their heaviest work the processors have room for. It is endless for a GPU that is not timed. */
  get #room(): Work {
    const { cpu, gpu } = this.#workload.heaviest(this.position.scale);
    const aim = (AIM * 1000) / this.targetFps;
    return { cpu: aim / cpu, gpu: aim / gpu };
  }

  #climbScale({ interval }: Reading): void {
    const { levels, scale } = this.position;
    const hasWaited = this.#now - this.#calmSince > this.#scaleWait;
    const rungs = this.#reach.scale.filter((rung) => (levels >= 0 || rung <= 1) && (hasWaited || rung < this.#tooWide));
    // Without times it bisects toward what was late, and takes a longer stride where nothing was.
    const halfway = Math.sqrt(this.#tooWide / scale);
    const blind = Math.min(STRIDE.up, hasWaited ? Math.max(halfway, 1.1) : halfway);
    const { gpu } = this.#room;
    const wanted = scale * (gpu < Infinity ? Math.min(scaleFor(gpu), gpu ** 0.55) : blind);
    // No display runs just faster than the target, so such frames are paced by their work.
    const isFull = interval > 0.85 * this.#budget && interval < 0.97 * this.#budget;
    const isWorthIt = wanted > 1.05 * scale || wanted >= rungs.at(-1)!;
    const to = toward(rungs, scale, scale < 1 ? Math.min(1, wanted) : wanted);
    if (!this.#mayClimb || isFull || !isWorthIt || to <= scale) return;
    // What was late has held, so the load has eased.
    if (scale >= this.#tooWide) this.#tooWide = this.#tooHigh = Infinity;
    this.#state = { name: 'trying', from: { levels, scale }, until: this.#now + PROBATION };
    this.#move({ levels, scale: to }, REASONS.widened(this.#now - this.#calmSince));
  }

  #climbLevels(usualWait: number): boolean {
    const [here, past, { levelCost }] = [this.position, this.#lastVisit, this.#workload];
    const { cpu } = this.#workload.heaviest(here.scale);
    // One bad visit must not hold a player down.
    const isBetterDay = past && here.levels < 0 && (cpu < past.cpu / LEVEL_COST || here.scale > past.scale * 1.2);
    const wait = isBetterDay ? LEVELS_WAIT : usualWait;
    const calm = this.#now - this.#calmSince;
    if (this.#now - this.#levelsSince < wait || calm < wait / BACK_OFF || here.scale < 1 || !this.#mayClimb) return false;

    // Without times, resolution is the evidence: the GPU may have room only if it holds the widest scale.
    const isWidest = here.scale === (here.levels < 0 ? 1 : this.#reach.scale.at(-1));
    const guess = this.#tooHigh < Infinity ? (this.#tooHigh - here.levels) / 2 : Math.max(1, -here.levels);
    const room = this.#room;
    if (room.gpu === Infinity) room.gpu = levelCost.gpu ** (isWidest ? guess : 0) * (1 + TOLERANCE);
    const to = levelsUp(this.#reach, here, room, levelCost);
    if (isSame(to, here)) return false;
    this.#foothold = here.levels;
    this.#state = { name: 'holding' };
    this.#move(to, REASONS.raised(calm, cpu));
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
    if (to.levels > from.levels) this.#heldCpu = 0;
  }
}
