// Builds, serves the demo with live ini files, and opens it in a browser that has the extension.
import { execSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { cmd, type Runner } from 'web-ext';
import { messageOf } from '../../core/runtime/logger.ts';
import { fromRoot } from './targets.ts';

const { env, platform } = process;
const { values: flags } = parseArgs({ options: { firefox: { type: 'boolean' } } });

function openChromium(startUrl: string): Promise<Runner> {
  // Without a GPU, Chromium has WebGL only when it is asked to. As root, it cannot start its sandbox.
  const args = ['--enable-unsafe-swiftshader', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  return cmd.run({ sourceDir: fromRoot('dist/chrome'), target: ['chromium'], startUrl, args, noReload: true });
}

function openFirefox(startUrl: string): Promise<Runner> {
  const sourceDir = fromRoot('dist/firefox');
  return cmd.run({ sourceDir, target: ['firefox-desktop'], startUrl, firefox: env.FIREFOX_PATH, noReload: true });
}

async function openBrowser(url: string): Promise<Runner | undefined> {
  if (platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    console.log('There is no display.');
    return undefined;
  }
  for (const open of flags.firefox ? [openFirefox] : [openChromium, openFirefox]) {
    try {
      return await open(url);
    } catch (error) {
      console.log(`A browser did not open: ${messageOf(error)}`);
    }
  }
  return undefined;
}

// A build in this process would leave the server in production mode.
execSync('npm run -s build', { cwd: fromRoot(), stdio: 'inherit' });
const server = await createServer({ configFile: fromRoot('vite.config.ts'), clearScreen: false });
await server.listen();
const url = server.resolvedUrls!.local[0]!;
console.log(`The demo is at ${url}`);

const runner = await openBrowser(url);
runner?.registerCleanup(() => void server.close());
console.log(
  runner
    ? 'The key left of 1 opens the console, and DevTools has the Scalability panel.'
    : 'Open it in any browser: the key left of 1 opens the console. For the panel, load dist/chrome or dist/firefox as an unpacked extension.',
);
