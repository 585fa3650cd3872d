// What the core tells the game's developer.
import { formatDiagnostic, newFaults, type Diagnostic } from '../config/index.ts';
import type { Applied } from './store.ts';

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

  const { tierInfo } = after;
  const { tier, own, confidence, reason, defaults } = tierInfo;
  if (before?.tier !== tier || before.selection.own.tier !== own) {
    const limits = Object.entries(defaults).map(([name, value]) => `${name}=${value}`);
    logger?.info(
      `[quality] Tier ${tier}; the device is ${own} (${confidence}): ${reason}. ${limits.join(' ')}`,
      tierInfo,
    );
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
