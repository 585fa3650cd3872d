// The figures of the HUD and of `cvarcade audit`, for a game's own tests and analytics.
import type { Budget } from '../../core/kernel/config/index.ts';
import type { Resource } from '../../core/devtools/protocol/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { budgetsOf, overrunsOf, peakOf, type Figures, type Overrun } from '../../core/devtools/inspect/index.ts';
import { figuresOf, installProbe, namedResources, nextFrames } from '../probe/index.ts';

export type { Budget, Figures, Overrun, Resource };

export interface Reading extends Figures {
  /** How many frames were read: fewer than were asked for if the page stopped drawing. */
  frames: number;
  /** Shader programs linked, and pipelines made, during them. */
  compiles: number;
  /** Those of the device's profile, in the game's present state. */
  budgets: Budget[];
  overruns: Overrun[];
}

export interface Meter {
  /** The highest of each figure over the next frames, 10 by default. Without a game there are no budgets. */
  read(this: void, game?: { runtime: Runtime }, options?: { frames?: number }): Promise<Reading>;
  /** The page's textures, render targets and buffers, largest first. */
  resources(this: void): Promise<Resource[]>;
}

/** Starts counting. Call it before the game makes its context, since memory that is older cannot be seen. */
export function startMeter(): Meter {
  const probe = installProbe();
  return {
    async read(game, { frames: count = 10 } = {}) {
      if (!(Number.isInteger(count) && count > 0)) throw new RangeError(`frames must be 1 or more, not ${count}.`);
      const frames = await nextFrames(probe, count);
      const runtime = game?.runtime;
      const figures = peakOf(frames.map((frame) => figuresOf(frame, probe, runtime)));
      const budgets = runtime ? budgetsOf(runtime.config(), runtime.snapshot()) : [];
      const compiles = frames.reduce((sum, frame) => sum + frame.compiles, 0);
      return { ...figures, frames: frames.length, compiles, budgets, overruns: overrunsOf(figures, budgets) };
    },
    resources: () => namedResources(probe),
  };
}
