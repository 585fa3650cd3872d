// Where each tuned value belongs in the ini files, and what they would be with it. Pure: the hub does the writing.
import { resolve, type Override, type Resolution, type Situation } from '../../kernel/cascade/index.ts';
import {
  choosesLevels,
  compile,
  findCvar,
  levelInUse,
  membersOf,
  newFaults,
  requireCvar,
  type Config,
  type ConfigFile,
  type Diagnostic,
  type Entry,
  type Section,
} from '../../kernel/config/index.ts';
import { headingOf, keyOf, QUALITY_TIER, type CvarValue } from '../../kernel/cvars/index.ts';
import type { Setup, Snapshot } from '../../kernel/runtime/index.ts';
import { check, levelEntries, profileEntries } from '../check/index.ts';
import { consoleEntriesOf, describeEntry } from '../inspect/index.ts';
import type { Revision } from '../protocol/index.ts';
import { appendSection, hunkBetween, iniValue, insertAfter, replaceValue, type Hunk } from './ini-editor.ts';

/** A device, and what is set on it. */
export interface Running {
  situation: Situation;
  overrides: Override[];
}

export interface Tuned extends Running, Pick<Snapshot, 'emulation' | 'typed'> {
  config: Config;
  setup: Pick<Setup, 'adapterFiles'>;
}

/** In place of a section's header: the value stays an experiment. */
export const UNSAVED = '';

export interface PlannedValue {
  name: string;
  value: CvarValue;
  /** The header of its section, such as `ShadowQuality@0` or `Mobile_Low DeviceProfile`. */
  place: string;
  /** Why it is saved only if it is picked by name. */
  caution?: string;
  /** None if it is not saved. Its lines are counted with the edits before it made. */
  edit?: Hunk & { file: string };
}

export interface SavePlan {
  values: PlannedValue[];
  /** The names of those that are saved. */
  saved: string[];
  revision: Revision;
  /** The config with the edits. */
  config: Config;
  /** What the checker finds in it that it did not find before. */
  findings: Diagnostic[];
  /** Each way in which the game would differ from how it is now. */
  warnings: string[];
}

const PROFILE = ' DeviceProfile';
const MAX_WARNINGS = 20;

const headerOf = ({ layer, source }: Entry): string => (layer === 'profile' ? source + PROFILE : source);

const entriesOf = (config: Config): Entry[] => [...levelEntries(config), ...config.project, ...profileEntries(config)];

const kindOf = (place: string): Section['kind'] =>
  place.endsWith(PROFILE) ? 'profile' : place.includes('@') ? 'level' : 'project';

function isSection({ kind, name, level }: Section, place: string): boolean {
  const header = kind === 'profile' ? name + PROFILE : kind === 'level' ? `${name}@${level}` : name;
  return keyOf(header) === keyOf(place);
}

/** Every section that can hold a cvar. A member is offered its own group's levels. */
export function placesFor({ groups, profiles, project }: Config, name: string): string[] {
  const all = choosesLevels(name) ? [] : [...groups.values()];
  const own = all.filter((group) => membersOf(group).has(name));
  const levels = (own.length ? own : all).flatMap((group) => [...group.levels.values()].map(({ source }) => source));
  const sections = project.flatMap(({ file, source }) => (file === undefined ? [] : source));
  return [
    ...levels,
    ...[...profiles.values()].map((one) => one.name + PROFILE),
    ...new Set([...sections, 'SystemSettings']),
  ];
}

/** Where a designer would put a value: the line that holds it now, or else its group's level, or else the profile. */
function usualPlace({ groups }: Config, { stacks, selection }: Resolution, name: string): string {
  const profile = selection.profile + PROFILE;
  const holder = stacks.get(name)!.find(({ layer }) => ['profile', 'project', 'scalability'].includes(layer));
  if (holder) return holder.file === undefined ? profile : headerOf(holder);
  const group = [...groups.values()].find((one) => membersOf(one).has(name));
  return group ? `${headingOf(group.name)}@${levelInUse(group, stacks.get(group.name)![0]!.value as number)}` : profile;
}

