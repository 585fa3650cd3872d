export type { StatDisplay } from './commands/general.ts';
export { createConsole, shellBeside, type ConsoleModel } from './console.ts';
export { followGames, type Games } from './games.ts';
export { createInterpreter } from './interpreter.ts';
export { settingsOf, type Settings } from './settings.ts';
export { suggest } from './suggest.ts';
export { ConsoleView } from './view/console.tsx';
export { createControls, type Controls } from './view/controls.ts';
export { Dialog } from './view/dialog.tsx';
