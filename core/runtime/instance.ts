import type { Declarations } from '../cvars/declare.ts';
import type { Change } from '../protocol.ts';
import { announce } from './announce.ts';
import type { ScalabilityOptions } from './api.ts';
import { changesBetween, compute, type Applied } from './applied.ts';
import { openEnvironment, type Environment } from './environment.ts';
import { createHandles, type Handles } from './handles.ts';
import { createListeners, type Listeners } from './listeners.ts';
import type { Log } from './logger.ts';
import { createOverrides, type Overrides } from './overrides.ts';
import { openProject, type Project } from './project.ts';
import { openSavedSettings, type SavedSettings } from './saved-settings.ts';
import { createScheduler, type Scheduler } from './scheduler.ts';
import { readLink } from './url.ts';

/** The parts of a running game. Inputs change at any time; values change only in an apply. */
export interface Instance {
  project: Project;
  environment: Environment;
  saved: SavedSettings;
  overrides: Overrides;
  scheduler: Scheduler;
  handles: Handles;
  applies: Listeners<Change[]>;
  log: Log;
  /** The last apply. */
  applied: Applied;
  /** Hands the values to the game. Until then the tools may still move `restart` cvars, and nothing is logged. */
  start(): void;
}

export function createInstance(options: ScalabilityOptions<Declarations>, signal: AbortSignal): Instance {
  const { id, store, development = false, url = globalThis.location?.href ?? '' } = options;
  const logger = (options.logger ?? console) || undefined;
  const log: Log = (level, message, ...detail) => logger?.[level](`[cvarcade] ${message}`, ...detail);
  let started = false;

  const scheduler = createScheduler(apply, log, signal);
  const changed = scheduler.invalidate;
  const project = openProject(options, changed);
  const environment = openEnvironment(options, changed, signal);
  const saved = openSavedSettings(id, store, log, changed, signal);
  const overrides = createOverrides({ project, environment, saved, url: readLink(url), development, log, changed });
  const preview = (): Applied =>
    compute(project.config, environment.situation(), overrides.list(), started ? instance.applied : undefined);

  function apply(): void {
    const before = instance.applied;
    let after = preview();
    if (overrides.dropOutdated(after.tier !== before.tier)) after = preview();
    instance.applied = after;
    if (started) announce(before, after, logger, log);
    instance.handles.update();
    instance.applies.notify(changesBetween(before, after));
  }

  const instance: Instance = {
    project,
    environment,
    saved,
    overrides,
    scheduler,
    handles: createHandles({ project, overrides, log, preview, applied: () => instance.applied }),
    applies: createListeners('an apply', log),
    log,
    applied: preview(),
    start() {
      scheduler.flush();
      started = true;
      announce(undefined, instance.applied, logger, log);
    },
  };
  return instance;
}
