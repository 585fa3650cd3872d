import { describeEntry } from '../cascade/describe.ts';
import { formatDiagnostic, type Diagnostic } from '../config/diagnostic.ts';
import { tierInfo, type Applied } from './applied.ts';
import type { Log, Logger } from './logger.ts';

const MAX_LOGGED_ERRORS = 20;

export function logErrors(errors: Diagnostic[], log: Log): void {
  for (const error of errors.slice(0, MAX_LOGGED_ERRORS)) log('error', formatDiagnostic(error));
  if (errors.length > MAX_LOGGED_ERRORS) log('error', `${errors.length} errors in all: run cvarcade check.`);
}

const faultsIn = (applied?: Applied): Diagnostic[] => applied?.selection.faults ?? [];

/** Logs what is new since the apply before: faults in the config, the tier, and writes that came to nothing. */
export function announce(before: Applied | undefined, after: Applied, logger: Logger | undefined, log: Log): void {
  const news = (all: Diagnostic[], old: Diagnostic[] = []): Diagnostic[] => {
    const logged = new Set(old.map(({ message }) => message));
    return all.filter(({ message }) => !logged.has(message));
  };
  if (before?.config !== after.config) logErrors(news(after.config.errors, before?.config.errors), log);
  logErrors(news(faultsIn(after), faultsIn(before)), log);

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
      log('warn', `The ${layer} entry for ${name} is outranked: ${describeEntry(top)} holds it at ${top.value}.`);
    }
  }
}
