import type { Prices } from '../api.ts';
import { Budget, mayBeCap, type Aim } from './budget.ts';
import { NEW_LOAD } from './cost-model.ts';
import { isSame, lowest, qualityOf, type Knob, type Setting } from './knob.ts';
import { Patience } from './patience.ts';
import { Planner } from './planner.ts';
import { workOf, type Reading, type Sample } from './reading.ts';
import { reasons } from './reasons.ts';
import { isLate, isOverloaded, STEADY_RUNS, Watch } from './watch.ts';

export interface Decision {
  setting: Setting;
  reason: string;
}

/** What the policy has to work with. */
export interface Terms extends Aim {
  knobs: Knob[];
  setting: Setting;
  prices?: Prices;
}

/** A run of steps down, which is judged as a whole. */
interface Descent {
  kind: 'descent';
  from: Setting;
  before: Reading;
  since: number;
  steps: number;
}

interface Climb {
  kind: 'climb';
  from: Setting;
  /** It was expected to fail, so if it fits the load has passed. */
  isCheck: boolean;
}

/** The share of the budget that each step of a descent aims for. After the last come the lowest settings. */
const DESCENT = [0.97, 0.9, 0.65];
/** The share that a step aims for when only a few frames are late, and how far the load may have crept to cause that. */
const RELIEF = 0.97;
const CREEP = 0.06;
/** An idle spell ages a load by no more than this many milliseconds. */
const LONGEST_TICK = 3000;

/** Frame samples in, decisions out. It has no clock and no randomness, so the same samples give the same decisions. */
export class Policy {
  readonly #budget: Budget;
  readonly #patience = new Patience();
  #planner: Planner;
  #prices?: Prices;
  #watch: Watch;
  #setting: Setting;
  /** The move that is being judged. */
  #move?: Descent | Climb;
  #now = 0;
  #loadIsKnown = false;
  #trustsGpu = true;

  constructor(terms: Terms) {
    this.#budget = new Budget(terms);
    this.#planner = new Planner(terms.knobs, terms.setting, this.#budget, terms.prices);
    this.#prices = terms.prices;
    this.#watch = new Watch(this.#budget);
    this.#setting = terms.setting;
  }

  /** The frame rate that it aims for. */
  get targetFps(): number {
    const { floor, wanted } = this.#budget;
    return Math.round(1000 / (floor?.isCap ? floor.interval : wanted));
  }

  /** Goes on under other terms, keeping what it has learnt of the same knobs. */
  update(terms: Terms): void {
    const shapeOf = (knobs: Knob[]): string =>
      knobs.map((one) => `${one.name} ${one.weight && one.values.length}`).join();
    if (terms.prices !== this.#prices || shapeOf(terms.knobs) !== shapeOf(this.#planner.knobs)) {
      this.#planner = new Planner(terms.knobs, terms.setting, this.#budget, terms.prices);
    }
    this.#prices = terms.prices;
    this.#planner.knobs = terms.knobs;
    this.#budget.aim = terms;
    if (this.#budget.interval < this.#budget.wanted) this.#budget.floor = undefined;
    this.#setting = terms.setting;
    this.#move = undefined;
    this.#startAfresh();
  }

  next(sample: Sample): Decision | undefined {
    if (sample.away) return undefined;
    this.#now += Math.min(sample.interval, LONGEST_TICK);
    const reading = sample.idle ? undefined : this.#watch.add(sample, !!this.#move);
    if (!reading) return undefined;
    if (!this.#trustsGpu) reading.gpu = undefined;
    this.#budget.findPeriod(reading);

    const move = this.#move;
    this.#move = undefined;
    if (this.#budget.beatsFloor(reading)) {
      this.#budget.floor = undefined;
      return this.#startAfresh();
    }
    if (!move) return this.#keepWatch();
    return move.kind === 'climb' ? this.#judgeClimb(move, reading) : this.#judgeDescent(move, reading);
  }

  #startAfresh(): undefined {
    this.#loadIsKnown = false;
    this.#watch = new Watch(this.#budget);
  }

  #go(setting: Setting, reason: string, move?: Descent | Climb): Decision {
    this.#setting = setting;
    this.#move = move;
    this.#watch = new Watch(this.#budget);
    return { setting, reason };
  }

