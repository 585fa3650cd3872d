import { levelValues, requireCvar, type Group } from '../../../core/kernel/config/index.ts';
import {
  CINE,
  keyOf,
  LEVEL_NAMES,
  parseValue,
  quoted,
  type CvarValue,
  type KnownCvar,
} from '../../../core/kernel/cvars/index.ts';
import { causesOf, describeEntry } from '../../../core/devtools/inspect/index.ts';
import {
  describeCvar,
  describeValue,
  printChanges,
  printUnapplied,
  printUnmoved,
  printValue,
  show,
} from '../describe.ts';
import type { Shell, ShellCommand, ShellContext, Suggestion } from '../shell.ts';

function groupOf(name: string, { games }: Shell): Group | undefined {
  const game = games.current.value;
  return game && game.config().groups.get(name);
}

export function suggestCvars(shell: Shell): Suggestion[] {
  const { catalog, stateOf } = shell.settings();
  return [...catalog.values()].map(({ name, declaration }) => ({
    text: name,
    value: stateOf(name).value?.toString(),
    help: declaration?.help,
  }));
}

/** All the values of a cvar that has few. */
function choicesOf({ name, declaration }: KnownCvar, shell: Shell): readonly CvarValue[] {
  const group = groupOf(name, shell);
  if (group) return levelValues(group);
  return declaration?.type === 'bool' ? [false, true] : (declaration?.values ?? []);
}

export function suggestValues(cvar: KnownCvar, shell: Shell): Suggestion[] {
  return choicesOf(cvar, shell).map((value) =>
    typeof value === 'number' && value <= CINE
      ? { text: LEVEL_NAMES[value]!, value: String(value) }
      : { text: String(value) },
  );
}

/** Sets a cvar, or unsets it with `null`, and says what came of it. */
export async function assign(name: string, value: CvarValue | null, context: ShellContext): Promise<void> {
  const settings = context.settings();
  const changes = await settings.write({ [name]: value });
  printValue(name, context);
  printChanges(
    changes.filter((change) => change.name !== name),
    context,
  );
  const group = groupOf(name, context);
  if (group) printUnmoved(group, changes, settings, context.print);
}

/** `name` prints, `name ?` explains, and `name value` sets. */
export async function runCvar(cvar: KnownCvar, args: string[], context: ShellContext): Promise<void> {
  const value = args.join(' ');
  if (args.length && value !== '?') {
    const { error } = parseValue(cvar, value);
    if (error && value.includes(';')) throw new Error(`${error} Separate commands with |.`);
    return assign(cvar.name, value, context);
  }
  if (args.length) context.print(describeCvar(cvar));
  printValue(cvar.name, context);
}

const consoleEntries = (shell: Shell): Suggestion[] => {
  const { stateOf } = shell.settings();
  // A tier pick gives the groups entries at its layer too, but those go with the pick.
  return suggestCvars(shell).filter(({ text }) =>
    stateOf(text).stack.some((one) => one.layer === 'console' && !one.via),
  );
};

export const unset: ShellCommand = {
  name: 'unset',
  help: 'Takes back what the console set; all also ends every other experiment',
  parameters: [{ name: 'all|name', rest: 'words', suggest: (shell) => [...consoleEntries(shell), 'all'] }],
  async run(names, context) {
    const settings = context.settings();
    if (keyOf(names.join(' ')) === 'all') {
      const { undone, changes } = await settings.reset();
      printChanges(changes, context);
      return undone.length ? `Unset ${undone.join(', ')}.` : 'The console has set nothing.';
    }
    const set = consoleEntries(context).map(({ text }) => text);
    for (const { name } of names.map((one) => requireCvar(settings.catalog, one))) {
      if (set.includes(name)) await assign(name, null, context);
      else context.print(`The console has not set it. ${describeValue(settings.stateOf(name))}`, 'warning');
    }
    return undefined;
  },
};

/** A range with more whole numbers than this is too long to step through. */
const MAX_STEPS = 10;

/** What `toggle` steps a number through when 0 and 1 do not both fit it. */
function stepsOf({ name, declaration }: KnownCvar): number[] {
  const { type, min = -Infinity, max = Infinity } = declaration ?? {};
  if (type === 'int' && max - min < MAX_STEPS) return Array.from({ length: max - min + 1 }, (_, step) => min + step);
  throw new Error(`Give the values to step through: toggle ${name} a b`);
}

export const toggle: ShellCommand = {
  name: 'toggle',
  help: 'Flips a cvar, or steps it through its values or those given',
  parameters: [
    { name: 'name', suggest: suggestCvars },
    {
      name: 'values',
      optional: true,
      rest: 'words',
      suggest: (shell, [name]) => suggestValues(requireCvar(shell.settings().catalog, name!), shell),
    },
  ],
  run([name, ...given], context) {
    const { catalog, stateOf } = context.settings();
    const cvar = requireCvar(catalog, name!);
    const parsed = given.map((text) => {
      const { value, error } = parseValue(cvar, text);
      if (error !== undefined) throw new Error(error);
      return value;
    });
    const listed = parsed.length ? parsed : choicesOf(cvar, context);
    const now = stateOf(cvar.name).stack[0]?.value;
    const isSwitch = typeof now !== 'string' && [0, 1].every((value) => !parseValue(cvar, value).error);
    if (!listed.length && isSwitch) return assign(cvar.name, now ? 0 : 1, context);
    const values: readonly CvarValue[] = listed.length ? listed : stepsOf(cvar);
    return assign(cvar.name, values[(values.indexOf(now!) + 1) % values.length]!, context);
  },
};

export const why: ShellCommand = {
  name: 'why',
  help: 'Lists every entry that claims a cvar, strongest first',
  parameters: [{ name: 'name', suggest: suggestCvars }],
  run([name], context) {
    const { catalog, stateOf } = context.settings();
    const state = stateOf(requireCvar(catalog, name!).name);
    const lines = state.stack.flatMap((entry, index) => [
      `  ${index ? 'overridden' : 'in force  '}  ${show(entry.value)}  ${describeEntry(entry)}${entry.reason ? `: ${entry.reason}` : ''}`,
      ...causesOf(entry, (other) => stateOf(other).stack).map(
        (cause) => `                because ${cause.name} = ${show(cause.value)} by ${describeEntry(cause)}`,
      ),
    ]);
    context.print([describeValue(state), ...lines].join('\n'));
    printUnapplied([state], context);
  },
};

export const dumpCvars: ShellCommand = {
  name: 'DumpCVars',
  help: 'Lists the cvars with their values and sources',
  parameters: [{ name: 'prefix', optional: true }],
  run([prefix = ''], context) {
    const { catalog, stateOf } = context.settings();
    const keys = [...catalog.keys()].filter((key) => key.startsWith(keyOf(prefix))).sort();
    const states = keys.map((key) => stateOf(catalog.get(key)!.name));
    context.print(states.map(describeValue).join('\n') || `No cvar starts with ${quoted(prefix)}.`);
    printUnapplied(states, context);
  },
};
