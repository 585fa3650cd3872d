import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import pkg from '../../../package.json' with { type: 'json' };
import { folderWith } from '../../support/folder.ts';

export const ROOT = resolve(import.meta.dirname, '../../..');

/** Every entry, by the name that a game imports, with its built file. */
export const ENTRIES = Object.entries(pkg.exports).flatMap(([path, target]) =>
  typeof target === 'string' ? [] : [{ name: pkg.name + path.slice(1), file: join(ROOT, target.default) }],
);

/** A user's shell has none of what npm and the test runner set for the tests. */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(config_local_prefix|package|lifecycle)|NODE_ENV|VITEST)/.test(name),
  ),
);

/**
 * Runs a program and resolves to what it printed. If it fails, the error has all of its output.
 * On Windows `npm` and the tools are batch files, which Node's own `spawn` refuses.
 */
export async function run(cwd: string, program: string, ...args: string[]) {
  const child = spawn(program, args, { cwd, env: USER_ENV });
  const [printed, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} failed.\n${errors}\n${printed}`);
  return printed;
}

export const tool = (name: string) => join(ROOT, 'node_modules/.bin', name);

/** A project with these files, a copy of the built package, and the checkout's other packages. */
export function projectWith(files: Record<string, string>) {
  const folder = folderWith({ 'package.json': '{ "type": "module" }', ...files });
  const modules = join(folder, 'node_modules');
  mkdirSync(modules);
  for (const name of readdirSync(join(ROOT, 'node_modules'))) {
    if (!name.startsWith('.')) symlinkSync(join(ROOT, 'node_modules', name), join(modules, name), 'junction');
  }
  for (const path of ['package.json', 'dist/lib']) {
    cpSync(join(ROOT, path), join(modules, pkg.name, path), { recursive: true });
  }
  return folder;
}

export const pack = async (into: string) =>
  join(
    into,
    (await run(ROOT, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', into))
      .trim()
      .split('\n')
      .at(-1)!,
  );

export const install = (project: string, ...packages: string[]) =>
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
