import { keyOf } from '../cvars/index.ts';
import { isRecord, messageOf } from '../support/index.ts';
import { choicesFrom, valuesOf, type Choice, type Choices } from './choices.ts';
import type { Log } from './log.ts';
import { openWorkerStore, type SettingsStore } from './settings-store.ts';

export interface SavedSettings {
  choices: Choices;
  /** In a sandboxed frame even naming `localStorage` throws. */
  store(this: void): SettingsStore | undefined;
  /** Reads the store again, since another page may have written to it unheard. */
  load(): void;
  /** Saves the choices under these keys as they now stand, and leaves everything else in the store as it is there. */
  save(keys: string[]): void;
}

interface Stored {
  version: number;
  values: Record<string, unknown>;
}

const VERSION = 1;

/** No event tells the games in one page of each other's saves. */
const neighbours = new WeakMap<SettingsStore, Set<(event: { key: string }) => void>>();

function parseStored(text: string): Stored | undefined {
  try {
    const data = JSON.parse(text) as Stored;
    return data.version > VERSION || (data.version === VERSION && isRecord(data.values)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** `changed` is called when another tab or game has changed the choices. */
export function openSavedSettings(
  id: string,
  supplied: SettingsStore | false | undefined,
  log: Log,
  changed: () => void,
  signal: AbortSignal,
): SavedSettings {
  const storeKey = `cvarcade:${id}`;
  const choices: Choices = new Map();
  // Kept until a save succeeds, so that a choice made while the store was full goes in with the next one.
  const unsaved = new Set<string>();
  let peers = new Set<(event: { key: string }) => void>();
  let workerStore: SettingsStore | undefined;
  const findStore = (): SettingsStore | undefined => (supplied ?? workerStore ?? globalThis.localStorage) || undefined;

  /** Hands over the stored data as it is at this moment, since another tab may have written to it. */
  function withStored(action: string, use: (stored: Stored, store: SettingsStore) => void): void {
    try {
      const store = findStore();
      if (!store) return;
      const text = store.getItem(storeKey);
      // A promise would pass for corrupt data, and the next save would replace what it stands for.
      if (isRecord(text)) throw new Error('The store must return text.');
      const stored = text ? parseStored(text) : undefined;
      if (text && !stored) log('warn', "The player's settings are corrupt.");
      if (stored && stored.version > VERSION) throw new Error('They are of a newer version.');
      use(stored ?? { version: VERSION, values: {} }, store);
    } catch (error) {
      log('warn', `The player's settings could not be ${action}. ${messageOf(error)}`);
    }
  }

  const load = (): void =>
    withStored('read', ({ values }, store) => {
      if (!signal.aborted) neighbours.set(store, (peers = neighbours.get(store) ?? peers).add(follow));
      for (const key of choices.keys()) if (!unsaved.has(key)) choices.delete(key);
      for (const [key, choice] of choicesFrom(values)) if (!unsaved.has(key)) choices.set(key, choice);
    });

  function save(keys: string[]): void {
    for (const key of keys) unsaved.add(key);
    withStored('saved', (stored, store) => {
      const others = Object.entries(stored.values).filter(([name]) => !unsaved.has(keyOf(name)));
      const ours = [...unsaved].flatMap((key): Choice | [] => choices.get(key) ?? []);
      store.setItem(
        storeKey,
        JSON.stringify({ ...stored, values: { ...Object.fromEntries(others), ...valuesOf(ours) } }),
      );
      unsaved.clear();
      for (const tell of peers) if (tell !== follow) tell({ key: storeKey });
    });
  }

  function follow({ key }: { key: string | null }): void {
    // A null key is the whole store being cleared.
    if ((key ?? storeKey) !== storeKey) return;
    load();
    changed();
  }

  function adopt(opened: SettingsStore): void {
    workerStore = opened;
    if (unsaved.size) save([]);
    follow({ key: storeKey });
  }

  load();
  if (supplied === undefined && 'importScripts' in globalThis) {
    openWorkerStore().then(adopt, (error) => log('warn', `The player's settings cannot be saved. ${messageOf(error)}`));
  }
  signal.addEventListener('abort', () => peers.delete(follow));
  if (supplied === undefined) globalThis.addEventListener?.('storage', follow, { signal });
  return { choices, store: findStore, load, save };
}
