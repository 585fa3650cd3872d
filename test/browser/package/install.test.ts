import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import pkg from '../../../package.json' with { type: 'json' };
import { launchChromium } from '../../support/chromium.ts';
import { folderWith } from '../../support/folder.ts';
import { pageWith, serve } from '../../support/site.ts';
import { blocksOf, sectionOf } from '../../unit/package/manual.ts';
import { pack, ROOT, run, USER_ENV } from '../../unit/package/package.ts';
import { complaintsOf, typeCommands } from '../engines/console.ts';

const BLOCKS = blocksOf(sectionOf('README.md', 'Add it to a game'));
const FILES = Object.fromEntries(BLOCKS.flatMap(({ file, code }) => (file ? [[file, code]] : [])));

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
  return `git+file://${repository}`;
}

/** Starts the project's own Vite, and resolves to its address. */
function startVite(cwd: string) {
  const vite = spawn(join(cwd, 'node_modules/.bin/vite'), ['--port', '0'], { cwd, env: USER_ENV });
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

it.each([
  ['a tarball', () => pack(folderWith({}))],
  ['a git URL', gitUrl],
])(
  'a new Vite project that installs %s and follows the README works',
  async (_, source) => {
    const project = folderWith({
      'package.json': '{ "type": "module" }',
      'index.html': pageWith('/src/main.ts'),
      ...FILES,
    });
    const vite = `vite@${pkg.devDependencies.vite}`;
    await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', vite, await source());

    const command = BLOCKS.find(({ language }) => language === 'sh')!.code;
    expect(await run(project, 'sh', '-c', command)).toMatch(/r\.DetailMode +0 .*EffectsQuality@0/);

    const browser = await launchChromium({ defaultViewport: { width: 400, height: 300 } });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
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
    const site = await serve({}, join(project, 'dist'));
    onTestFinished(() => site.close());
    await page.goto(`${site.url}/?tier=medium`);
    await expect.poll(title).toBe('Detail 1');
    expect(await page.$('cvarcade-overlay')).toBeNull();
    expect(complaints).toEqual([]);
  },
  // To install from git, npm first fetches all that builds the package.
  600_000,
);
