// The state machine. It reads no clock and draws no random number, so a trace of frames replays.
//
//               late                          calm, with room
//   lowering ◀──────── holding ──────────────────────────────▶ trying a wider scale
//    │  ▲ │   ────────▶   │  ▲ ◀──────────────────────────────
//    └──┘ │    on time    └──┘         on time, or late: back
//    late:│               long calm: levels climb
//    lower└─ nothing left: take back what bought nothing, and accept the rate that the frames keep
//
// `Gauge` says whether frames are late, `Budget` what they are held to, `Climber` whether a climb has been earned,
// and `moves.ts` how far to go.
import { Budget } from './budget.ts';
import { Climber, type Outcome } from './climber.ts';
import { Gauge, type Reading, type Sample } from './gauge.ts';
import {
  ANCHOR,
  DECENT_SCALE,
  isCpuBound,
  isSame,
  nearest,
  snap,
  stepDown,
  type Position,
  type Reach,
} from './moves.ts';
import { REASONS } from './reasons.ts';

type State =
  | { name: 'holding' }
  /** `from` is where the last step that helped led. `retreat` is where to go if a test for a cap finds a load. */
  | { name: 'lowering'; from: Position; before: Reading; until: number; retreat?: Position }
  | { name: 'trying'; from: Position; until: number };

const HOLDING: State = { name: 'holding' };
/** The frames to pass over after a move. Shaders may go on compiling for a dozen. */
const SETTLING = { scale: 3, levels: 15 };
/** Seconds for which late frames are blamed on a climb. */
const PROBATION = 20;
/** If a sixth of the pixels come no faster, pixels are not the limit. */
const TEST_SCALE = 0.4;

export class Policy {
  reason = REASONS.unmoved;
  /** The last position that held for a while. */
  outcome?: Outcome;

  readonly budget = new Budget();
  readonly #gauge = new Gauge();
  readonly #climber = new Climber();
  #reach: Reach = { levels: [0], scale: [1] };
  /** It is kept while it is out of reach, as during a state whose variant allows less. */
  #wanted = ANCHOR;
  #state = HOLDING;
  /** Seconds of frames that were not late. */
  #now = 0;
  #position = ANCHOR;
  #wasBeyondHelp = false;

  get position(): Position {
    return this.#position;
  }

  /** Starts from where the last visit settled or, without one, from the config. */
  resume(lastVisit?: Outcome, reason = lastVisit ? REASONS.remembered : REASONS.unmoved): void {
    this.budget.resume(lastVisit?.cap);
    this.#climber.resume(lastVisit);
    this.#wanted = lastVisit ?? ANCHOR;
    this.#position = snap(this.#reach, this.#wanted);
    this.#state = HOLDING;
    this.reason = reason;
  }

