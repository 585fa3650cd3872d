import type { Browser } from 'puppeteer-core';
import { messageOf } from '../../kernel/support/index.ts';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

const FLAGS = [
  // The software renderer has the same limits and extensions on every machine, so a game takes the same paths.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  // Nobody is there to click first.
  '--autoplay-policy=no-user-gesture-required',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-pings',
  // Chromium's sandbox refuses to start as root, which containers often are.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Without these a WebGPU canvas stays empty on Linux. They put the whole page through the software GPU. */
const WEBGPU_FLAGS = process.platform === 'linux' ? ['--enable-features=Vulkan', '--use-vulkan=swiftshader'] : [];

/** How long the page may take over one frame or one screenshot, in milliseconds. */
const ANSWER_TIME = 90_000;

/** `CHROME_PATH`, or else a Chromium on the `PATH`, or else Chrome where its installer puts it. */
export async function launchBrowser({ webGpu = false } = {}): Promise<Browser> {
  const [{ launch }, { default: which }] = await Promise.all([import('puppeteer-core'), import('which')]);
  const executablePath =
    process.env.CHROME_PATH || PROGRAMS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  try {
    const program = executablePath ? { executablePath } : ({ channel: 'chrome' } as const);
    return await launch({
      ...program,
      pipe: true,
      args: [...FLAGS, ...(webGpu ? WEBGPU_FLAGS : [])],
      protocolTimeout: ANSWER_TIME,
    });
  } catch (error) {
    const remedy = 'Install Chrome or Chromium, or set CHROME_PATH to its program.';
    throw new Error(`No browser could be started. ${remedy}\n${messageOf(error)}`, { cause: error });
  }
}
