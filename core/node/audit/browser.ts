import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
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
  // Each new window would start these in processes of their own.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  // Chromium's sandbox refuses to start as root, which containers often are.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Without these a WebGPU canvas stays empty on Linux. They put the whole page through the software GPU. */
const WEBGPU_FLAGS = process.platform === 'linux' ? ['--enable-features=Vulkan', '--use-vulkan=swiftshader'] : [];

/** How long the page may take over one frame or one screenshot, in milliseconds. */
const ANSWER_TIME = 90_000;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const exitBy = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);

export interface Launched {
  browser: Browser;
  close(): Promise<void>;
}

/** A folder for all that the browser writes. However this process ends, the browser and the folder go first. */
function createScratch(): { folder: string; signal: AbortSignal; remove(this: void): void } {
  const folder = mkdtempSync(join(tmpdir(), 'cvarcade-'));
  const lifetime = new AbortController();
  function remove(): void {
    process.off('exit', remove);
    for (const signal of SIGNALS) process.off(signal, exitBy);
    lifetime.abort();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  process.on('exit', remove);
  for (const signal of SIGNALS) process.on(signal, exitBy);
  return { folder, signal: lifetime.signal, remove };
}

/** Over a pipe, Puppeteer says only that the browser closed. What the program prints says why. */
function complaintOf(program: string, args: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile(program, [...args, '--headless', '--dump-dom', 'about:blank'], { timeout: 5000 }, (error, _, printed) => {
      const lines = error ? printed.trim().split('\n') : [];
      resolve((lines.find((line) => line.includes('FATAL')) ?? lines.at(-1))?.replace(/^\[.*?\] /, ''));
    });
  });
}

/** `CHROME_PATH`, or else the first that starts of the Chromiums on the `PATH` and Chrome where its installer puts it. */
export async function launchBrowser({ webGpu = false } = {}): Promise<Launched> {
  const [{ launch }, { default: which }] = await Promise.all([import('puppeteer-core'), import('which')]);
  const { CHROME_PATH: chosen } = process.env;
  const onPath = PROGRAMS.flatMap((name) => which.sync(name, { nothrow: true }) ?? []);
  const causes: string[] = [];
  for (const executablePath of chosen ? [chosen] : [...onPath, undefined]) {
    const { folder, signal, remove } = createScratch();
    const args = [
      ...FLAGS,
      ...(webGpu ? WEBGPU_FLAGS : ['--disable-gpu-compositing']),
      `--user-data-dir=${join(folder, 'profile')}`,
    ];
    try {
      const browser = await launch({
        ...(executablePath ? { executablePath } : { channel: 'chrome' }),
        args: [...args, '--no-startup-window'],
        waitForInitialPage: false,
        signal,
        env: { ...process.env, TMPDIR: folder },
        pipe: true,
        protocolTimeout: ANSWER_TIME,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
      return { browser, close: () => browser.close().finally(remove) };
    } catch (error) {
      const complaint = executablePath && (await complaintOf(executablePath, args));
      causes.push(`${executablePath ?? 'Chrome'}: ${complaint || messageOf(error)}`);
      remove();
    }
  }
  const remedy = 'Install Chrome or Chromium, or set CHROME_PATH to its program.';
  throw new Error([`No browser could be started. ${remedy}`, ...causes].join('\n'));
}
