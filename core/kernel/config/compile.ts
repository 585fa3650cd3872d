import type { CvarValue, Declarations } from '../cvars/index.ts';
import type { GpuScores } from '../device/index.ts';
import { binder, createCatalog, type Catalog } from './catalog.ts';
import { complainInto, type Diagnostic } from './diagnostic.ts';
import type { Entry } from './entry.ts';
import { readAssignments, readGroups, type Group } from './groups.ts';
import type { ConfigFile } from './lines.ts';
import { readProfiles, type Profiles } from './profiles.ts';
import { readRules, type Rule } from './rules.ts';
import { readScores } from './scores.ts';
import { isSound, readSections, type Section, type Statement } from './sections.ts';

/** What a game's authors wrote. Plain data, so the tools can compile their own copy. */
export interface Sources {
  cvars?: Declarations;
  files: readonly ConfigFile[];
  settings?: Record<string, CvarValue | undefined>;
}

/** Sources, read and type-checked once so that resolving is quick. Whatever was faulty is left out. */
export interface Config {
  sources: Required<Sources>;
  catalog: Catalog;
  defaults: Entry[];
  groups: Map<string, Group>;
  project: Entry[];
  profiles: Profiles;
  rules: Rule[];
  scores: GpuScores;
  sections: Section[];
  errors: Diagnostic[];
}

/** Never throws over anything in the files: their faults are in `errors`. */
export function compile({ cvars = {}, files, settings = {} }: Sources): Config {
  const errors: Diagnostic[] = [];
  const complain = complainInto(errors, 'error');
  const catalog = createCatalog(cvars);
  const bind = binder(catalog, complain);

  const sections = readSections(files, complain);
  for (const section of sections) {
    if (section.kind !== 'other') section.statements = section.statements.filter((one) => isSound(one, complain));
  }
  const ofKind = (kind: Section['kind']): Section[] => sections.filter((section) => section.kind === kind);
  const statementsOf = (kind: Section['kind']): Statement[] => ofKind(kind)[0]?.statements ?? [];

  const defaults = [...catalog.values()].flatMap(({ name, declaration }): Entry[] =>
    declaration!.type === 'level' ? [] : [{ name, value: declaration!.default, layer: 'default', source: 'default' }],
  );
  const groups = readGroups(sections, catalog, bind);
  const project = [
    ...ofKind('project').flatMap((section) =>
      readAssignments(section, { layer: 'project', source: section.name }, bind),
    ),
    ...Object.entries(settings).flatMap(([name, value]) =>
      value === undefined ? [] : (bind(name, value, { layer: 'project', source: 'settings' }) ?? []),
    ),
  ];
  const profiles = readProfiles(sections, bind, complain);
  const rules = readRules(statementsOf('rules'), profiles, complain);
  const scores = readScores(statementsOf('scores'), complain);
  return {
    sources: { cvars, files, settings },
    catalog,
    defaults,
    groups,
    project,
    profiles,
    rules,
    scores,
    sections,
    errors,
  };
}
