import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { folderWith } from '../../support/folder.ts';

/** Runs the built `cvarcade serve` on a folder until the test ends. `state` is where it keeps its key. */
export async function startServe(cwd: string, { flags = [], launcher = [], state = folderWith({}) } = {}) {
  const [program, ...args] = [...launcher, process.execPath, resolve('dist/lib/cli.js'), 'serve', '.', '--port', '0'];
  const hub = spawn(program, [...args, ...flags], { cwd, env: { ...process.env, XDG_STATE_HOME: state } });
  onTestFinished(() => void hub.kill());
  let printed = '';
  hub.stdout.on('data', (text) => (printed += text));
  const [, panel] = await vi.waitUntil(() => /panel: (\S+)\n/.exec(printed), { timeout: 20_000, interval: 20 });
  const { origin, port, searchParams } = new URL(panel);
  return { printed, panel, origin, port, secret: searchParams.get('secret') };
}
