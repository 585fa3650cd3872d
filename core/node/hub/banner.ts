import { renderUnicodeCompact } from 'uqr';
import { HUB_PATH } from '../../devtools/protocol/index.ts';
import { SECRET } from './access.ts';

/** Where the panel is, and a QR code of the game's address on the network, if it has one. The code holds no secret. */
export function banner(local: string, game?: string): string {
  const panel = new URL(HUB_PATH, local).href;
  const lines = [`Scalability panel: ${panel}`, `From a container or another machine: ${panel}?secret=${SECRET}`];
  // White on black, whatever the terminal's own colours.
  const code = (url: string): string[] =>
    renderUnicodeCompact(url, { border: 2 })
      .split('\n')
      .map((row) => `\u001b[97;40m${row}\u001b[0m`);
  return [...lines, ...(game ? [`On a phone: ${game}`, ...code(game)] : [])].map((line) => `  ${line}`).join('\n');
}
