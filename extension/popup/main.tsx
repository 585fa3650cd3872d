import { signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import browser from 'webextension-polyfill';
import { messageOf } from '../../core/kernel/support/index.ts';
import { switchBuiltIn } from '../relay/index.ts';
import { sitesOf, type Site } from './sites.ts';
import './popup.css';

const sites = signal<Site[]>();
const outcome = signal<string>();

async function refresh(): Promise<void> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  sites.value = await sitesOf(tab!);
}

async function toggle({ pattern, host, enabled, builtIn }: Site): Promise<void> {
  const origins = [pattern];
  try {
    // The browser may close the popup to ask, so the background does the rest when the permission arrives.
    if (builtIn) await switchBuiltIn(pattern, !enabled);
    else if (enabled) await browser.permissions.remove({ origins });
    else if (!(await browser.permissions.request({ origins }))) throw new Error(`Access to ${host} was not granted.`);
    outcome.value = enabled
      ? 'It stops when the page is reloaded.'
      : 'Reload, so that it sees the game from the start.';
  } catch (error) {
    outcome.value = messageOf(error);
  }
  await refresh();
}

function SiteSwitch({ site }: { site: Site }): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={site.enabled} onChange={() => void toggle(site)} />
      <span class="host">{site.host}</span>
      <span class="muted">{site.embedded ? 'embedded here' : 'this site'}</span>
    </label>
  );
}

function Popup(): VNode {
  return (
    <>
      <h1>
        <img src="icons/32.png" alt="" /> cvarcade
      </h1>
      {sites.value?.length === 0 && <p>It cannot run on this kind of page.</p>}
      {sites.value?.map((site) => (
        <SiteSwitch key={site.pattern} site={site} />
      ))}
      {outcome.value && (
        <p role="status">
          {outcome.value}{' '}
          <button class="primary" onClick={() => void browser.tabs.reload().then(() => close())}>
            Reload
          </button>
        </p>
      )}
      <p class="muted">
        Where it is on, the key left of 1 opens the console, and DevTools has a Scalability panel. It sends nothing
        anywhere.
      </p>
    </>
  );
}

render(<Popup />, document.body);
void refresh();
