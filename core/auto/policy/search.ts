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

  for (let from: Setting | undefined; from !== best;) {
    from = best;
    trial.splice(0, trial.length, ...from);
    for (let moved = 0; moved < knobs.length; moved++) {
      for (let position = knobs[moved]!.min; position <= ceiling[moved]!; position++) {
        trial[moved] = position;
        if (position !== from[moved]) consider();
        for (let traded = 0; position > from[moved]! && traded < knobs.length; traded++) {
          if (traded === moved) continue;
          while (trial[traded]! > knobs[traded]!.min) {
            trial[traded]!--;
            consider();
          }
          trial[traded] = from[traded]!;
        }
      }
      trial[moved] = from[moved]!;
    }
  }
  return best;
}
