// Builds, serves the demo with live ini files, and opens it in a browser that has the extension.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { gameAddress, panelAddress } from '../../core/devtools/protocol/index.ts';
import { secretFor } from '../../core/node/hub/index.ts';
import { fromRoot } from './targets.ts';

const { env, platform } = process;
const { values: flags } = parseArgs({ options: { firefox: { type: 'boolean' } } });

const CHROMIUM = [
  '--target=chromium',
  `--source-dir=${fromRoot('dist/chrome')}`,
  // Without a GPU, Chromium has WebGL only when it is asked to. As root, it cannot start its sandbox.
  '--args=--enable-unsafe-swiftshader',
  ...(process.getuid?.() === 0 ? ['--args=--no-sandbox'] : []),
];
const FIREFOX = [
  `--source-dir=${fromRoot('dist/firefox')}`,
  ...(env.FIREFOX_PATH ? [`--firefox=${env.FIREFOX_PATH}`] : []),
];

/**
 * Resolves when the browser has been closed, to whether it ever ran. web-ext gets a process of its own, because a
 * browser that dies at the start crashes it, and the server must outlive that.
 */
async function browse(url: string, browser: string[]): Promise<boolean> {
  const command = [fromRoot('node_modules/web-ext/bin/web-ext.js'), 'run', '--no-reload', '--no-config-discovery'];
  const webExt = spawn(process.execPath, [...command, `--start-url=${url}`, ...browser], {
    env: { ...env, NO_UPDATE_NOTIFIER: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  process.once('exit', () => webExt.kill('SIGINT'));
  let errors = '';
  webExt.stderr.on('data', (text) => (errors += text));
  const [code] = (await once(webExt, 'close')) as [number | null];
  if (code)
    console.log(
      `${browser === CHROMIUM ? 'Chromium' : 'Firefox'} did not open. ${/^\w*Error.*/m.exec(errors)?.[0] ?? ''}`,
    );
  return !code;
}

async function browseWithAny(url: string): Promise<boolean> {
  if (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return false;
  return (!flags.firefox && (await browse(url, CHROMIUM))) || browse(url, FIREFOX);
}

console.log('Building…');
// A build in this process would leave the server in production mode.
execSync('npm run -s build', { cwd: fromRoot(), stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' });
const server = await createServer({ configFile: fromRoot('vite.config.ts'), clearScreen: false });
await server.listen();
const url = server.resolvedUrls!.local[0]!;
console.log(`The demo is at ${url}\nThe key left of 1 opens its console, and DevTools has the Scalability panel.`);
const secret = secretFor(fromRoot('demo-game/config'));
console.log(`Without the extension, the panel is at ${panelAddress(url, secret)}`);

if (await browseWithAny(gameAddress(url, secret))) await server.close();
else console.log('There is no browser to open here. Open that address in yours; for the panel, see docs/extension.md.');
