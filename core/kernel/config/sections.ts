import { CINE, isCvarName, keyOf, LEVEL_NAMES, parseIndex, quoted } from '../cvars/index.ts';
import type { Complain, Place } from './diagnostic.ts';
import { readLines, splitAssignment, type ConfigFile } from './lines.ts';

export type Operator = '' | '+' | '.' | '-' | '!';

export interface Statement extends Place {
  operator: Operator;
  key: string;
  value: string | undefined;
  fault: string | undefined;
}

export interface Section extends Place {
  /** `other` is whatever only Unreal reads, and the lines above a file's first header. */
  kind: 'level' | 'profile' | 'project' | 'rules' | 'scores' | 'other';
  /** The group of a level, the name of a profile, or else the header's text. */
  name: string;
  level?: number | 'Cine';
  statements: Statement[];
}

type Heading = Pick<Section, 'kind' | 'name' | 'level'>;

export const PROJECT_SECTIONS = ['SystemSettings', 'ConsoleVariables', 'ScalabilityGroups'];

/** `Mobile + Boss` is `Mobile+Boss`. */
export const profileName = (text: string): string =>
  text
    .split('+')
    .map((part) => part.trim())
    .join('+');

function classify(name: string): Heading {
  const key = keyOf(name);
  if (/\sdeviceprofile$/.test(key))
    return { kind: 'profile', name: profileName(name.slice(0, -'DeviceProfile'.length)) };
  if (PROJECT_SECTIONS.some((section) => keyOf(section) === key)) return { kind: 'project', name };
  if (key === 'gpuscores') return { kind: 'scores', name };
  if (/^(\/script\/androiddeviceprofileselector\.android)?deviceprofilematchingrules$/.test(key)) {
    return { kind: 'rules', name: 'DeviceProfileMatchingRules' };
  }
  const [group = '', written = '', extra] = name.split('@', 3).map((part) => part.trim());
  const level = parseIndex(written, LEVEL_NAMES) ?? -1;
  if (!isCvarName(group) || extra !== undefined || level < 0 || level % 1) return { kind: 'other', name };
  return { kind: 'level', name: group, level: level === CINE && keyOf(written) === 'cine' ? 'Cine' : level };
}

/** Gathers the statements of all files by section, in order of first appearance. Repeated sections merge. */
export function readSections(files: readonly ConfigFile[], complain: Complain): Section[] {
  const sections = new Map<string, Section>();
  const open = (heading: Heading, { file, line }: Place): Statement[] => {
    const id = `${heading.kind} ${heading.level} ${keyOf(heading.name)}`;
    if (!sections.has(id)) sections.set(id, { ...heading, file, line, statements: [] });
    return sections.get(id)!.statements;
  };

  for (const source of files) {
    let statements: Statement[] | undefined;
    for (const place of readLines(source, complain)) {
      const { file, line, text, fault } = place;
      if (text[0] === '[') {
        const name = /^\[([^\]]*)\]\s*(#|$)/.exec(text)?.[1];
        if (name === undefined) complain(place, 'syntax', `The header ${quoted(text)} must end with ].`);
        else if (fault) complain(place, 'syntax', fault);
        // What follows a broken header must not land in the section above it.
        statements = name === undefined || fault ? [] : open(classify(name.trim()), place);
      } else if (!'@*'.includes(text[0]!)) {
        const operator = '+.-!'.includes(text[0]!) ? (text[0] as Operator) : '';
        const [key, value] = splitAssignment(text.slice(operator.length));
        (statements ??= open({ kind: 'other', name: '' }, place)).push({ file, line, operator, key, value, fault });
      }
    }
  }
  return [...sections.values()];
}

/** Whether a statement is whole. If it is not, says why. */
export function isSound(statement: Statement, complain: Complain): boolean {
  const { operator, key, value, fault } = statement;
  const whole = key !== '' && (value !== undefined || operator === '!');
  if (fault || !whole)
    complain(statement, 'syntax', fault ?? `Expected name=value, not ${quoted(key || `=${value}`)}.`);
  return whole && !fault;
}