  #learn(reading: Reading, late: boolean, doubt = 0): void {
    this.#planner.learn(this.#setting, reading, late, this.#now, doubt);
    if (doubt === NEW_LOAD) this.#patience.newLoad(this.#now);
    this.#loadIsKnown = true;
  }

  #keepWatch(): Decision | undefined {
    const overload = this.#watch.overload();
    const trouble = overload ?? this.#watch.strain();
    if (trouble) {
      // Slight strain is a climb that failed slowly, unless the load is growing, as it does in a device that is heating up.
      if (!overload && this.#watch.hasGrown()) this.#patience.prolong(this.#now);
      else if (!overload) this.#patience.failed(this.#now);
      this.#learn(trouble, true, overload || !this.#loadIsKnown ? NEW_LOAD : CREEP);
      return this.#descend(
        { kind: 'descent', from: this.#setting, before: trouble, since: this.#now, steps: 0 },
        trouble,
      );
    }

    const last = this.#watch.recent(this.#loadIsKnown ? 1 : 2);
    if (!last || isLate(last)) return undefined;
    const lately = this.#watch.recent(STEADY_RUNS);

    if (!this.#loadIsKnown) this.#learn(last, false, NEW_LOAD);
    else if (lately && this.#planner.isLighter(this.#setting, lately)) {
      this.#learn(lately, false, NEW_LOAD);
      if (this.#budget.floor) return this.#probeAgain(last) ?? this.#climb(last);
    }
    return this.#climb(last) ?? this.#check(last);
  }

  #hasTimeToSpare(reading: Reading): boolean {
    return reading.gpu !== undefined && workOf(reading) < 0.6 * this.#budget.work;
  }

  #descend(descent: Descent, reading: Reading): Decision | undefined {
    const budget = this.#budget;
    const floor = lowest(this.#planner.knobs);
    const hasTimeToSpare = this.#hasTimeToSpare(reading);
    const isPlainCap = hasTimeToSpare && mayBeCap(reading) && reading.cadence! > 1.1 * budget.interval;
    if (isPlainCap || isSame(this.#setting, floor)) return this.#settleFor(descent, reading);

    const from = this.#setting;
    if (!isOverloaded(reading) && reading.interval < 1.15 * budget.interval) {
      return this.#go(this.#planner.lower(from, this.#ceiling(), RELIEF), reasons.lowered(reading, budget), descent);
    }
    const share = DESCENT[descent.steps];
    const setting = share && !hasTimeToSpare ? this.#planner.lower(from, from, share) : floor;
    const isProbe = isSame(setting, floor) && mayBeCap(reading);
    const reason = (isProbe ? reasons.probing : reasons.lowered)(reading, budget);
    return this.#go(setting, reason, { ...descent, steps: descent.steps + 1 });
  }

  #judgeDescent(descent: Descent, reading: Reading): Decision | undefined {
    if (descent.steps === Infinity && !isLate(reading)) {
      return this.#go(descent.from, this.#budget.floor?.isCap ? reasons.capped(this.#budget) : reasons.noHelp(reading));
    }
    if (this.#hasTimeToSpare(descent.before) && reading.interval < 0.7 * descent.before.interval) {
      // Lower settings helped, so the timer does not see all of the GPU's work.
      this.#trustsGpu = false;
      this.#planner = new Planner(this.#planner.knobs, descent.from, this.#budget);
      this.#planner.learn(descent.from, { ...descent.before, gpu: undefined }, true, descent.since);
      reading.gpu = undefined;
    }
    this.#learn(reading, isLate(reading));
    if (isLate(reading) || this.#planner.isTight(reading)) return this.#descend(descent, reading);
    // A long step may have gone too far.
    if (descent.steps > 1) this.#patience.newLoad(this.#now);
    return this.#climb(reading);
  }

  /** Lowering more cannot help, so this interval becomes the budget, and what bought nothing is given back. */
  #settleFor({ from, before, since }: Descent, reading: Reading): Decision | undefined {
    const budget = this.#budget;
    // A few late frames at the lowest settings are no reason to aim lower.
    if (reading.interval < 1.1 * budget.interval) return void (this.#watch = new Watch(budget));
    budget.settleFor(reading);
    this.#planner.unlearn(since);
    this.#startAfresh();
    if (before.interval > budget.interval * 1.05) return this.#go(this.#setting, reasons.atFloor(reading, before));
    return this.#go(from, budget.floor!.isCap ? reasons.capped(budget) : reasons.noHelp(reading));
  }

  /** While the target is missed, it gives back what did not help but adds nothing. */
  #ceiling(): Setting {
    const { floor } = this.#budget;
    return this.#planner.knobs.map(({ base, max }, index) =>
      floor && !floor.isCap ? Math.max(base, this.#setting[index]!) : max,
    );
  }

  #climb(reading: Reading): Decision | undefined {
    if (!this.#patience.mayClimb(this.#now)) return undefined;
    const from = this.#setting;
    const { setting, expected } = this.#planner.higher(from, this.#ceiling());
    if (expected < this.#patience.worthwhile(this.#now) * qualityOf(this.#planner.knobs, from)) {
      this.#patience.giveUp();
      return undefined;
    }
    return this.#go(setting, reasons.raised(reading, this.#budget), { kind: 'climb', from, isCheck: false });
  }

  #judgeClimb({ from, isCheck }: Climb, reading: Reading): Decision | undefined {
    const late = isLate(reading);
    const fits = !late && !this.#planner.isTight(reading);
    const isLighter = (fits && isCheck) || this.#planner.isLighter(this.#setting, reading);
    this.#learn(reading, late, isLighter ? NEW_LOAD : 0);
    if (fits) {
      this.#patience.succeeded();
      return this.#climb(reading);
    }
    this.#patience.failed(this.#now);
    return this.#go(from, reasons.tookBack(reading, this.#budget));
  }

  /** Vsync hides a load that has passed, and a cap that has lifted, so now and then it has to look. */
  #check(reading: Reading): Decision | undefined {
    if (!this.#patience.takeCheck(this.#now)) return undefined;
    if (this.#budget.floor) return this.#patience.isExploring(this.#now) ? undefined : this.#probeAgain(reading);
    if (reading.gpu !== undefined) return undefined;
    const from = this.#setting;
    const setting = this.#planner.beyondReach(from, this.#ceiling());
    return setting && this.#go(setting, reasons.checking(), { kind: 'climb', from, isCheck: true });
  }

  #probeAgain(before: Reading): Decision | undefined {
    const from = this.#setting;
    const floor = lowest(this.#planner.knobs);
    if (isSame(from, floor)) return undefined;
    const descent: Descent = { kind: 'descent', from, before, since: this.#now, steps: Infinity };
    return this.#go(floor, reasons.probingAgain(this.#budget), descent);
  }
}
