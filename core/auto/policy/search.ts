import type { Knob, Setting } from './knob.ts';

/** Rates a setting. It may give up, with -Infinity, on one that cannot beat `best`. */
export type Score = (setting: Setting, best: number) => number;

/**
 * The best setting within reach of `start`, up to `ceiling`. It moves one knob, or raises one and lowers another,
 * for as long as that scores higher.
 */
export function improve(knobs: Knob[], start: Setting, ceiling: Setting, score: Score): Setting {
  let best = start;
  let bestScore = score(start, -Infinity);
  const trial = [...start];
  const consider = (): void => {
    const rating = score(trial, bestScore);
    if (rating > bestScore + 1e-9) [best, bestScore] = [[...trial], rating];
  };

  function move(knob: number, from: Setting): void {
    trial.splice(0, trial.length, ...from);
    for (let position = knobs[knob]!.min; position <= ceiling[knob]!; position++) {
      trial[knob] = position;
      if (position !== from[knob]) consider();
      for (let traded = 0; position > from[knob]! && traded < knobs.length; traded++) {
        if (traded === knob) continue;
        while (trial[traded]! > knobs[traded]!.min) {
          trial[traded]!--;
          consider();
        }
        trial[traded] = from[traded]!;
      }
    }
  }

  for (let before: Setting | undefined; before !== best;) {
    before = best;
    for (let knob = 0; knob < knobs.length; knob++) move(knob, best);
  }
  return best;
}