  /** Takes new terms, after something that bears on the load has changed. */
  update(reach: Reach, targetFps: number, maxFps: number): void {
    const fps = Math.min(targetFps, maxFps);
    this.#gauge.isPaced = fps === maxFps;
    if (fps !== this.budget.fps) this.#climber.forgetFailures();
    this.budget.update(fps);
    this.#reach = reach;
    this.#position = snap(reach, this.#wanted);
    if (this.#state.name === 'trying') this.#state = HOLDING;
    this.#gauge.restart(SETTLING.levels);
  }

  /** The picture has been interrupted, which hides a change, so levels need not wait their whole time. */
  cut(): void {
    if (this.#state.name !== 'lowering') this.#raiseLevels(true);
    this.#gauge.restart(SETTLING.scale);
  }

  /** Returns whether the frame completed a reading, after which anything may have changed. */
  next(frame: Sample): boolean {
    // Leaving the config takes more evidence, since it must never be for a hiccup.
    const isStrict = !isSame(this.position, ANCHOR) || this.#state.name === 'lowering';
    const reading = this.#gauge.next(frame, this.budget.interval, isStrict);
    if (!reading) return false;
    if (!reading.isLate) this.#now += reading.seconds;
    this.#climber.observe(this.#now, this.position, reading);
    if (reading.isLate) this.#onLate(reading);
    else this.#onTime(reading);
    return true;
  }

  #onLate(reading: Reading): void {
    const [state, here, { budget }, climber] = [this.#state, this.position, this, this.#climber];
    if (state.name === 'trying' && !isCpuBound(reading, budget.interval)) {
      climber.noteFailedTrial(here);
      return this.#move(state.from, HOLDING, REASONS.tookBack(reading, budget.interval));
    }

    const isStuck = state.name === 'lowering' && !budget.hasHelped(state.before, reading, !!state.retreat);
    const progress = state.name !== 'lowering' ? 'first' : isStuck ? 'stuck' : 'helped';
    const from = isStuck ? state.from : here;
    if (budget.isIdle(reading, progress)) return this.#giveUp(reading, from);

    const cut = budget.cutFor(reading, progress);
    const isClimbToBlame = climber.hasJustRaisedLevels(PROBATION);
    const foothold = isClimbToBlame ? climber.foothold : { ...climber.foothold, scale: here.scale };
    const step = stepDown(this.#reach, here, cut, climber.levelCost, foothold);
    const isTest = !isClimbToBlame && budget.mayBeCap(reading, progress);
    const { to, retreat } = isTest ? this.#testForCap(reading, from, step) : { to: step, retreat: undefined };
    if (isSame(to, here)) return this.#giveUp(reading, from);

    climber.noteDescent(here, to, cut, isClimbToBlame);
    // Slight lateness takes long to show, and as long to show that it is gone.
    const until = this.#now + Math.max(1, 3 * reading.seconds);
    const reason = (isTest ? REASONS.testing : REASONS.lowered)(reading, budget.interval);
    this.#move(to, { name: 'lowering', from, before: reading, until, retreat }, reason);
  }

  /** A cap is told from a load by cutting the work hard: the pixels first and then, unless they are cleared, the levels. */
  #testForCap(reading: Reading, from: Position, step: Position): { to: Position; retreat: Position } {
    const [reach, { levels, scale }] = [this.#reach, this.position];
    const narrowest = Math.min(scale, nearest(reach.scale, TEST_SCALE));
    // Resolution does not go below the config while levels are above it.
    const narrow = { levels, scale: levels > 0 ? 1 : narrowest };
    if (this.budget.clearsLevels(reading, from, narrow)) return { to: narrow, retreat: step };
    if (levels > 0 || narrowest < scale)
      return { to: { levels: Math.min(0, levels), scale: narrowest }, retreat: step };
    const lowest = reach.levels[0]!;
    return { to: { levels: lowest, scale }, retreat: snap(reach, { levels: lowest, scale: DECENT_SCALE }) };
  }

  #giveUp(reading: Reading, from: Position): void {
    const isCap = this.budget.accept(this.#now, reading);
    // Under a load that wavers, what seemed to buy nothing is soon needed again, so it is given back only once.
    const to = isCap || !this.#wasBeyondHelp ? from : this.position;
    this.#wasBeyondHelp ||= !isCap;
    this.#climber.forgetFailures();
    this.#move(to, HOLDING, isCap ? REASONS.capped : REASONS.beyondHelp(reading, 1000 / this.budget.fps));
  }

  #onTime(reading: Reading): void {
    const [state, { budget }, climber] = [this.#state, this, this.#climber];
    if (!budget.isKeptBy(this.#now, reading)) return;
    if (state.name === 'lowering' && state.retreat) {
      return this.#move(state.retreat, { ...state, retreat: undefined }, REASONS.noCap);
    }
    if (state.name !== 'holding' && this.#now > state.until) this.#state = HOLDING;
    if (this.#state.name === 'lowering') return;

    const review = budget.review(this.#now, reading);
    if (review) climber.noteDisturbance();
    if (review === 'lifted') this.reason = REASONS.lifted;
    if (!climber.isSettled(reading)) return;

    const here = this.position;
    this.outcome = { ...here, cpu: climber.heaviest().cpu, cap: budget.cap };
    if (this.#raiseLevels(false) || !budget.allowsClimbs) return;
    const wider = climber.widerScale(this.#reach, here, reading, budget.interval);
    const trying: State = { name: 'trying', from: here, until: this.#now + PROBATION };
    if (wider) this.#move(wider, trying, REASONS.widened(climber.calm));
  }

  #raiseLevels(isHidden: boolean): boolean {
    const climber = this.#climber;
    const to =
      this.budget.allowsClimbs && climber.higherLevels(this.#reach, this.position, this.budget.interval, isHidden);
    if (!to) return false;
    this.budget.forgetScene();
    this.#move(to, HOLDING, REASONS.raised(climber.calm, climber.heaviest().cpu));
    return true;
  }

  #move(wanted: Position, state: State, reason: string): void {
    const [from, to] = [this.position, snap(this.#reach, wanted)];
    this.#climber.noteMove(from, to);
    this.#gauge.restart(to.levels === from.levels ? SETTLING.scale : SETTLING.levels);
    this.#wanted = this.#position = to;
    this.#state = state;
    this.reason = reason;
  }
}
