import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../support/folder.ts';
import { browserPath } from '../../support/install-browsers.ts';
import { pageWith } from '../../support/site.ts';
import { install, pack, run, USER_ENV } from '../../unit/package/package.ts';

const GAME = `import { createScalability } from './node_modules/cvarcade/dist/lib/index.js';
  createScalability({ id: 'light' });
  const gl = document.querySelector('canvas').getContext('webgl');
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 32, 32);
  gl.clearColor(1, 0, 0, 1);
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    gl.clear(gl.COLOR_BUFFER_BIT);
  });`;

it('installs at most 5 packages and 10 MB, and the audit needs no more', async () => {
  const project = folderWith({
    'package.json': '{}',
    'index.html': pageWith('main.js', '<canvas width="64" height="64"></canvas>'),
    'main.js': GAME,
  });
  await install(project, await pack(folderWith({})));

  const modules = join(project, 'node_modules');
  const { packages } = JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8'));
  const bytes = readdirSync(modules, { recursive: true, encoding: 'utf8' })
    .map((path) => statSync(join(modules, path)).size)
    .reduce((sum, size) => sum + size);
  expect(Object.keys(packages)).toContain('node_modules/cvarcade');
  expect(Object.keys(packages).length).toBeLessThanOrEqual(5);
  expect(bytes).toBeLessThanOrEqual(10e6);

  USER_ENV.CHROME_PATH = await browserPath('chrome');

  await run(project, 'npx', 'cvarcade', 'audit', '.', '--profile', 'Mobile_Low', '--wait', '0.1');
  expect(readFileSync(join(project, 'cvarcade-report/index.html'), 'utf8')).toContain('Mobile_Low');
});