function cautionAbout({ config, emulation, typed }: Tuned, name: string, value: CvarValue): string | undefined {
  if (emulation?.console && typed[name] !== value) return 'it came with the device report';
  if (findCvar(config.catalog, name)!.declaration?.cheat) return 'it is a cheat';
  return name === QUALITY_TIER ? 'every device of the profile would get that tier' : undefined;
}

/** The last of the project's files that has the section, or else its like. A new one, if all are named for another kind. */
function fileFor(own: ConfigFile[], place: string): ConfigFile {
  const kind = kindOf(place);
  const lastWith = (test: (section: Section) => boolean): ConfigFile | undefined =>
    own.findLast((file) => compile({ files: [file] }).sections.some(test));
  const [otherKind, name] =
    kind === 'profile'
      ? [/scalability|budget/i, 'DefaultDeviceProfiles.ini']
      : [/profile|budget/i, 'DefaultScalability.ini'];
  return (
    lastWith((section) => isSection(section, place)) ??
    lastWith((section) => section.kind === kind) ??
    own.findLast((file) => !otherKind.test(file.name)) ?? { name, text: '' }
  );
}

/** Ways to write a value, the neatest first. The later ones are for where `+`, `-` or a stray `\` defeats the earlier. */
function* waysToWrite(own: ConfigFile[], { name, value, place }: PlannedValue, holder?: Entry): Generator<ConfigFile> {
  const holding = own.find((file) => file.name === holder?.file);
  if (holding && holder!.value === value) yield holding;
  if (holding) yield { name: holding.name, text: replaceValue(holding.text, holder!.line!, name, value) };
  const file = fileFor(own, place);
  const section = compile({ files: [file] }).sections.find((one) => isSection(one, place));
  for (const list of kindOf(place) === 'profile' ? ['+CVars=', '.CVars='] : ['']) {
    const statement = `${list}${name}=${iniValue(value)}`;
    if (section)
      yield { name: file.name, text: insertAfter(file.text, (section.statements.at(-1) ?? section).line, statement) };
    yield { name: file.name, text: appendSection(file.text, place, statement) };
  }
}

/** The first way that gives the section the value and changes no other, or nothing if there is none. */
function write(
  config: Config,
  adapterFiles: number,
  planned: PlannedValue,
): [Config, PlannedValue['edit']] | undefined {
  const { files } = config.sources;
  const own = files.slice(adapterFiles);
  const isIt = (entry: Entry): boolean =>
    entry.name === planned.name && keyOf(headerOf(entry)) === keyOf(planned.place);
  const othersIn = (one: Config): string =>
    JSON.stringify(entriesOf(one).flatMap((entry) => (isIt(entry) ? [] : [entry.source, entry.name, entry.value])));
  for (const file of waysToWrite(own, planned, entriesOf(config).findLast(isIt))) {
    const old = own.find(({ name }) => name === file.name);
    const edited = old ? files.map((one) => (one === old ? file : one)) : [...files, file];
    const next = compile({ ...config.sources, files: edited });
    if (entriesOf(next).findLast(isIt)?.value === planned.value && othersIn(next) === othersIn(config)) {
      return [next, { file: file.name, ...hunkBetween(old?.text ?? '', file.text) }];
    }
  }
  return undefined;
}

const moved = (a: Resolution, b: Resolution): string[] =>
  [...b.stacks].flatMap(([name, [top]]) => (a.stacks.get(name)?.[0]?.value === top?.value ? [] : name));

function differences(now: Resolution, then: Resolution, saved: string[]): string[] {
  const all = moved(now, then);
  // Whatever follows from a value that lost would only bury it.
  const lost = all.filter((name) => saved.includes(name));
  return (lost.length ? lost : all).slice(0, MAX_WARNINGS).map((name) => {
    const top = then.stacks.get(name)![0];
    return `On this device ${name} would be ${top ? `${top.value}, from ${describeEntry(top)}` : 'unset'}.`;
  });
}

