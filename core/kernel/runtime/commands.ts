import { findCvar, namesIn, requireFreeName } from '../config/index.ts';
import { didYouMean, keyOf, quoted } from '../cvars/index.ts';
import type { Command } from './api.ts';
import type { Setup } from './requests.ts';
import type { Store } from './store.ts';

export interface Commands {
  /** Replaced whenever it changes. */
  list: Setup['commands'];
  add(this: void, name: string, command: Command): () => void;
  /** Resolves to what the command wants printed. */
  run(name: string, args: string[]): Promise<string | undefined>;
}

export function createCommands({ project, frames }: Store): Commands {
  const named = new Map<string, { name: string; command: Command }>();

  function changed(): void {
    commands.list = [...named.values()].map(({ name, command }) => ({ name, help: command.help }));
    // The tools look again after every apply.
    frames.requestApply();
  }

  const commands: Commands = {
    list: [],
    add(name, command) {
      const key = keyOf(name);
      requireFreeName(name, named.has(key) || !!findCvar(project.config.catalog, name)?.declaration);
      const entry = { name, command };
      named.set(key, entry);
      changed();
      return () => {
        if (named.get(key) === entry) named.delete(key);
        changed();
      };
    },
    async run(name, args) {
      const command = named.get(keyOf(name))?.command;
      if (!command) throw new Error(`Unknown command ${quoted(name)}.${didYouMean(name, namesIn(named))}`);
      const output: unknown = await command.run(...args);
      return typeof output === 'string' ? output : JSON.stringify(output);
    },
  };
  return commands;
}
