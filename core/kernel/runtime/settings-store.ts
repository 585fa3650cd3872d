/** `localStorage` is one. */
export interface SettingsStore {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): unknown;
}

const NAME = 'cvarcade';

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
  });

/**
 * Where a game in a worker saves, as there is no `localStorage`: IndexedDB, read ahead. A game opens it by itself, a
 * moment after it starts. To have the player's choices from the first value on, await this and pass it as `store`.
 */
export async function openWorkerStore(): Promise<SettingsStore> {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const database = await resultOf(opening);
  const table = (): IDBObjectStore => database.transaction(NAME, 'readwrite').objectStore(NAME);
  const items = new Map(await resultOf(table().getAll() as IDBRequest<[string, string][]>));
  // Or a save here would undo one that another tab has made since.
  const otherTabs = new BroadcastChannel(NAME);
  otherTabs.onmessage = ({ data }: MessageEvent<[string, string]>) => items.set(...data);
  return {
    getItem: (key) => items.get(key),
    setItem(key, value) {
      table().put([key, value], key);
      items.set(key, value);
      otherTabs.postMessage([key, value]);
    },
  };
}
