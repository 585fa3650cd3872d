import type { Prices } from '../api.ts';
import { Budget, type Aim } from './budget.ts';
import { NEW_LOAD } from './cost-model.ts';
import type { Knob, Setting } from './knob.ts';
import { Patience } from './patience.ts';
import { Planner } from './planner.ts';
import type { Reading } from './reading.ts';
import { Watch, type Run } from './watch.ts';

/** What the policy has to work with. */
export interface Terms extends Aim {
  knobs: Knob[];
  setting: Setting;
  prices?: Prices;
}

export interface Decision {
  setting: Setting;
  reason: string;
}

/** Takes the first reading after a move, and says what follows from it. */
export type Judge = (reading: Reading) => Decision | undefined;

/** Where the policy stands and what it knows, for its moves down and up to share. */
export class Course {
  readonly budget: Budget;
  readonly patience = new Patience();
  planner: Planner;
  watch: Watch;
  setting: Setting;
  /** Present while a move is on trial. */
  judge?: Judge;
  /** The sum of the intervals so far, in milliseconds. */
  now = 0;
  loadIsKnown = false;
  trustsGpuTimes = true;

  constructor(terms: Terms) {
    this.budget = new Budget(terms);
    this.planner = new Planner(terms.knobs, terms.setting, this.budget, terms.prices);
    this.watch = new Watch(this.budget);
    this.setting = terms.setting;
  }

  /** While the target is out of reach, what did not help is given back, but nothing is added. */
  get ceiling(): Setting {
    return this.planner.knobs.map(({ base, max }, index) =>
      this.budget.isOutOfReach ? Math.max(base, this.setting[index]!) : max,
    );
  }

  go(setting: Setting, reason: string, judge?: Judge, run: Run = judge ? 'trial' : 'watch'): Decision {
    this.setting = setting;
    this.judge = judge;
    this.watch = new Watch(this.budget, run);
    return { setting, reason };
  }

  learn(reading: Reading, late: boolean, doubt = 0): void {
    this.planner.learn(this.setting, reading, late, this.now, doubt);
    if (doubt === NEW_LOAD) this.patience.newLoad(this.now);
    this.loadIsKnown = true;
  }

  /** Drops the frames so far, and takes the next for a new load. */
  startAfresh(): void {
    this.loadIsKnown = false;
    this.judge = undefined;
    this.watch = new Watch(this.budget);
  }
}
