import type { Prices } from '../api.ts';
import { checkLoad, climb } from './climb.ts';
import { NEW_LOAD } from './cost-model.ts';
import { Course, type Decision, type Terms } from './course.ts';
import { checkFloor, descend } from './descent.ts';
import type { Knob } from './knob.ts';
import { Planner } from './planner.ts';
import type { Sample } from './reading.ts';
import { isLate, STEADY_RUNS } from './watch.ts';

/** How far the load may have crept to make a few frames late, as the deviation of a logarithm. */
const CREEP = 0.06;
/** How many milliseconds an overload may have lasted when it is noticed. */
const ONSET = 2000;
/** An idle spell ages a load by no more than this many milliseconds. */
const LONGEST_TICK = 3000;

/** Knobs of one shape have the same steps to learn the costs of. */
const shapeOf = (knobs: Knob[]): string => knobs.map(({ name, weight, values }) => [name, weight && values]).join();

/** Frame samples in, decisions out. It has no clock and no randomness, so the same samples give the same decisions. */
export class Policy {
  readonly #course: Course;
  #prices?: Prices;

  constructor(terms: Terms) {
    this.#course = new Course(terms);
    this.#prices = terms.prices;
  }

  /** The frame rate that it aims for. */
  get targetFps(): number {
    const { floor, wanted } = this.#course.budget;
    return Math.round(1000 / (floor?.isCap ? floor.interval : wanted));
  }

  /** Goes on under other terms, keeping what it has learnt of the same knobs. */
  update(terms: Terms): void {
    const course = this.#course;
    const { knobs, setting, prices } = terms;
    if (prices !== this.#prices || shapeOf(knobs) !== shapeOf(course.planner.knobs)) {
      course.planner = new Planner(knobs, setting, course.budget, prices);
    }
    this.#prices = prices;
    course.planner.knobs = knobs;
    course.setting = setting;
    course.budget.aim = terms;
    if (course.budget.interval < course.budget.wanted) course.budget.floor = undefined;
    course.startAfresh();
  }

  next(sample: Sample): Decision | undefined {
    if (sample.away) return undefined;
    const course = this.#course;
    const { budget, judge } = course;
    course.now += Math.min(sample.interval, LONGEST_TICK);
    const reading = sample.idle ? undefined : course.watch.add(sample);
    if (!reading) return undefined;

    if (!course.trustsGpuTimes) reading.gpu = undefined;
    budget.findPeriod(reading);
    if (budget.beatsFloor(reading)) {
      budget.floor = undefined;
      course.startAfresh();
      return undefined;
    }
    course.judge = undefined;
    return judge ? judge(reading) : (this.#meetTrouble() ?? this.#seekRoom());
  }

  #meetTrouble(): Decision | undefined {
    const course = this.#course;
    const { watch, patience, now } = course;
    const overload = watch.overload();
    const trouble = overload ?? watch.strain();
    if (!trouble) return undefined;
    // Slight strain is a climb that failed slowly, unless the load is growing, as in a device that is heating up.
    if (course.budget.isOutOfReach || (!overload && !patience.isGrowing(now, watch.growth()))) patience.failed(now);
    else if (!overload) patience.prolong(now);
    // A trial that the new load overtook would put the blame on its own steps.
    if (overload) course.planner.forget(now - ONSET);
    course.learn(trouble, true, overload || !course.loadIsKnown ? NEW_LOAD : CREEP);
    return descend(course, trouble);
  }

  #seekRoom(): Decision | undefined {
    const course = this.#course;
    const { watch, patience, budget, now } = course;
    const last = watch.recent(course.loadIsKnown ? 1 : 2);
    if (!last || isLate(last)) return undefined;
    const lately = watch.recent(STEADY_RUNS);
    if (!course.loadIsKnown) course.learn(last, false, NEW_LOAD);
    else if (lately && course.planner.isLighter(course.setting, lately)) {
      course.learn(lately, false, NEW_LOAD);
      // What was taken for a cap may have been this load.
      if (budget.floor && patience.mayCheckFloor(now)) return checkFloor(course, last);
    }

    const decision = climb(course, last);
    if (decision || !patience.takeCheck(now)) return decision;
    if (budget.floor)
      return patience.isExploring(now) || !patience.mayCheckFloor(now) ? undefined : checkFloor(course, last);
    return patience.isRestless(now) ? undefined : checkLoad(course, last);
  }
}
