import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import pkg from '../../../package.json' with { type: 'json' };
import { complaintsOf, host, newPage } from '../../support/browser.ts';
import { folderWith } from '../../support/folder.ts';
import { freePort } from '../../support/site.ts';
import { blocksOf, sectionOf } from '../../unit/package/manual.ts';
import { install, pack, ROOT, run, USER_ENV } from '../../unit/package/package.ts';
import { typeCommands } from '../engines/console.ts';

const BLOCKS = blocksOf(sectionOf('README.md', 'Add it to a game'));
const FILES = Object.fromEntries(BLOCKS.flatMap(({ file, code }) => (file ? [[file, code]] : [])));

/** Each major version of Vite hands a worker's build its plugins in another way. Vite 3.0's own client fails in a worker. */
const WORKER = {
  'start-worker.js': `if (import.meta.env.PROD) new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage =
    ({ data }) => (window.inWorker = data);`,
  'worker.js': "import config from 'cvarcade/config';\npostMessage(config[0].name);",
};

/** A repository of the checkout as it stands, committed or not, with nothing built. */
async function gitUrl() {
  const repository = folderWith({});
  const filter = (path: string) => !['.git', 'node_modules', 'dist'].includes(relative(ROOT, path));
  cpSync(ROOT, repository, { recursive: true, filter });
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  const git = (...args: string[]) => run(repository, 'git', ...settings.flatMap((one) => ['-c', one]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'Snapshot');
  return `git+${pathToFileURL(repository).href}`;
}

/** Starts the project's own Vite, and resolves to its address. */
async function startVite(cwd: string) {
  const vite = spawn(process.execPath, ['node_modules/vite/bin/vite.js', '--port', `${await freePort()}`], {
    cwd,
    env: USER_ENV,
  });
  onTestFinished(() => void vite.kill());
  let printed = '';
  return new Promise<string>((resolve, reject) => {
    vite.on('exit', () => reject(new Error(printed)));
    vite.stderr.on('data', (text) => (printed += text));
    vite.stdout.on('data', (text) => {
      const address = /http:\S+\//.exec(stripVTControlCharacters((printed += text)));
      if (address) resolve(address[0]);
    });
  });
}

const tarball = () => pack(folderWith({}));

async function readmeProject(type: string, vite: string, source: string) {
  const page =
    '<script type="module" src="/src/main.ts"></script><script type="module" src="/start-worker.js"></script>';
  const project = folderWith({ 'package.json': JSON.stringify({ type }), 'index.html': page, ...FILES, ...WORKER });
  await install(project, `vite@${vite}`, source);
  return project;
}

it('installs beside engines and a Vite that are too old for it, and leaves them as they are', async () => {
  const dependencies = { three: '0.120.0', 'pixi.js': '4.8.9', vite: '2.0.0' };
  const project = folderWith({ 'package.json': JSON.stringify({ type: 'module', dependencies }) });
  await install(project, '--ignore-scripts');
  await install(project, '--ignore-scripts', await tarball());
  expect(JSON.parse(await run(project, 'npm', 'ls', '--json')).dependencies).toMatchObject({
    cvarcade: { version: pkg.version },
    ...Object.fromEntries(Object.entries(dependencies).map(([name, version]) => [name, { version }])),
  });
}, 600_000);

it.each([
  ['module', pkg.devDependencies.vite, 'a tarball', tarball],
  ['module', pkg.devDependencies.vite, 'a git URL', gitUrl],
  ['module', '3.0.0', 'a tarball', tarball],
  ['module', '5.0.0', 'a tarball', tarball],
  ['commonjs', '4.5.9', 'a tarball', tarball],
])(
  'a new %s project on Vite %s that installs %s and follows the README works',
  async (type, vite, _, source) => {
    const project = await readmeProject(type, vite, await source());

    const command = BLOCKS.find(({ language }) => language === 'sh')!.code;
    const [program, ...args] = command.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ''));
    expect(await run(project, program!, ...args)).toMatch(/r\.DetailMode +0 .*EffectsQuality@0/);

    const page = await newPage();
    const complaints = complaintsOf(page);
    const title = () => page.title();
    await page.goto(await startVite(project));
    await expect.poll(title).toBe('Detail 0');
    await page.waitForSelector('cvarcade-overlay');
    await typeCommands(page, 'sg.EffectsQuality 2');
    await expect.poll(title).toBe('Detail 2');

    // A reload would forget the command, and go back to level 0.
    const ini = join(project, 'config/DefaultScalability.ini');
    writeFileSync(ini, readFileSync(ini, 'utf8').replace('r.DetailMode=2', 'r.DetailMode=1'));
    await expect.poll(title).toBe('Detail 1');

    await run(project, 'npx', 'vite', 'build');
    const site = await host({}, join(project, 'dist'));
    await page.goto(`${site.url}/?tier=medium`);
    await expect.poll(title).toBe('Detail 1');
    await expect.poll(() => page.evaluate(() => window.inWorker)).toMatch(/\.ini$/);
    expect(await page.$('cvarcade-overlay')).toBeNull();
    expect(complaints).toEqual([]);
  },
  // To install from git, npm first fetches all that builds the package.
  600_000,
);
