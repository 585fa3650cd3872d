// Moves down. Under vsync a useful step can read as no gain, so a run of steps is judged as a whole.
import { mayBeCap, type Budget } from './budget.ts';
import { climb } from './climb.ts';
import type { Course, Decision, Judge } from './course.ts';
import { isSame, lowest, type Setting } from './knob.ts';
import { Planner } from './planner.ts';
import { workOf, type Reading } from './reading.ts';
import { reasons } from './reasons.ts';
import { isLate, isOverloaded } from './watch.ts';

interface Descent {
  /** The setting that it left, how frames were there, and when. */
  from: Setting;
  before: Reading;
  since: number;
  /** How many long steps it has taken. */
  strides: number;
}

/** The share of the budget that each long step aims for. After the last come the lowest settings. */
const STRIDES = [0.97, 0.9, 0.65];

const startOf = ({ setting, now }: Course, before: Reading): Descent => ({
  from: setting,
  before,
  since: now,
  strides: 0,
});

const hasTimeToSpare = (reading: Reading, budget: Budget): boolean =>
  reading.gpu !== undefined && workOf(reading) < 0.6 * budget.work;

/** Lowering more cannot help, so this interval becomes the budget, and a descent that bought nothing is undone. */
function settle(course: Course, { from, before, since }: Descent, reading: Reading): Decision {
  const { budget, setting } = course;
  // A few late frames at the lowest settings are no reason to aim lower.
  if (reading.interval < 1.1 * budget.interval) return course.go(setting, reasons.noLower(reading));
  budget.settleFor(reading);
  course.planner.unlearn(since);
  course.startAfresh();
  if (before.interval > 1.05 * budget.interval) return course.go(setting, reasons.atFloor(reading, before));
  const isStuck = budget.isOutOfReach && isSame(from, setting);
  return course.go(from, isStuck ? reasons.noLower(reading) : reasons.restored(reading, budget));
}

function step(course: Course, descent: Descent, reading: Reading): Decision {
  const { budget, planner, setting: from } = course;
  const floor = lowest(planner.knobs);
  const isIdling = hasTimeToSpare(reading, budget);
  const isPlainCap = isIdling && mayBeCap(reading) && reading.cadence! > 1.1 * budget.interval;
  if (isPlainCap || isSame(from, floor)) return settle(course, descent, reading);

  if (!isOverloaded(reading) && reading.interval < 1.15 * budget.interval) {
    const setting = planner.lower(from, course.ceiling, STRIDES[0]!);
    return course.go(setting, reasons.lowered(reading, budget), (next) => judge(course, descent, next));
  }
  const share = STRIDES[descent.strides];
  const setting = share && !isIdling ? planner.lower(from, from, share) : floor;
  const reason = isSame(setting, floor) && mayBeCap(reading) ? reasons.probing : reasons.lowered;
  const further = { ...descent, strides: descent.strides + 1 };
  return course.go(setting, reason(reading, budget), (next) => judge(course, further, next));
}

function judge(course: Course, descent: Descent, reading: Reading): Decision | undefined {
  const { from, before, since, strides } = descent;
  if (hasTimeToSpare(before, course.budget) && course.trustsGpuTimes && reading.interval < 0.7 * before.interval) {
    // Lower settings helped, so the timer does not see all of the GPU's work.
    course.trustsGpuTimes = false;
    course.planner = new Planner(course.planner.knobs, from, course.budget);
    course.planner.learn(from, { ...before, gpu: undefined }, true, since);
    reading.gpu = undefined;
  }
  course.learn(reading, isLate(reading));
  if (isLate(reading) || course.planner.isTight(reading)) return step(course, descent, reading);
  // It may have gone too far.
  if (strides > 1) course.patience.prolong(course.now);
  return climb(course, reading);
}

export const descend = (course: Course, reading: Reading): Decision => step(course, startOf(course, reading), reading);

/** Settings that fill a cap's slower frames would hide that it has lifted, so it takes another short look. */
export function checkFloor(course: Course, before: Reading): Decision | undefined {
  const { budget } = course;
  const descent = startOf(course, before);
  const floor = lowest(course.planner.knobs);
  if (isSame(descent.from, floor)) return undefined;
  const goBack: Judge = (reading) =>
    isLate(reading) ? settle(course, descent, reading) : course.go(descent.from, reasons.restored(reading, budget));
  return course.go(floor, reasons.probingAgain(budget), goBack, 'glance');
}
