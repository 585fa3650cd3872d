// Drives the built extension and the real DevTools toolbox in Firefox. All that leans on its internals is here.
import { resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { openDisplay } from './display.ts';
import { browserPath } from './install-browsers.ts';

const PRELUDE = `
  const { require } = ChromeUtils.importESModule('resource://devtools/shared/loader/Loader.sys.mjs');
  const { gDevTools } = require('devtools/client/framework/devtools');
  const { CommandsFactory } = require('devtools/shared/commands/commands-factory');
  const until = async (find) => {
    while (!find()) await new Promise((wake) => setTimeout(wake, 50));
    return find();
  };`;

export async function launchFirefox() {
  const executablePath = await browserPath('firefox');
  const display = await openDisplay();
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    env: display.env,
    args: ['--remote-allow-system-access'],
    defaultViewport: null,
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'devtools.toolbox.footer.height': 480 },
  }).catch((error) => (display.close(), Promise.reject(error)));
  const id = JSON.stringify(await browser.installExtension(resolve('dist/firefox')));

  const bidi = Reflect.get(browser, 'connection');
  const { result: tree } = await bidi.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const target = { context: tree.contexts[0].context };

  /** Runs the body of an async function in the browser's own window. */
  async function inBrowser(body: string) {
    const expression = `(async () => { ${PRELUDE} ${body} })()`;
    const { result } = await bidi.send('script.evaluate', { expression, target, awaitPromise: true });
    if (result.type === 'exception') throw new Error(result.exceptionDetails.text);
    return result.result.value;
  }

  /** Opens the panel on the selected tab. BiDi does not list it, so it is reached as a debugger of add-ons would. */
  async function openPanel() {
    await inBrowser(`
      const toolbox = await gDevTools.showToolboxForTab(gBrowser.selectedTab, { toolId: 'webconsole' });
      const tool = await until(() => toolbox.getAdditionalTools().find(({ label }) => label === 'Scalability'));
      await toolbox.selectTool(tool.id);
      const { targetCommand, scriptCommand } = await CommandsFactory.forAddon(${id});
      await targetCommand.startListening();
      const frames = () => targetCommand.getAllTargets([targetCommand.TYPES.FRAME]);
      const selectedTargetFront = await until(() => frames().find(({ url }) => url?.endsWith('/panel.html')));
      window.inPanel = async (code) => {
        const { result, exceptionMessage } = await scriptCommand.execute(code, { selectedTargetFront });
        if (exceptionMessage) throw new Error(exceptionMessage);
        return result.string?.() ?? result;
      };`);
    return {
      async evaluate<Args extends unknown[], Result>(work: (...args: Args) => Result, ...args: Args): Promise<Result> {
        const code = `JSON.stringify([(${work.toString()})(...${JSON.stringify(args)})])`;
        return JSON.parse(await inBrowser(`return inPanel(${JSON.stringify(code)});`))[0];
      },
    };
  }

  return {
    browser,
    openPanel,
    stopBackground: () =>
      inBrowser(
        `await WebExtensionPolicy.getByID(${id}).extension.terminateBackground({ ignoreDevToolsAttached: true, disableResetIdleForTest: true });`,
      ),
    close: () => browser.close().finally(display.close),
  };
}
