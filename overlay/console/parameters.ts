// What follows from the parameters that a command declares.
import { quoted } from '../../core/kernel/cvars/index.ts';
import type { Parameter, Shell, ShellCommand, Suggestion } from './shell.ts';

/** For a command that passes its arguments on, and so has no usage line to show. */
export const ANY_ARGUMENTS: Parameter[] = [{ name: 'arguments', optional: true, rest: 'words' }];

export function usageOf({ name, parameters = [] }: ShellCommand): string {
  if (parameters === ANY_ARGUMENTS) return name;
  const shown = parameters.map((parameter) => {
    const text = parameter.name + (parameter.rest === 'words' ? '…' : '');
    return parameter.optional ? `[${text}]` : `<${text}>`;
  });
  return [name, ...shown].join(' ');
}

/** The arguments that the words after a command's name come to. Throws if there are too few or too many. */
export function argumentsOf(command: ShellCommand, words: string[]): string[] {
  const { parameters = [] } = command;
  const last = parameters.length - 1;
  const rest = parameters[last]?.rest;
  const missing = parameters[words.length];
  const extra = rest ? undefined : words[parameters.length];
  const usage = `Usage: ${usageOf(command)}`;
  if (missing && !missing.optional) throw new Error(usage);
  if (extra !== undefined) throw new Error(`${usage}\n  There is no place for ${quoted(extra)}, so nothing was done.`);
  return rest === 'phrase' && !missing ? [...words.slice(0, last), words.slice(last).join(' ')] : words;
}

/** What could follow these words after a command's name. */
export function suggestArgument({ parameters = [] }: ShellCommand, words: string[], shell: Shell): Suggestion[] {
  const parameter = parameters[words.length] ?? parameters.find(({ rest }) => rest === 'words');
  return (parameter?.suggest?.(shell, words) ?? []).map((one) => (typeof one === 'string' ? { text: one } : one));
}
