// What the core tells the game's developer.
import { formatDiagnostic, newFaults, type Diagnostic } from '../config/index.ts';
import type { Limits } from './limits.ts';
import type { Applied, Store } from './store.ts';

/** `console` is one. */
export type Logger = Record<'info' | 'warn' | 'error', (message: string, detail?: unknown) => void>;

/** Tells of a fault that the game goes on from. */
export type Log = (level: 'warn' | 'error', message: string, ...detail: [unknown?]) => void;

/** The checker lists them all. */
const MAX_LOGGED_ERRORS = 100;

export function logErrors(errors: Diagnostic[], log: Log): void {
  for (const error of errors.slice(0, MAX_LOGGED_ERRORS)) log('error', formatDiagnostic(error));
}

/** Logs what is new since the apply before: faults in the config, the tier, and writes that came to nothing. */
export function logNews(before: Applied | undefined, after: Applied, logger: Logger | undefined, log: Log): void {
  if (before?.config !== after.config) logErrors(newFaults(after.config.errors, before?.config.errors ?? []), log);
  logErrors(newFaults(after.selection.faults, before?.selection.faults ?? []), log);

  const { defaults: _, ...verdict } = after.tierInfo;
  const { tier, own, confidence, reason } = verdict;
  if (before?.tier !== tier || before.selection.own.tier !== own) {
    logger?.info(`[quality] Tier ${tier}; the device is ${own} (${confidence}): ${reason}.`, verdict);
  }

  // The console and the panel say this themselves.
  for (const { layer, name } of after.overrides) {
    const top = after.stacks.get(name)?.[0];
    const isNew = (): boolean => !before?.stacks.get(name)?.some((entry) => entry.layer === layer);
    if (before && top && top.layer !== layer && (layer === 'code' || layer === 'player') && isNew()) {
      log('warn', `The ${layer} entry for ${name} is outranked: ${top.source} holds it at ${top.value}.`);
    }
  }
}

/** Logs a tier's limits once a frame has shown which of them are applied. */
export function logLimits(store: Store, limits: Limits): void {
  let logged: string | undefined;
  store.frames.watch({
    begin() {},
    end() {
      const { tier, tierInfo, stacks } = store.applied;
      if (tier === logged) return;
      logged = tier;
      const applied = Object.keys(tierInfo.defaults).filter((name) => !limits.whyUnapplied(name));
      const values = applied.map((name) => `${name}=${stacks.get(name)![0]!.value}`);
      if (values.length) store.logger?.info(`[quality] Applied: ${values.join(' ')}`);
    },
  });
}
