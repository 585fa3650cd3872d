import { signal } from '@preact/signals';
import { keyOf } from '../../core/kernel/cvars/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { ask } from '../../core/devtools/inspect/index.ts';
import { profileScalability, scalabilityAuto } from './commands/auto.ts';
import { dumpCvars, toggle, unset, why } from './commands/cvars.ts';
import { game, help, statCommand, type StatDisplay } from './commands/general.ts';
import { profileGpu } from './commands/profile-gpu.ts';
import { listTextures } from './commands/resources.ts';
import { save } from './commands/save.ts';
import { scalability, tier } from './commands/scalability.ts';
import { aliasCommands, shortcutCommands } from './commands/shortcuts.ts';
import { override, restore, state } from './commands/situation.ts';
import { gamesAmong, type Games } from './games.ts';
import { createInterpreter, type Interpreter } from './interpreter.ts';
import { createLog, type Log } from './log.ts';
import { ANY_ARGUMENTS } from './parameters.ts';
import { openPreferences, type Preferences } from './preferences.ts';
import { createPrompt, type Prompt } from './prompt.ts';
import { settingsOf } from './settings.ts';
import type { Print, Shell, ShellCommand } from './shell.ts';

/** The console of a page, without its view. */
export interface ConsoleModel extends Interpreter {
  log: Log;
  preferences: Preferences;
  prompt: Prompt;
}

const GAME_COMMANDS: ShellCommand[] = [
  help,
  dumpCvars,
  why,
  unset,
  toggle,
  scalabilityAuto,
  scalability,
  profileScalability,
  profileGpu,
  listTextures,
  tier,
  state,
  override,
  restore,
  save,
];

/** The game's own commands come first, so that one of them can take a name of ours. */
function commandsOf(runtime: Runtime | undefined): ShellCommand[] {
  const own = (runtime?.setup().commands ?? []).map(
    ({ name, help: about = "The game's own command" }): ShellCommand => ({
      name,
      help: about,
      parameters: ANY_ARGUMENTS,
      run: async (args) => (await ask(runtime!, { type: 'run', name, args })).output,
    }),
  );
  return [...own, ...GAME_COMMANDS];
}

/** For lines that come over a port. Keys, aliases and the HUD belong to the page where they were typed. */
export const shellBeside = (runtime: Runtime, print: Print): Shell => ({
  games: gamesAmong(signal([runtime])),
  game: () => runtime,
  settings: () => settingsOf(runtime),
  commands: () => commandsOf(runtime),
  print,
});

export function createConsole(games: Games, hud: StatDisplay): ConsoleModel {
  const preferences = openPreferences();
  const log = createLog();
  const clear: ShellCommand = { name: 'clear', help: 'Empties the log', run: () => log.clear() };
  const pageCommands = [statCommand(hud), ...shortcutCommands(preferences), game, clear];
  const shell: Shell = {
    games,
    game: games.require,
    settings: () => settingsOf(games.current.value),
    commands: () => [...commandsOf(games.current.value), ...pageCommands, ...aliasCommands(preferences)],
    print: log.print,
    workerFor(name) {
      const isOwn = [...pageCommands, ...aliasCommands(preferences)].some((one) => keyOf(one.name) === keyOf(name));
      return isOwn ? undefined : games.worker.value;
    },
  };
  // The line was echoed here before it was sent.
  games.printed.subscribe((printed) =>
    printed?.lines.forEach(({ text, tone }) => tone !== 'echo' && log.print(text, tone)),
  );
  const interpreter = createInterpreter(shell);
  return { ...interpreter, prompt: createPrompt(shell, interpreter, preferences), log, preferences };
}