/** A measurement moves a group through its levels for a moment, and says nothing of where a value belongs. */
export const withoutMeasurement = (overrides: Override[]): Override[] =>
  overrides.filter(({ layer }) => layer !== 'measure');

export interface Picks {
  /** The user's own choice of a section, by cvar. */
  places?: ReadonlyMap<string, string>;
  /** If there are any, these cvars are saved and no others. */
  names?: string[];
}

/** Writes the console's entries into a copy of the config. Throws for a name that has no entry. */
export function planSave(game: Tuned, { places, names = [] }: Picks = {}): SavePlan {
  const { situation, setup } = game;
  const overrides = withoutMeasurement(game.overrides);
  const now = resolve(game.config, situation, overrides);
  const warnings: string[] = [];
  let { config } = game;
  const experiments = consoleEntriesOf(game).flatMap(
    ({ name }) => now.stacks.get(name)?.find(({ layer, via }) => layer === 'console' && !via) ?? [],
  );
  const named = names.map((written) => requireCvar(config.catalog, written).name);
  const unset = named.find((name) => !experiments.some((entry) => entry.name === name));
  if (unset) throw new Error(`Nothing was saved. The console has not set ${unset}.`);
  const values = experiments.map(({ name, value }): PlannedValue => {
    const caution = cautionAbout(game, name, value);
    const isWanted = named.length ? named.includes(name) : !caution;
    const place = places?.get(name) ?? (isWanted ? usualPlace(game.config, now, name) : UNSAVED);
    const planned = { name, value, place, caution };
    if (planned.place === UNSAVED) return planned;
    const written = write(config, setup.adapterFiles, planned);
    if (written) config = written[0];
    else warnings.push(`${name} is not saved: [${planned.place}] would not read back as this value.`);
    return { ...planned, edit: written?.[1] };
  });

  const saved = values.flatMap(({ name, edit }) => (edit ? name : []));
  const left = overrides.filter(({ layer, name }) => layer !== 'console' || !saved.includes(name));
  const findingsIn = ({ sources }: Config): Diagnostic[] => check(sources.files, sources);
  const ownFiles = ({ sources }: Config): ConfigFile[] => sources.files.slice(setup.adapterFiles);
  return {
    values,
    saved,
    config,
    revision: { before: ownFiles(game.config), after: ownFiles(config) },
    findings: saved.length ? newFaults(findingsIn(config), findingsIn(game.config)) : [],
    warnings: [...warnings, ...differences(now, resolve(config, situation, left), saved)],
  };
}

/** Whether the edits change any value on a device. */
export function reaches(before: Config, after: Config, { situation, overrides }: Running): boolean {
  const on = (config: Config): Resolution => resolve(config, situation, withoutMeasurement(overrides));
  return moved(on(before), on(after)).length > 0;
}

/** The profiles that a device can be given, and on which the edits change a value in the game's present state. */
export function profilesReached({ config, situation }: Tuned, plan: SavePlan): string[] {
  const stock = [...config.profiles.values()].flatMap(({ name, stock: isStock }) => (isStock ? name : []));
  return [...new Set([...stock, ...config.rules.map(({ profile }) => profile.name)])].filter((profile) =>
    reaches(config, plan.config, { situation: { ...situation, profile }, overrides: [] }),
  );
}

/** The edits as ini text, each beneath a comment that says where it goes. */
export function editsAsIni({ values }: SavePlan): string {
  return values
    .flatMap(({ place, edit }) => {
      if (!edit?.added.length) return [];
      const { file, line, removed, added } = edit;
      const lines = added.filter((row) => row && row !== `[${place}]`);
      const where = removed.length
        ? `replace line ${line}`
        : lines.length < added.length
          ? 'add at the end'
          : `add as line ${line}`;
      return `; ${file}: ${where}\n[${place}]\n${lines.join('\n')}\n`;
    })
    .join('\n');
}
