// Moves up. Each is a trial, and is taken back as soon as it fails.
import { NEW_LOAD } from './cost-model.ts';
import type { Course, Decision, Judge } from './course.ts';
import { qualityOf } from './knob.ts';
import type { Reading } from './reading.ts';
import { reasons } from './reasons.ts';
import { isLate } from './watch.ts';

/** When frames are already too slow, a trial has to be likely to cost nothing. */
const LIKELY = 0.6;

/** `isCheck`: the climb is expected to fail, so if it fits the load has passed. */
function trial(course: Course, isCheck: boolean): Judge {
  const { setting: from, patience } = course;
  return (reading) => {
    const late = isLate(reading);
    const fits = !late && !course.planner.isTight(reading);
    const isLighter = (fits && isCheck) || course.planner.isLighter(course.setting, reading);
    course.learn(reading, late, isLighter ? NEW_LOAD : 0);
    if (!fits) {
      patience.failed(course.now);
      return course.go(from, reasons.tookBack(reading, course.budget));
    }
    patience.succeeded();
    return climb(course, reading);
  };
}

/** Tries the most promising climb, if it is time for one and one is worth trying. */
export function climb(course: Course, reading: Reading): Decision | undefined {
  const { planner, patience, budget, now, setting: from } = course;
  if (!patience.mayClimb(now, budget.isOutOfReach)) return undefined;
  const { setting, expected } = planner.higher(from, course.ceiling, budget.isOutOfReach ? LIKELY : 0);
  if (expected > patience.worthwhile(now) * qualityOf(planner.knobs, from)) {
    return course.go(setting, reasons.raised(reading, budget), trial(course, false));
  }
  patience.giveUp();
  return undefined;
}

/** Without GPU times, the only sign that the GPU's load has passed is that a climb now fits. */
export function checkLoad(course: Course): Decision | undefined {
  const setting = course.planner.beyondReach(course.setting, course.ceiling);
  return setting && course.go(setting, reasons.checking(), trial(course, true));
}
