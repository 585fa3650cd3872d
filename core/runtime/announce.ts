import { formatDiagnostic, newFaults, type Diagnostic } from '../config/diagnostic.ts';
import { tierInfo, type Applied } from './applied.ts';
import type { Log, Logger } from './logger.ts';

/** The checker lists them all. */
const MAX_LOGGED_ERRORS = 100;

export function logErrors(errors: Diagnostic[], log: Log): void {
  for (const error of errors.slice(0, MAX_LOGGED_ERRORS)) log('error', formatDiagnostic(error));
}

/** Logs what is new since the apply before: faults in the config, the tier, and writes that came to nothing. */
export function announce(before: Applied | undefined, after: Applied, logger: Logger | undefined, log: Log): void {
  if (before?.config !== after.config) logErrors(newFaults(after.config.errors, before?.config.errors ?? []), log);
  logErrors(newFaults(after.selection.faults, before?.selection.faults ?? []), log);

  const info = tierInfo(after);
  const { tier, own, confidence, reason, defaults } = info;
  if (before?.tier !== tier || before.selection.own.tier !== own) {
    const limits = Object.entries(defaults).map(([name, value]) => `${name}=${value}`);
    logger?.info(`[quality] Tier ${tier}; the device is ${own} (${confidence}): ${reason}. ${limits.join(' ')}`, info);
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
