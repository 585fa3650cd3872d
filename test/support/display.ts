import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import which from 'which';
import { aptInstall } from './install-browsers.ts';

/** On Linux, WebKit needs a display, and Firefox has WebGL only with one, even when it is headless. */
export async function openDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: process.env, close: () => {} };
  if (!which.sync('Xvfb', { nothrow: true }) && !aptInstall(['xvfb', 'libegl1', 'libgl1', 'libgl1-mesa-dri'])) {
    throw new Error('Firefox and WebKit need a display. Install Xvfb, or set DISPLAY.');
  }
  const server = spawn('Xvfb', ['-displayfd', '3', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [number] = await once(server.stdio[3] as Readable, 'data');
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, close: () => void server.kill() };
}
