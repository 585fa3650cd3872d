// The sites that the extension runs on are exactly those that the browser has granted it. Nothing else is stored.
import browser, { type Scripting } from 'webextension-polyfill';
import manifest from '../../manifest.json' with { type: 'json' };
import type { Access } from './messages.ts';

const SCRIPTS = manifest.content_scripts.map(({ js, world }) => ({ js, world: world as Scripting.ExecutionWorld }));

/** The match pattern for a page's site, on any port. Other kinds of page cannot be granted. */
export function patternOf(url = ''): string | undefined {
  const [, origin] = /^(https?:\/\/(?:\[[^\]]*\]|[^/:?#]+))/.exec(url) ?? [];
  return origin && `${origin}/*`;
}

export async function accessTo(tabId: number): Promise<Access> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  const pattern = patternOf(tab?.url);
  return pattern && (await browser.permissions.contains({ origins: [pattern] })) ? 'enabled' : 'disabled';
}

async function registerScripts(): Promise<void> {
  const { origins = [] } = await browser.permissions.getAll();
  const matches = origins.filter((origin) => !manifest.host_permissions.includes(origin));
  await browser.scripting.unregisterContentScripts();
  if (!matches.length) return;
  const where = { matches, allFrames: true, matchOriginAsFallback: true, runAt: 'document_start' as const };
  await browser.scripting.registerContentScripts(SCRIPTS.map((script) => ({ id: script.js[0]!, ...script, ...where })));
}

/** Spares the pages that are open a reload. A tab may close, or be an error page, and is then passed over. */
async function runInOpenTabs(origins: string[]): Promise<void> {
  const run = async (tabId: number): Promise<void> => {
    for (const { js: files, world } of SCRIPTS) {
      await browser.scripting.executeScript({ target: { tabId, allFrames: true }, files, world });
    }
  };
  await Promise.allSettled((await browser.tabs.query({ url: origins })).map(({ id }) => run(id!)));
}

/** Keeps the scripts on the granted sites, and calls back after each change. */
export function followPermissions(changed: () => void): void {
  // Two registrations at once would clash over their ids.
  let queue = Promise.resolve();
  const follow = (added: string[] = []): void => {
    queue = queue.then(registerScripts).catch(console.error);
    void queue.then(() => (added.length ? runInOpenTabs(added) : undefined)).then(changed);
  };
  browser.runtime.onInstalled.addListener(() => follow(manifest.host_permissions));
  browser.permissions.onAdded.addListener(({ origins }) => follow(origins));
  browser.permissions.onRemoved.addListener(() => follow());
}
