// What the console says about cvars.
import { describeEntry, describeFlags, describeUnapplied } from '../../core/devtools/inspect/index.ts';
import { membersOf, type Group } from '../../core/kernel/config/index.ts';
import { allowedValues, type CvarValue, type KnownCvar } from '../../core/kernel/cvars/index.ts';
import type { Change, CvarState } from '../../core/kernel/runtime/index.ts';
import { alignRows } from '../../core/kernel/support/index.ts';
import type { Settings } from './settings.ts';
import type { Print, Shell } from './shell.ts';

export const show = (value: CvarValue | undefined): string => (value === undefined ? 'unset' : `"${value}"`);

const awaitsRestart = ({ value, stack: [top] }: CvarState): boolean => !!top && top.value !== value;

/** Such as `r.DetailMode = "1"      LastSetBy: Scalability (EffectsQuality@1, DefaultScalability.ini:4)`. */
export function describeValue(state: CvarState): string {
  const { name, value, stack } = state;
  if (!stack[0]) return `${name} is not set.`;
  const setBy = describeEntry(stack[0]);
  return awaitsRestart(state)
    ? `${name} = ${show(value)}      Needs a restart to be ${show(stack[0].value)}, set by ${setBy}`
    : `${name} = ${show(value)}      LastSetBy: ${setBy}`;
}

export function printValue(name: string, shell: Shell): void {
  const state = shell.settings().stateOf(name);
  shell.print(describeValue(state), awaitsRestart(state) ? 'warning' : 'plain');
  printUnapplied([state], shell);
}

export function describeCvar({ name, declaration }: KnownCvar): string {
  if (!declaration) return `${name}: the config names it, but the game does not declare it.`;
  const initial = declaration.type === 'level' ? [] : [`default ${show(declaration.default)}`];
  const facts = [`Takes ${allowedValues(declaration)}`, ...initial, ...describeFlags(declaration)];
  return `${name}: ${declaration.help ?? 'no help was written.'}\n  ${facts.join('; ')}.`;
}

const WIDEST_COLUMN = 40;

export const table = (rows: string[][]): string =>
  alignRows(rows, WIDEST_COLUMN)
    .map((line) => `  ${line}`)
    .join('\n');

/** Warns of those of some cvars that are limits which nothing applies. */
export function printUnapplied(cvars: { name: string }[], { settings, print }: Shell): void {
  const names = cvars.map(({ name }) => name);
  for (const line of describeUnapplied(settings().unapplied(), names)) print(line, 'warning');
}

export function printChanges(changes: Change[], shell: Shell): void {
  const rows = changes.map(({ name, from, to, cause }) => [
    name,
    `${show(from)} → ${show(to)}`,
    cause ? describeEntry(cause) : '',
  ]);
  if (rows.length) shell.print(table(rows));
  printUnapplied(changes, shell);
}

/** Says why each cvar that `via` has an entry on did not take that entry's value. Returns their names. */
export function printHeld(via: string, names: Iterable<string>, { stateOf }: Settings, print: Print): string[] {
  return [...names].filter((name) => {
    const state = stateOf(name);
    const [top] = state.stack;
    const wanted = state.stack.find((entry) => entry.via === via);
    if (!top || !wanted) return false;
    if (wanted !== top) {
      const held = `  ${name} stays ${show(state.value)}, held by ${describeEntry(top)}`;
      print(`${held}, which outranks ${show(wanted.value)} from ${wanted.source}`, 'warning');
    } else if (awaitsRestart(state)) print(`  ${describeValue(state)}`, 'warning');
    return wanted !== top || awaitsRestart(state);
  });
}

/** Names each member of a group that did not move, and what holds it. */
export function printUnmoved(group: Group, changes: Change[], settings: Settings, print: Print): void {
  const members = membersOf(group);
  // A percentage sets a cvar that no section names.
  for (const { name } of settings.catalog.values()) {
    if (settings.stateOf(name).stack.some(({ via }) => via === group.name)) members.add(name);
  }
  for (const { name } of changes) members.delete(name);
  for (const name of printHeld(group.name, members, settings, print)) members.delete(name);
  const rows = [...members].map(settings.stateOf).map(({ name, value, stack: [top] }) => {
    return [name, `stays ${show(value)}`, top ? describeEntry(top) : ''];
  });
  if (rows.length) print(table(rows));
}
