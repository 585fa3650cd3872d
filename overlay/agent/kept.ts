// Where experiments are kept, by the id of their game: the tab's `sessionStorage`. A worker has none, and uses its page's.
const PREFIX = 'cvarcade:experiments:';

/** Without a text, ends the keeping. */
type Write = (id: string, text?: string) => void;

let borrowed: { items: Map<string, string>; write: Write } | undefined;

/** In a worker: starts from a copy of the page's items, and has the page write each change. */
export function borrowKept(items: Map<string, string>, write: Write): void {
  borrowed = { items, write };
}

/** All that is kept, or nothing in a sandboxed frame, which has no storage. */
export function keptInTab(): Map<string, string> | undefined {
  try {
    const ids = Object.keys(sessionStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return new Map(ids.map((id) => [id, keptFor(id)!]));
  } catch {
    return undefined;
  }
}

/** Read afresh each time: another page of the tab may have changed it while this one waited for Back. */
export function keptFor(id: string): string | undefined {
  if (borrowed) return borrowed.items.get(id);
  try {
    return sessionStorage.getItem(PREFIX + id) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Throws where the frame has no storage. */
export const keepInTab: Write = (id, text) => {
  if (borrowed) {
    if (text) borrowed.items.set(id, text);
    else borrowed.items.delete(id);
    borrowed.write(id, text);
  } else if (text) sessionStorage.setItem(PREFIX + id, text);
  else sessionStorage.removeItem(PREFIX + id);
};
