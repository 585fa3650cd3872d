// Plays a game as each device, in a browser of its own.
import type { Config } from '../../kernel/config/index.ts';
import { messageOf } from '../../kernel/support/index.ts';
import { defaultProfiles, deviceFor, SCOUT, type Device } from './devices.ts';
import { failuresOf, faultyBudgets, inversionsIn } from './findings.ts';
import { play, readGame, type Run, type Script } from './play.ts';
import type { Audit } from './report.ts';
import { openSite } from './site.ts';
import { createStage, type Stage } from './stage.ts';

export { titleOf } from './findings.ts';
export { requireFreeFolder, writeReport, type Audit } from './report.ts';

export interface AuditOptions extends Script {
  /** By default, the stock profiles and the project's own. */
  profiles?: string[];
  /** By default, the game's own. */
  states?: string[];
  landscape?: boolean;
  onConfig(config: Config): void;
  onProgress(text: string): void;
}

const NEVER_DRAWS = `The game never draws: nothing was drawn with WebGL or WebGPU.
If it waits for a click or a timer, start it with --run or give it time with --wait. A worker has to call reportFrames().`;

async function auditOn({ asDevice }: Stage, options: AuditOptions): Promise<Audit> {
  options.onProgress('Reading the profiles');
  const { id, config } = await asDevice(SCOUT, (visit) => readGame(visit, options));
  const { profiles = defaultProfiles(config), states = [undefined], landscape } = options;
  const devices = profiles.flatMap((name) => states.map((state) => deviceFor(name, config, { state, landscape })));
  options.onConfig(config);

  const played = new Map<Device, Run>();
  async function runOn(device: Device): Promise<Run> {
    if (played.has(device)) return played.get(device)!;
    const { name, display } = device;
    options.onProgress(`[${played.size + 1}/${devices.length}] ${name} at ${display.width}×${display.height}`);
    const run = await asDevice(device, (visit) => play(visit, device, options)).catch((error: unknown) => {
      throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
    });
    played.set(device, run);
    return run;
  }

  // A game that draws on neither the first device nor the last, and throws on neither, is not worth waiting for on each.
  const isSilent = ({ drew, faults }: Run): boolean => !drew && faults.length === 1;
  if (isSilent(await runOn(devices[0]!)) && isSilent(await runOn(devices.at(-1)!))) throw new Error(NEVER_DRAWS);
  const runs: Run[] = [];
  for (const device of devices) runs.push(await runOn(device));
  return {
    id,
    runs,
    failures: [...faultyBudgets(config), ...runs.flatMap(failuresOf)],
    inversions: inversionsIn(runs),
  };
}

/** Throws when there can be no audit. What the game does wrong on a device is among the failures. */
export async function audit(target: string, options: AuditOptions): Promise<Audit> {
  const site = await openSite(target);
  const stage = createStage(site.url);
  try {
    return await auditOn(stage, options);
  } finally {
    await stage.close();
    site.close();
  }
}
