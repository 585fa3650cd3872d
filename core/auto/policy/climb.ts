// Moves up. Each is a trial, and is taken back as soon as it fails.
import { NEW_LOAD } from './cost-model.ts';
import type { Course, Decision, Judge } from './course.ts';
import { isSame, qualityOf } from './knob.ts';
import type { Reading } from './reading.ts';
import { reasons } from './reasons.ts';
import { isLate } from './watch.ts';

/** `isCheck`: the climb is expected to fail, so if it fits the load has passed. */
function trial(course: Course, isCheck: boolean): Judge {
  const { setting: from, patience } = course;
  return (reading) => {
    const late = isLate(reading);
    const fits = !late && !course.planner.isTight(reading);
    course.learn(reading, late, fits && isCheck ? NEW_LOAD : 0);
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
  if (!patience.mayClimb(now, budget.isStruggling)) return undefined;
  const { setting, expected } = planner.higher(from, course.ceiling, budget.isStruggling || patience.isRestless(now));
  if (expected > patience.worthwhile(now) * qualityOf(planner.knobs, from)) {
    return course.go(setting, reasons.raised(reading, budget), trial(course, false));
  }
  patience.giveUp();
  return undefined;
}

/** The only sign that a load which is not measured has passed is that a climb now fits. */
export function checkLoad(course: Course, { gpu }: Reading): Decision | undefined {
  const { planner, setting: from, ceiling } = course;
  if (gpu !== undefined && !planner.reclaim()) return undefined;
  const setting = gpu === undefined ? planner.beyondReach(from, ceiling) : planner.higher(from, ceiling, true).setting;
  return setting && !isSame(setting, from) ? course.go(setting, reasons.checking(), trial(course, true)) : undefined;
}
