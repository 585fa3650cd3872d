// Drives the built extension and the real DevTools window in Chromium. All that leans on its internals is here.
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { LaunchOptions, Page } from 'puppeteer-core';
import { launchChromium } from './chromium.ts';

interface Look {
  width?: number;
  height?: number;
  deviceScaleFactor?: number;
  theme?: 'light' | 'dark';
}

/** Runs in the DevTools window. It is text, so that no test runner rewrites its import. */
const legacyUi = `import('./ui/legacy/legacy.js')`;
const inspectorView = `${legacyUi}.then((ui) => ui.InspectorView.InspectorView.instance())`;

export async function launchWithExtension(args: string[] = [], options: LaunchOptions = {}) {
  // As on any machine without a GPU: compositing DevTools through an emulated one takes several frames for each.
  const browser = await launchChromium({
    enableExtensions: true,
    args: ['--disable-gpu-compositing', ...args],
    ...options,
  });
  const id = await browser.installExtension(resolve('dist/chrome'));
  const origin = `chrome-extension://${id}`;
  const worker = async () =>
    (await (await browser.waitForTarget((one) => one.url() === `${origin}/background.js`)).worker())!;
  const background = await worker();
  const scripts = 'globalThis.chrome?.scripting?.getRegisteredContentScripts().then((all) => all.length)';
  while (!(await background.evaluate(scripts))) await setTimeout(10);

  /** Opens DevTools on a page, without showing the panel yet. */
  async function openDevTools(page: Page, { width = 1000, height = 700, theme = 'light', ...rest }: Look = {}) {
    const window = await page.openDevTools();
    await window.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: theme }]);
    // Asking for the view before DevTools has made its own would break it.
    await window.waitForFrame(`${origin}/devtools.html`);
    const panelId = JSON.stringify(`${origin}Scalability`);
    await window.waitForFunction(`${inspectorView}.then((view) => view.hasPanel(${panelId}))`, { polling: 50 });
    await window.evaluate(
      `${legacyUi}.then((ui) => ui.DockController.DockController.instance().setDockSide('undocked'))`,
    );
    // A click outside the real window would miss the panel, whatever the viewport.
    await window.resize({ contentWidth: width, contentHeight: height });
    await window.setViewport({ width, height, ...rest });
    async function showPanel() {
      await window.evaluate(`${inspectorView}.then((view) => view.showPanel(${panelId}))`);
      return window.waitForFrame(`${origin}/panel.html`);
    }
    return { window, showPanel };
  }

  return {
    browser,
    openDevTools,
    async openPanel(page: Page, look?: Look) {
      const { window, showPanel } = await openDevTools(page, look);
      return { window, frame: await showPanel() };
    },
    stopWorker: async () => (await worker()).close(),

    /** Presses the extension's button in the toolbar. */
    async openPopup(page: Page) {
      await page.bringToFront();
      const opened = browser.waitForTarget((one) => one.url() === `${origin}/popup.html`);
      await page.triggerExtensionAction((await browser.extensions()).get(id)!);
      return (await opened).asPage();
    },

    /** Answers beforehand the prompt that a request for a site would bring up, since no test can press it. */
    async consentTo(pattern: string) {
      const settings = await browser.newPage();
      await settings.goto('chrome://extensions');
      await settings.evaluate(`chrome.developerPrivate.addHostPermission('${id}', '${pattern}')`);
      await settings.close();
    },
  };
}

export type ExtensionBrowser = Awaited<ReturnType<typeof launchWithExtension>>;
