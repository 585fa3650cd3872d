import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/folder.ts';

/** The files that a rule of the project's linter finds fault with. */
function faultyIn(files: Record<string, string>, rule: string) {
  const cwd = folderWith({ ...files, '.oxlintrc.json': readFileSync('.oxlintrc.json') });
  const { stdout } = spawnSync(process.execPath, [resolve('node_modules/oxlint/bin/oxlint'), '-f', 'json'], { cwd });
  const diagnostics: { code: string; filename: string }[] = JSON.parse(String(stdout)).diagnostics;
  return new Set(diagnostics.filter(({ code }) => code.includes(rule)).map(({ filename }) => filename));
}

const specifier = (from: string, to: string) => posix.relative(dirname(from), to).replace(/^\w/, './$&');
const importing = (from: string, to: string) => `export type { T } from '${specifier(from, to)}';\n`;

const KERNEL = ['core/kernel/config', 'core/kernel/frames'];
const ENGINES = ['core/engines/kit', 'core/engines/three', 'core/engines/pixi', 'core/engines/r3f'];
const UI = ['core/ui/menu', 'core/ui/settings'];
const DEVTOOLS = ['core/devtools/check', 'core/devtools/save'];
const NODE = ['core/node/cli', 'core/node/hub'];
const OVERLAY = ['overlay/probe', 'overlay/hud'];
const EXTENSION = ['extension/panel', 'extension/relay'];
const IN_BROWSER = [...KERNEL, ...ENGINES, ...UI, ...DEVTOOLS, 'core/webgl', 'core/auto', 'core/sprites'];
const FOLDERS = [...IN_BROWSER, ...NODE, ...OVERLAY, ...EXTENSION, 'demo-game', 'test/support'];

it('lets each folder import only towards the kernel, and only by an index', () => {
  const mayImport = {
    'core/sprites': [],
    'core/kernel/runtime': KERNEL,
    'core/webgl': KERNEL,
    'core/auto': KERNEL,
    'core/engines/kit': [...KERNEL, 'core/webgl'],
    'core/engines/three': [...KERNEL, 'core/webgl', 'core/engines/kit'],
    'core/engines/r3f': [...KERNEL, 'core/engines/kit', 'core/engines/three'],
    'core/ui/gui': [...KERNEL, ...UI, 'core/auto'],
    'core/devtools/inspect': [...KERNEL, ...DEVTOOLS],
    'core/node': [...KERNEL, ...DEVTOOLS, ...NODE],
    'core/node/audit': [...KERNEL, ...DEVTOOLS, ...NODE],
    overlay: [...IN_BROWSER, ...OVERLAY],
    'overlay/console/commands': [...IN_BROWSER, ...OVERLAY],
    'extension/popup': [...IN_BROWSER, ...OVERLAY, ...EXTENSION],
    'extension/tooling': [...DEVTOOLS, ...NODE],
    'demo-game/render': ['demo-game'],
  };
  const cases = Object.entries<string[]>(mayImport).flatMap(([from, allowed]) =>
    FOLDERS.filter((to) => to !== from).flatMap((to) =>
      ['index.ts', 'inner.ts'].map((name) => ({
        file: `${from}/${to.replaceAll('/', '-')}-${name}`,
        target: `${to}/${name}`,
        isAllowed: allowed.includes(to) && (name === 'index.ts' || to === 'demo-game'),
      })),
    ),
  );
  const files = Object.fromEntries(cases.map(({ file, target }) => [file, importing(file, target)]));
  const faulty = faultyIn(files, 'no-restricted-imports');
  expect(cases.filter(({ file, isAllowed }) => faulty.has(file) === isAllowed)).toEqual([]);
});

it("keeps the package's own name to the demo", () => {
  const files = ['core/kernel/config/a.ts', 'core/engines/pixi/a.ts', 'overlay/a.ts', 'demo-game/a.ts'];
  const sources = Object.fromEntries(files.map((file) => [file, "export { startAuto } from 'cvarcade/auto';\n"]));
  expect(faultyIn(sources, 'no-restricted-imports')).toEqual(new Set(files.slice(0, -1)));
});

it.each([
  ['core/kernel/config', 'core/kernel/runtime'],
  ['core/devtools/save', 'core/devtools/protocol'],
  ['overlay/hud', 'overlay/probe'],
])('finds a circle of types between %s and %s', (...folders) => {
  const [one, other] = folders.map((folder) => `${folder}/index.ts`);
  const files = { [one]: importing(one, other), [other]: importing(other, one) };
  expect(faultyIn(files, 'no-cycle')).toContain(one);
});
