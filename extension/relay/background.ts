// Joins each panel to the frames of the tab that it inspects. It holds only ports, so it can be stopped at any time.
import browser, { type Runtime } from 'webextension-polyfill';
import type { FromFrame, FromPanel, ToAgent } from '../../core/devtools/protocol/index.ts';
import type { ToPanel } from '../panel/index.ts';
import { accessTo, followPermissions } from './sites.ts';

interface InspectedTab {
  panels: Set<Runtime.Port>;
  frames: Map<number, Runtime.Port>;
}

const tabs = new Map<number, InspectedTab>();

const tellPanels = (tabId: number, message: ToPanel): void =>
  tabs.get(tabId)?.panels.forEach((panel) => panel.postMessage(message));

async function reportAccess(tabId: number): Promise<void> {
  if (tabs.has(tabId)) tellPanels(tabId, { type: 'site', access: await accessTo(tabId) });
}

function admitPanel(port: Runtime.Port): void {
  const tabId = Number(port.name);
  const tab: InspectedTab = tabs.get(tabId) ?? { panels: new Set(), frames: new Map() };
  tabs.set(tabId, tab);
  tab.panels.add(port);
  port.onMessage.addListener((message) => {
    const { frame, ask } = message as FromPanel;
    tab.frames.get(frame)?.postMessage(ask);
  });
  port.onDisconnect.addListener(() => {
    tab.panels.delete(port);
    if (tab.panels.size) return;
    tabs.delete(tabId);
    tab.frames.forEach((frame) => frame.disconnect());
  });
  // Asks each bridge in the tab to call. It fails where there is none, which the report of access explains.
  browser.tabs.sendMessage(tabId, 'call').catch(() => {});
  void reportAccess(tabId);
}

function admitFrame(port: Runtime.Port, tabId: number, frame: number): void {
  const frames = tabs.get(tabId)?.frames;
  if (!frames) return port.disconnect();
  frames.get(frame)?.disconnect();
  frames.set(frame, port);
  port.onMessage.addListener((message) => tellPanels(tabId, { ...(message as FromFrame), frame }));
  port.onDisconnect.addListener(() => {
    if (frames.get(frame) !== port) return;
    frames.delete(frame);
    tellPanels(tabId, { type: 'gone', frame });
  });
  port.postMessage({ type: 'start' } satisfies ToAgent);
}

// The browser says who is calling, so only the panel can choose a tab.
browser.runtime.onConnect.addListener((port) => {
  const { url, tab, frameId = 0 } = port.sender!;
  if (url === browser.runtime.getURL('panel.html')) admitPanel(port);
  else admitFrame(port, tab?.id ?? -1, frameId);
});
browser.tabs.onUpdated.addListener((tabId, { status }) => status && void reportAccess(tabId));
followPermissions(() => tabs.forEach((_, tabId) => void reportAccess(tabId)));
