import browser from 'webextension-polyfill';
import { isEnabled, patternOf } from '../relay/index.ts';

export interface Site {
  pattern: string;
  host: string;
  /** Whether it is the site of a frame in the page, rather than of the page. */
  embedded: boolean;
  enabled: boolean;
  /** Whether the extension was installed with access to it. */
  builtIn: boolean;
}

/** The addresses of a tab's frames, as far down as the extension may look. */
async function embeddedUrls(tabId: number): Promise<string[]> {
  const func = (): string[] => [...document.querySelectorAll('iframe')].map(({ src }) => src);
  const look = (allFrames: boolean): Promise<browser.Scripting.InjectionResult[]> =>
    browser.scripting.executeScript({ target: { tabId, allFrames }, func }).catch(() => []);
  // Firefox refuses all frames if it would refuse one.
  const results = [...(await look(false)), ...(await look(true))];
  return results.flatMap(({ result }) => (result ?? []) as string[]);
}

/** The site of a tab, and then those that it embeds. */
export async function sitesOf({ id, url }: browser.Tabs.Tab): Promise<Site[]> {
  const own = patternOf(url);
  if (!own) return [];
  const patterns = new Set([own, ...(await embeddedUrls(id!)).flatMap((one) => patternOf(one) ?? [])]);
  return Promise.all(
    [...patterns].map(async (pattern) => {
      const host = pattern.slice(pattern.indexOf('//') + 2, -2);
      const enabled = await isEnabled(pattern);
      const isGranted = await browser.permissions.contains({ origins: [pattern] });
      const builtIn = isGranted && /^((.*\.)?localhost|127\.0\.0\.1|\[::1\])$/.test(host);
      return { pattern, host, embedded: pattern !== own, enabled, builtIn };
    }),
  );
}
