// The page script and the bridge share a DOM and nothing else. Unlike `postMessage`, an event of our own never reaches
// the game's listeners and cannot come from another frame.
import type { Port } from '../../core/devtools/protocol/index.ts';
import { listen } from '../../overlay/listen.ts';

const channel = (type: string): Port => ({
  // Text is the one kind of detail that Firefox lets from one world into the other.
  send: (text) => void dispatchEvent(new CustomEvent(type, { detail: text })),
  listen: (listener) =>
    listen(type, (event) => {
      const { detail } = event as CustomEvent<unknown>;
      if (typeof detail === 'string') listener(detail);
    }),
});

export const toPage = channel('cvarcade:to-page');
export const fromPage = channel('cvarcade:from-page');

/** A frame can get a script twice: once as it loads, and once when the extension is turned on for it. */
export function isFirstRun(script: string): boolean {
  const key = Symbol.for(`cvarcade.extension.${script}`);
  return !(key in globalThis) && Reflect.defineProperty(globalThis, key, { value: true });
}
