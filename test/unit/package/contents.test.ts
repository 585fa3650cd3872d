import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/folder.ts';
import { bundle } from '../../support/site.ts';
import { ENTRIES, pack, projectWith, ROOT, run, tool } from './package.ts';

const LIB = join(ROOT, 'dist/lib');
const textOf = (name: string) => readFileSync(join(LIB, name), 'utf8');
const fileOf = (entry: string) => ENTRIES.find(({ name }) => name === entry)!.file;

it('is clean under publint and arethetypeswrong', async () => {
  const tarball = await pack(folderWith({}));
  expect(await run(ROOT, tool('publint'), tarball, '--strict')).toContain('All good');
  // The plugin's `require` entry hands over the ES module itself, so that module's types are true of it.
  await run(ROOT, tool('attw'), tarball, '--profile', 'esm-only', '--ignore-rules', 'false-esm');
});

it.each([
  ['cvarcade', 20_000],
  ['cvarcade/sprites', 12_000],
])('all that %s exports is at most %i bytes, minified and gzipped', async (entry, limit) => {
  const size = gzipSync(await bundle(fileOf(entry), { minify: true }), { level: 9 }).length;
  expect(size).toBeGreaterThan(limit / 2);
  expect(size).toBeLessThanOrEqual(limit);
});

it('has no browser entry that imports another package, but for the hooks of cvarcade/r3f', async () => {
  const input = ENTRIES.filter(({ name }) => !/vite|loader|r3f/.test(name)).map(({ file }) => file);
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict', external: /^[^./\0]/ } },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const imported = chunks.flatMap(({ imports, dynamicImports }) => [...imports, ...dynamicImports]);
  expect(imported.filter((name) => !chunks.some(({ fileName }) => fileName === name))).toEqual([]);
});

it('has no bare import, which esbuild would warn of in a package without side effects', () => {
  const files = readdirSync(LIB, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const inBrowsers = files.filter((name) => !/^(node|cli|vite|loader)\b/.test(name));
  expect(inBrowsers).toContain('index.js');
  expect(inBrowsers.filter((name) => /^import ["']/m.test(textOf(name)))).toEqual([]);
});

it('carries the licences of what it bundles', () => {
  const licences = textOf('node/THIRD-PARTY-LICENSES.md');
  for (const name of ['puppeteer-core', 'ws', 'sirv', 'valibot']) expect(licences).toContain(`## ${name} - `);
  expect(textOf('node/Apache-2.0.txt')).toContain('TERMS AND CONDITIONS');
});

describe('in Node', () => {
  const load = (project: string, script: string) => run(project, process.execPath, '--input-type=module', '-e', script);

  it('every entry loads, prints nothing, adds no global and leaves nothing running', async () => {
    const names = ENTRIES.map(({ name }) => name).filter((name) => name !== 'cvarcade/config');
    const script = `const before = new Set(Reflect.ownKeys(globalThis));
      for (const name of ${JSON.stringify(names)}) await import(name);
      const added = Reflect.ownKeys(globalThis).filter((key) => !before.has(key)).map(String);
      const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout');
      console.log(JSON.stringify([...added, ...timers]));`;
    expect(await load(projectWith({}), script)).toBe('[]\n');
  });

  it('cvarcade/config says that it needs the plugin', async () => {
    await expect(load(projectWith({}), "await import('cvarcade/config')")).rejects.toThrow(/needs the plugin/);
  });

  it("the command knows an adapter's cvars and levels from the game's module", async () => {
    const project = projectWith({
      'cvars.ts': "export { threeCvars } from 'cvarcade/three';\nexport { pixiCvars } from 'cvarcade/pixi';",
      'config/Default.ini': '[ShadowQuality@0]\nr.Shadow.Enable=1',
    });
    const cli = (...args: string[]) =>
      run(project, process.execPath, 'node_modules/cvarcade/dist/lib/cli.js', ...args, 'config', '--cvars', 'cvars.ts');
    await cli('check', '--strict');
    expect(JSON.parse(await cli('resolve', '--json', '--tier', 'low')).cvars).toMatchObject({
      'r.Shadow.Enable': { value: true },
      'r.FilterQuality': { value: 0, file: 'cvarcade/three' },
    });
  });
});

describe("the demo's build", () => {
  const scriptsIn = (folder: string) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      // React's own code has some of Preact's words.
      .filter((name) => name.endsWith('.js') && !name.includes('r3f'))
      .map((name) => readFileSync(join(ROOT, folder, name), 'utf8'))
      .join('\n');

  it.each([
    ['overlay', 'cvarcade-overlay', 'dist/lib'],
    ['Preact', 'dangerouslySetInnerHTML', 'dist/chrome'],
    ['checker', 'uneven-level', 'dist/lib'],
  ])('holds no %s code', (_, mark, foundIn) => {
    expect(scriptsIn(foundIn).includes(mark), `${mark} marks that code in ${foundIn}`).toBe(true);
    expect(scriptsIn('dist/demo').includes(mark)).toBe(false);
  });
});
