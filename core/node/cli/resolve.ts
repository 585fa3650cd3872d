import { parseArgs } from 'node:util';
import { expandVariant, resolve, type Override, type Situation } from '../../kernel/cascade/index.ts';
import { checkUnapplied } from '../../devtools/check/index.ts';
import {
  compile,
  complainInto,
  requireCvar,
  splitAssignment,
  type Config,
  type Diagnostic,
} from '../../kernel/config/index.ts';
import { cvar, didYouMean, keyOf, parseValue, QUALITY_TIER } from '../../kernel/cvars/index.ts';
import { mergeFacts } from '../../kernel/device/index.ts';
import { whyRefused } from '../../kernel/runtime/index.ts';
import { statesOf } from '../../devtools/inspect/index.ts';
import { formatFindings, readProject } from '../read-project.ts';
import {
  DEVICE_FLAGS,
  readDeviceFlags,
  readDisplay,
  readFlag,
  readTier,
  requirePaths,
  text,
  texts,
  toggle,
} from './flags.ts';
import { printable } from './output.ts';
import { printDifferences, printResolution } from './print-resolution.ts';

const OPTIONS = {
  ...DEVICE_FLAGS,
  profile: text,
  diff: text,
  tier: text,
  'player-tier': text,
  state: text,
  display: text,
  power: text,
  set: texts,
  cvars: text,
  json: toggle,
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

const MAX_PRINTED_FINDINGS = 20;

function situationOf(flags: Flags): Situation {
  const power = readFlag('power', flags.power, cvar.enum('docked', { values: ['docked', 'battery'] }));
  const device = mergeFacts(readDeviceFlags(flags), { display: readDisplay(flags.display), power });
  const canDetect = device.renderer !== undefined || device.handheld || device.maxTexture;
  const tier = readTier('tier', flags.tier) ?? (canDetect ? undefined : 'epic');
  return { device, tier, profile: flags.profile, state: flags.state };
}

export function readSetting(assignment: string): [name: string, value: string] {
  const [name, value] = splitAssignment(assignment);
  if (value === undefined) throw new Error(`--set takes name=value, not "${assignment}".`);
  return [name, value];
}

/** Throws if the console would not take it. */
export function checkSetting([name, value]: [string, string], { catalog }: Config): void {
  const known = requireCvar(catalog, name);
  const refused = whyRefused(known, 'console', true) ?? parseValue(known, value).error;
  if (refused) throw new Error(refused);
}

function overridesOf(flags: Flags, config: Config): Override[] {
  const overrides = (flags.set ?? []).map(readSetting).map(([name, value]): Override => {
    checkSetting([name, value], config);
    return { layer: 'console', name, value };
  });
  const pick = readTier('player-tier', flags['player-tier']);
  return pick ? [{ layer: 'player', name: QUALITY_TIER, value: pick }, ...overrides] : overrides;
}

/** What was left out of the answer, and why. */
function omissionsOf(config: Config): Diagnostic[] {
  const omissions = [...config.errors];
  checkUnapplied(config, complainInto(omissions, 'warning'));
  return omissions;
}

/** A game may enter any state, so a mistyped one still has an answer. */
export function warnOfIdleState(state: string, config: Config): void {
  const states = statesOf(config);
  if (states.some((known) => keyOf(known) === keyOf(state))) return;
  console.error(printable(`No profile has a variant for the state ${state}.${didYouMean(state, states)}`));
}

export async function resolveCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const situation = situationOf(flags);
  const { files, sources, skipped } = await readProject(requirePaths(positionals), flags.cvars);
  const config = compile(sources);
  const overrides = overridesOf(flags, config);
  const resolveAs = (profile?: string) => resolve(config, expandVariant(config, { ...situation, profile }), overrides);
  const first = resolveAs(flags.profile);
  const second = flags.diff === undefined ? undefined : resolveAs(flags.diff);

  const unread = config.errors.filter(({ code }) => code === 'limit' || code === 'encoding');
  const fatal = [...unread, ...first.selection.faults, ...(second?.selection.faults ?? [])];
  const findings = fatal.length ? fatal : [...omissionsOf(config), ...skipped];
  if (findings.length) console.error(printable(formatFindings(findings.slice(0, MAX_PRINTED_FINDINGS), files)));
  if (findings.length > MAX_PRINTED_FINDINGS) console.error('Run cvarcade check for the rest.');
  if (fatal.length) return 1;
  if (flags.state) warnOfIdleState(flags.state, config);

  if (second) printDifferences(first, second, flags.json);
  else printResolution(first, flags.json);
  return 0;
}
