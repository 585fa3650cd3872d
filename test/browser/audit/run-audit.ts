import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { PNG } from 'pngjs';
import { folderWith } from '../../support/folder.ts';

const COMMAND = join(import.meta.dirname, '../../../dist/lib/cli.js');

/** One visit of a small page: a game at its best settings is compared with nothing. */
export const QUICK = '--profile Desktop_Epic --display 160x90 --json';

/** The flags that audit several pages in one browser. */
export const pages = (...paths: string[]) => paths.map((path) => `--page ${path}`).join(' ');

/** `more` are arguments that have spaces in them. */
export function startAudit(target: string, flags: string, { files = {}, env = {}, more = [] as string[] } = {}) {
  const cwd = folderWith(files);
  const args = [COMMAND, 'audit', target, ...flags.split(' '), ...more];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  const picture = (path: string) => PNG.sync.read(readFileSync(join(cwd, path)));
  const ended = Promise.all([text(child.stdout!), text(child.stderr!), once(child, 'close')]).then(
    ([printed, errors, [code]]) => ({
      cwd,
      code,
      printed,
      errors,
      picture,
      ...(printed.startsWith('{') && JSON.parse(printed)),
    }),
  );
  return { child, ended };
}

export const audit = (...args: Parameters<typeof startAudit>) => startAudit(...args).ended;
