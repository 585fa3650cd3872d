// The core holds a limit's value, but only the game or an adapter can apply it. This keeps track of whether one does.
import { builtInCvars, QUALITY_TIER, SCREEN_PERCENTAGE } from '../cvars/index.ts';
import type { Store } from './store.ts';

export const RESOLUTION_LIMITS = [SCREEN_PERCENTAGE, 'r.MaxMegapixels', 'r.MaxDPR'];

/** What an adapter can tell of the limits that are its job. */
export interface LimitReport {
  /** A clause that says why it does not apply one. It is empty if it does, and missing for any other cvar. */
  whyUnapplied(name: string): string | undefined;
  /** Whether some of a value's effect comes only at the next start. */
  awaitsRestart?(name: string): boolean;
}

export interface Limits {
  /** Returns how to withdraw it. */
  report(this: void, report: LimitReport): () => void;
  /** A clause that says why nothing applies a limit, if nothing does. */
  whyUnapplied(this: void, name: string): string | undefined;
  awaitsRestart(this: void, name: string): boolean;
}

interface Readers {
  isReadByGame(name: string): boolean;
  /** Who has asked for the scene's size. */
  sizedBy(): 'game' | 'adapter' | undefined;
}

export function createLimits({ frames, hasHandle, project }: Store, readers: Readers): Limits {
  const reports = new Set<LimitReport>();

  return {
    report: (report) => (reports.add(report), () => void reports.delete(report)),
    awaitsRestart: (name) => [...reports].some((report) => report.awaitsRestart?.(name)),
    whyUnapplied(name) {
      const isCap = name === 't.MaxFPS';
      const call = isCap ? 'shouldRender()' : RESOLUTION_LIMITS.includes(name) && 'sceneSize()';
      const askedBy = isCap ? frames.pacedBy : call && readers.sizedBy();
      if (askedBy === 'game' || readers.isReadByGame(name)) return undefined;
      const answers = [...reports].flatMap((report) => report.whyUnapplied(name) ?? []);
      if (answers.length) return answers.every(Boolean) ? answers[0] : undefined;

      // Every adapter paces its game, though it has had no frame to show that by.
      const hasAdapter = project.config.sources.files.some(project.isAdapters);
      const isLimit = name in builtInCvars && name !== QUALITY_TIER;
      if (!isLimit || askedBy || hasHandle(name) || (isCap && hasAdapter)) return undefined;
      if (hasAdapter) return 'its adapter cannot apply it on this renderer';
      return `the game has never read the value${call ? `, or asked ${call}` : ''}. Attach its engine's adapter, or call attachWebGL(quality)`;
    },
  };
}
