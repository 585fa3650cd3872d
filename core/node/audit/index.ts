// Plays a game as each device, in a browser of its own.
import type { Skipping } from '../../devtools/protocol/index.ts';
import { compile, stockProfileName, type Config } from '../../kernel/config/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import type { Action } from './actions.ts';
import { compareTakes } from './compare.ts';
import { defaultProfiles, deviceFor, isStock, SCOUT, type Device, type DeviceOptions } from './devices.ts';
import { findingsIn } from './findings/index.ts';
import { play, readConfig, type Retake, type Take } from './play.ts';
import type { Audit } from './report.ts';
import type { Stage } from './stage.ts';
import { failuresOf, faultyBudgets, inversionsIn } from './verdict.ts';

export * as actions from './actions.ts';
export type { Action };
export { savingOf, SAVINGS, showSaving, type Run } from './compare.ts';
export { requireFreeFolder, writeReport, type Audit, type Pictures } from './report.ts';
export { openSite } from './site.ts';
export { createStage, type Stage } from './stage.ts';
export { titleOf, type Failure } from './verdict.ts';

export interface AuditOptions extends Omit<DeviceOptions, 'state'> {
  /** By default, the stock profiles and the project's own. */
  profiles?: string[];
  /** By default, the game's own. */
  states?: string[];
  actions: Action[];
  /** Told as soon as it is known. It may throw, to end the audit. */
  onConfig(config: Config): void;
  onProgress(text: string): void;
}

const NEVER_DRAWS = `The game never draws: nothing was drawn with WebGL or WebGPU.
If it waits for a click, a key or a timer, use --click, --script or --wait. A worker has to call reportFrames().`;
const LENT = 'This page has no cvarcade, so it was lent one. The figures are what adding it would give.';
const UNSCALED =
  'This page has no cvarcade, and none could be lent to its engine. Only the screen differs between profiles.';

/** Throws when there can be no audit. What the game does wrong on a device is among the failures. */
export async function audit(stage: Stage, url: string, options: AuditOptions): Promise<Audit> {
  const { profiles, states = [undefined], actions, settings } = options;
  let skipping: Skipping = 'everywhere';
  let lends = true;

  async function takeOn(device: Device, cues?: number[]): Promise<Take> {
    const { name, display } = device;
    options.onProgress(`${cues ? 'The best settings' : name} at ${display.width}×${display.height}`);
    for (;;) {
      const outcome: Take | Retake = await stage
        .visit(url, lends ? device : { ...device, lentRequests: [] }, skipping, (visit) =>
          play(visit, device, { actions, skipping, cues }),
        )
        .catch((error: unknown) => {
          throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
        });
      if (typeof outcome === 'object') return outcome;
      if (outcome === 'unlent') lends = false;
      else skipping = outcome;
    }
  }

  const stock = compile({ files: [] });
  const devicesOf = (config: Config): Device[] =>
    (profiles ?? defaultProfiles(config)).flatMap((name) =>
      states.map((state) => deviceFor(name, config, { ...options, state })),
    );
  // A stock profile can be played before the game's config is known, and so tells it without a visit of its own.
  const known = profiles?.every(isStock) === false ? await stage.visit(url, SCOUT, skipping, readConfig) : undefined;
  const first = await takeOn(devicesOf(known ?? stock)[0]!);
  const config = first.config ?? known ?? stock;
  const devices = devicesOf(config);
  if (first.config) options.onConfig(config);

  // A game that draws on neither the first device nor the last is not worth waiting for on each, unless its fault is a profile's.
  const last = !first.drew && devices.length > 1 ? await takeOn(devices.at(-1)!) : undefined;
  const isSilent = ({ drew, core, faults }: Take): boolean => !drew && (core !== 'own' || faults.length === 1);
  if (isSilent(first) && isSilent(last ?? first)) throw new Error(NEVER_DRAWS + first.clues);
  const takes = [first];
  for (const device of devices.slice(1)) takes.push(last && device === devices.at(-1) ? last : await takeOn(device));

  const isBest = ({ core, device }: Take): boolean =>
    core === 'own' && !settings && device.name === stockProfileName(device.handheld, 'epic');
  const runs = await compareTakes(takes, isBest, takeOn);
  return {
    id: first.id,
    runs,
    failures: [...faultyBudgets(config), ...runs.flatMap(failuresOf)],
    findings: findingsIn(runs),
    notes: [...(first.core === 'own' ? [] : [first.core ? LENT : UNSCALED]), ...inversionsIn(runs)],
  };
}
