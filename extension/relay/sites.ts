// The extension runs on the sites that the browser has granted it, except the local ones that have been turned off.
import browser, { type Scripting } from 'webextension-polyfill';
import type { Access } from '../panel/index.ts';

/** Not in the manifest, whose scripts cannot be turned off. */
const SCRIPTS: { js: string[]; world: Scripting.ExecutionWorld }[] = [
  { js: ['page.js'], world: 'MAIN' },
  { js: ['bridge.js'], world: 'ISOLATED' },
];

const turnedOff = async (): Promise<string[]> => Object.keys(await browser.storage.local.get(null));

/** For a site that the extension was installed with: the browser lets no extension give those back. */
export const switchBuiltIn = (pattern: string, on: boolean): Promise<void> =>
  on ? browser.storage.local.remove(pattern) : browser.storage.local.set({ [pattern]: 'off' });

/** The match pattern for a page's site, on any port. Other kinds of page cannot be granted. */
export function patternOf(url = ''): string | undefined {
  const [, origin] = /^(https?:\/\/(?:\[[^\]]*\]|[^/:?#]+))/.exec(url) ?? [];
  return origin && `${origin}/*`;
}

export async function isEnabled(url: string | undefined): Promise<boolean> {
  const pattern = patternOf(url);
  return (
    pattern !== undefined &&
    !(await turnedOff()).includes(pattern) &&
    browser.permissions.contains({ origins: [pattern] })
  );
}

export async function accessTo(tabId: number): Promise<Access> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  return (await isEnabled(tab?.url)) ? 'enabled' : 'disabled';
}

async function registerScripts(): Promise<void> {
  const [{ origins: matches = [] }, off] = await Promise.all([browser.permissions.getAll(), turnedOff()]);
  await browser.scripting.unregisterContentScripts();
  if (!matches.length) return;
  // Firefox refuses an empty list.
  const excludeMatches = off.length ? off : undefined;
  const where = {
    matches,
    excludeMatches,
    allFrames: true,
    matchOriginAsFallback: true,
    runAt: 'document_start' as const,
  };
  await browser.scripting.registerContentScripts(SCRIPTS.map((script) => ({ id: script.js[0]!, ...script, ...where })));
}

async function runInTab(tabId: number): Promise<void> {
  const func = (): string => origin;
  for (const { frameId, result } of await browser.scripting.executeScript({
    target: { tabId, allFrames: true },
    func,
  })) {
    // Opening the popup lends the extension the whole tab, which is not the same as being turned on.
    if (!(await isEnabled(result as string))) continue;
    for (const { js: files, world } of SCRIPTS) {
      await browser.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, files, world });
    }
  }
}

/** Injects the scripts into open pages, so that they need no reload. Only the tabs that the extension may touch have an address. */
async function runInOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({});
  await Promise.allSettled(tabs.filter(({ url }) => url).map(({ id }) => runInTab(id!)));
}

/** Keeps the scripts on the granted sites, and calls back after each change. */
export function followPermissions(changed: () => void): void {
  // Two registrations at once would clash over their ids.
  let queue = Promise.resolve();
  const register = (): Promise<void> => (queue = queue.then(registerScripts).catch(console.error).then(changed));
  const spread = (): void => void register().then(runInOpenTabs);
  browser.runtime.onInstalled.addListener(spread);
  browser.storage.onChanged.addListener(spread);
  browser.permissions.onAdded.addListener(spread);
  browser.permissions.onRemoved.addListener(() => void register());
}
