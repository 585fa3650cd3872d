// Tells a hub's panel which tab a game is in. Two tabs may be alike in all else, and a reload gives a new connection.
import { isRecord } from '../../core/kernel/support/index.ts';

const STORAGE_KEY = 'cvarcade:tab';

/** Such as `/0/2`. The frames of a tab share its storage. */
function pathOf(frame: Window): string {
  const { parent } = frame;
  if (parent === frame) return '';
  return `${pathOf(parent)}/${Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(frame)}`;
}

/** An id that this frame of this tab keeps across reloads. Where there is no storage, it lasts as long as the document. */
export function claimTabId(): string {
  let id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  try {
    const key = STORAGE_KEY + pathOf(window);
    const stored: unknown = JSON.parse(sessionStorage.getItem(key) ?? 'null');
    // A duplicated tab gets a copy of the storage, with the id marked as in use. A crash leaves that mark too, but ends in a reload.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (isRecord(stored) && (!stored.isInUse || navigation?.type === 'reload')) id = String(stored.id);
    const store = (isInUse: boolean): void => sessionStorage.setItem(key, JSON.stringify({ id, isInUse }));
    store(true);
    addEventListener('pagehide', () => store(false));
    addEventListener('pageshow', () => store(true));
  } catch {
    // The panel then waits to be told which game is meant.
  }
  return id;
}
