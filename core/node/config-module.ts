import type { ConfigFile } from '../config/index.ts';

export const CONFIG_SAVED = 'cvarcade:saved';
export const CONFIG_REFUSED = 'cvarcade:refused';

// Vite's own updates clear its error overlay by reloading the page, which would lose the game's state.
// The game may refuse what the server passed, since only the game is sure to know every declaration.
const LIVE_RELOAD = `
const games = new Set();
files.watch = (apply) => (games.add(apply), () => games.delete(apply));
import.meta.hot?.on('${CONFIG_SAVED}', (saved) => {
  globalThis.document?.querySelectorAll('vite-error-overlay').forEach((overlay) => overlay.close());
  const faults = [...games].flatMap((apply) => apply(saved));
  if (faults.length) import.meta.hot.send('${CONFIG_REFUSED}', faults);
  else files.splice(0, files.length, ...saved);
});`;

/** The source of `cvarcade/config`. */
export function configModule(files: ConfigFile[], live: boolean): string {
  return `const files = ${JSON.stringify(files)};${live ? LIVE_RELOAD : ''}\nexport default files;\n`;
}
