import type { Games } from '../games.ts';
import { commandsOf } from './commands/index.ts';
import { createInterpreter, type Interpreter } from './interpreter.ts';
import { createLog } from './log.ts';
import { openPreferences } from './preferences.ts';
import { createPrompt, type Prompt } from './prompt.ts';
import { settingsOf, type Settings } from './settings.ts';
import type { Shell, StatDisplay } from './shell.ts';

/** The console without its view. */
export interface ConsoleModel extends Interpreter, Pick<Shell, 'log' | 'preferences'> {
  prompt: Prompt;
}

/** `pageSettings` serve while there is no game to talk to. */
export function createConsole(games: Games, hud: StatDisplay, pageSettings: Settings): ConsoleModel {
  const shell: Shell = {
    games,
    hud,
    game: games.require,
    settings: () => (games.current.value ? settingsOf(games.current.value) : pageSettings),
    commands: () => commandsOf(shell),
    preferences: openPreferences(),
    log: createLog(),
  };
  const interpreter = createInterpreter(shell);
  return { ...interpreter, prompt: createPrompt(shell, interpreter), log: shell.log, preferences: shell.preferences };
}
