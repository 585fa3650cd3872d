import { renderUnicodeCompact } from 'uqr';
import { gameAddress, panelAddress } from '../../devtools/protocol/index.ts';

export interface Addresses {
  hub: string;
  /** The game's, where another server has its pages. */
  game?: string;
  /** The game's on the network. */
  phone?: string;
}

/** White on black, whatever the terminal's own colours. */
const qrCode = (url: string): string[] =>
  renderUnicodeCompact(url, { border: 2 })
    .split('\n')
    .map((row) => `\u001b[97;40m${row}\u001b[0m`);

/** What a terminal shows of a hub. The phone's address holds no secret. */
export function banner({ hub, game, phone }: Addresses, secret: string): string {
  return [
    `Scalability panel: ${panelAddress(hub, secret)}`,
    ...(game ? [`To save from the game's own console, open once: ${gameAddress(game, secret)}`] : []),
    ...(phone ? [`On a phone: ${phone}`, ...qrCode(phone)] : []),
  ]
    .map((line) => `  ${line}`)
    .join('\n');
}
