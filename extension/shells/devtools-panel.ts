// The panel, in DevTools, on a port to the background.
import browser, { type Runtime } from 'webextension-polyfill';
import { showPanel, type Connection, type ToPanel } from '../panel/index.ts';

const RECONNECT_WAIT = 100;
const { inspectedWindow, panels } = browser.devtools;
let port: Runtime.Port | undefined;

const connection: Connection = {
  listen(listener) {
    port = browser.runtime.connect({ name: String(inspectedWindow.tabId) });
    port.onMessage.addListener((message) => listener(message as ToPanel));
    port.onDisconnect.addListener(() => {
      port = undefined;
      listener({ type: 'lost' });
      setTimeout(() => connection.listen(listener), RECONNECT_WAIT);
    });
  },
  send: (message) => port?.postMessage(message),
  reloadPage: () => inspectedWindow.reload({}),
};

function useTheme(name: string): void {
  document.documentElement.style.colorScheme = name === 'dark' ? 'dark' : 'light';
}

useTheme(panels.themeName);
// Each browser has its own way to tell of a new theme.
panels.onThemeChanged?.addListener(useTheme);
(panels as { setThemeChangeHandler?(handler: typeof useTheme): void }).setThemeChangeHandler?.(useTheme);

showPanel(connection, document.body);
