import { resolve, type Override, type Resolution } from '../../../core/cascade/index.ts';
import { choosesLevels, compile, findProfile, levelValues, type Config } from '../../../core/config/index.ts';
import type { CvarValue } from '../../../core/cvars/index.ts';
import { consoleEntriesOf, describeEntry } from '../../../core/tools/index.ts';
import { situationOf, type GameState } from './game.ts';
import { levelSource, showValue } from './wording.ts';

type Source = Pick<GameState, 'config' | 'situation' | 'overrides' | 'selection'>;

/** Where the lines are to go: a profile, or with `level` a section such as `ShadowQuality@1`. */
export interface IniTarget {
  name: string;
  level?: { group: string; value: number };
}

export interface IniExport {
  text: string;
  /** At the end of this file, no other line of the section can undo them. */
  file: string;
  /** Each way in which the pasted lines would differ from the experiments. */
  warnings: string[];
}

const MAX_WARNINGS = 20;

export function iniTargets({ groups, profiles }: Config): IniTarget[] {
  const levels = [...groups.values()].flatMap((group) =>
    levelValues(group).map((value) => ({ name: levelSource(group, value), level: { group: group.name, value } })),
  );
  return [...levels, ...[...profiles.values()].map(({ name }) => ({ name }))];
}

function iniValue(value: CvarValue): string {
  const text = String(value);
  return /^[\w.+-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function linesFor(config: Config, target: IniTarget, experiments: Override[]): string[] {
  if (target.level) return [`[${target.name}]`, ...experiments.map(({ name, value }) => `${name}=${iniValue(value)}`)];
  const present = new Set(findProfile(config.profiles, target.name)!.entries.map(({ name }) => name));
  // `+` adds nothing if the same line is there already, even one that a later line beats.
  const line = ({ name, value }: Override): string =>
    `${present.has(name) ? '.' : '+'}CVars=${name}=${iniValue(value)}`;
  return [`[${target.name} DeviceProfile]`, ...experiments.map(line)];
}

/** The last file that has lines of the target's kind. */
function fileFor({ sections, sources: { files } }: Config, target: IniTarget): string {
  const kin = sections.filter(({ kind }) => kind === (target.level ? 'level' : 'profile'));
  const used = new Set(kin.flatMap((section) => [section, ...section.statements].map(({ file }) => file)));
  return (files.findLast(({ name }) => used.has(name)) ?? files.at(-1))?.name ?? 'DefaultDeviceProfiles.ini';
}

function withPasted({ sources }: Config, file: string, text: string): Config {
  const files = sources.files.length ? sources.files : [{ name: file, text: '' }];
  const last = files.findLastIndex(({ name }) => name === file);
  return compile({ ...sources, files: files.with(last, { name: file, text: `${files[last]!.text}\n${text}` }) });
}

function differences(wanted: Resolution, pasted: Resolution, experiments: Override[]): string[] {
  const differs = (name: string): boolean =>
    wanted.stacks.get(name)?.[0]?.value !== pasted.stacks.get(name)?.[0]?.value;
  // Whatever follows from an experiment that lost would only bury it.
  const lost = experiments.map(({ name }) => name).filter(differs);
  return (lost.length ? lost : [...wanted.stacks.keys()].filter(differs)).slice(0, MAX_WARNINGS).map((name) => {
    const top = pasted.stacks.get(name)?.[0];
    return `${name} would be ${showValue(top?.value)}${top ? `: ${describeEntry(top)} outranks these lines` : ''}.`;
  });
}

/** Writes the console's entries as ini lines, and tries them out on a copy of the config. */
export function exportIni(game: Source, target: IniTarget): IniExport {
  const { config, selection, overrides } = game;
  const situation = situationOf(game);
  const { level } = target;
  const all = consoleEntriesOf(game);
  const experiments = all.filter(({ name }) => !level || !choosesLevels(name));
  const warnings = all
    .filter((one) => !experiments.includes(one))
    .map(({ name }) => `${name} is left out: a level cannot choose a level or a tier. A profile can.`);

  const levelOf = (group: string): number =>
    resolve(config, situation, overrides).stacks.get(group)![0]!.value as number;
  const inForce = level
    ? levelSource(config.groups.get(level.group)!, levelOf(level.group)) === target.name
    : selection.chain.includes(target.name);
  if (!inForce) warnings.push(`${target.name} is not in force now, so the lines will count only where it is.`);
  const where = inForce || level ? situation : { ...situation, profile: target.name };
  const chosen: Override[] = level && !inForce ? [{ layer: 'console', name: level.group, value: level.value }] : [];

  const text = `${linesFor(config, target, experiments).join('\n')}\n`;
  const file = fileFor(config, target);
  const others = overrides.filter((one) => !experiments.includes(one));
  const wanted = resolve(config, where, [...overrides, ...chosen]);
  const pasted = resolve(withPasted(config, file, text), where, [...others, ...chosen]);
  return { text, file, warnings: [...warnings, ...differences(wanted, pasted, experiments)] };
}
