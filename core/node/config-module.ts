import type { ConfigFile, Diagnostic } from '../kernel/config/index.ts';
import { HUB_PATH } from '../devtools/protocol/index.ts';

export const AGENT_SCRIPT = `${HUB_PATH}agent.js`;
export const CONFIG_SAVED = 'cvarcade:saved';
export const CONFIG_BROKEN = 'cvarcade:broken';
export const CONFIG_REFUSED = 'cvarcade:refused';

// Vite's own updates clear its error overlay by reloading the page, which would lose the game's state.
// The game may refuse what the server passed, since only the game is sure to know every declaration.
const LIVE_RELOAD = `
const games = new Map();
files.watch = (apply, refuse) => (games.set(apply, refuse), refuse(broken), () => games.delete(apply));
import.meta.hot?.on('${CONFIG_BROKEN}', (faults) => {
  broken = faults;
  games.forEach((refuse) => refuse(faults));
});
import.meta.hot?.on('${CONFIG_SAVED}', (saved) => {
  globalThis.document?.querySelectorAll('vite-error-overlay').forEach((overlay) => overlay.close());
  const faults = (broken = [...games.keys()].flatMap((apply) => apply(saved)));
  if (faults.length) import.meta.hot.send('${CONFIG_REFUSED}', faults);
  else files.splice(0, files.length, ...saved);
});`;

// For a framework that writes its own HTML, where the plugin cannot add the script.
const CONNECT = `
if (globalThis.document && import.meta.url.startsWith('http') && !document.querySelector('script[src$="${AGENT_SCRIPT}"]')) {
  document.head.appendChild(document.createElement('script')).src = new URL(import.meta.url).origin + '${AGENT_SCRIPT}';
}`;

/** The source of `cvarcade/config`. `broken` is why the files on disk are not the ones that it gives. */
export function configModule(files: ConfigFile[], live: boolean, broken: Diagnostic[], remote = false): string {
  const reload = live ? `\nlet broken = ${JSON.stringify(broken)};${LIVE_RELOAD}${remote ? CONNECT : ''}` : '';
  return `const files = ${JSON.stringify(files)};${reload}\nexport default files;\n`;
}
