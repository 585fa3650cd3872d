// A browser's side of the hub's secret, and of saving.
import { shared } from '../../kernel/support/index.ts';
import { HANG_UP_AFTER, HUB_PATH, type Revision } from './hub.ts';

/** A game's address has a longer name for it, since the game may have parameters of its own. */
const PARAMETERS = { panel: 'secret', game: 'cvarcade-secret' };

function withParameter(address: string | URL, name: string, value: string): string {
  const url = new URL(address);
  url.searchParams.set(name, value);
  return url.href;
}

/** The addresses that give a browser the secret. It keeps that by origin, so a game on another origin needs its own. */
export const panelAddress = (hub: string, secret: string): string =>
  withParameter(new URL(HUB_PATH, hub), PARAMETERS.panel, secret);
export const gameAddress = (game: string, secret: string): string => withParameter(game, PARAMETERS.game, secret);

/** The hub that this page or worker is connected to, if any. Its address has the secret, once the browser knows that. */
export const knownHub = (): { url?: string } => shared('hub', () => ({}));

/**
 * Makes a hub this page's own. A secret in the page's address moves to `localStorage`, which, unlike a cookie, other
 * ports do not get.
 */
export function joinHub(origin: string, page: keyof typeof PARAMETERS): void {
  const key = `cvarcade:secret:${origin}`;
  const use = (secret: string | null): string => (knownHub().url = panelAddress(origin, secret ?? ''));
  const address = new URL(location.href);
  const given = address.searchParams.get(PARAMETERS[page]);
  use(given);
  // The panel may be opened after the game.
  addEventListener('storage', (event) => event.key === key && use(event.newValue));
  try {
    if (!given) return void use(localStorage.getItem(key));
    localStorage.setItem(key, given);
    address.searchParams.delete(PARAMETERS[page]);
    history.replaceState(history.state, '', address);
  } catch {
    // Without storage, the secret stays in the address.
  }
}

/** One of the known hub's addresses, with the secret. */
export function hubRoute(route: string): URL {
  const { url } = knownHub();
  if (!url) throw new Error('Saving needs the Vite plugin or "cvarcade serve". Without them, use Copy as ini.');
  return Object.assign(new URL(url), { pathname: HUB_PATH + route });
}

export function whichAddressToOpen(): string {
  const { origin } = hubRoute('');
  const address = origin === location.origin ? panelAddress(origin, '') : gameAddress(location.origin, '');
  return `Open ${address}… once in this browser, with the secret that the dev server printed in its terminal.`;
}

/** Has the hub write the files. Rejects with the reason if it does not. */
export async function sendRevision(revision: Revision): Promise<void> {
  const url = hubRoute('save');
  const timeUp = new AbortController();
  const { signal } = timeUp;
  const timer = setTimeout(() => timeUp.abort(), HANG_UP_AFTER);
  const answer = fetch(url, { method: 'POST', body: JSON.stringify(revision), signal });
  const response = await answer
    .finally(() => clearTimeout(timer))
    .catch(() => {
      const silence = signal.aborted
        ? ` in ${HANG_UP_AFTER / 1000} seconds. If it is only paused, it may yet save`
        : '';
      throw new Error(`The dev server at ${url.host} did not answer${silence}.`);
    });
  if (response.status === 403) throw new Error(`Nothing was saved. ${whichAddressToOpen()}`);
  if (!response.ok) throw new Error(await response.text());
}
