import { resolveConfig } from 'vite';
import { expect, test } from 'vitest';

const browserEnvironments = async (command: 'serve' | 'build') =>
  Object.entries((await resolveConfig({ configFile: 'vite.config.ts' }, command)).environments)
    .filter(([, { consumer }]) => consumer === 'client')
    .map(([name]) => name);

test('the dev server optimizes dependencies for the demo alone, and a build still has the library', async () => {
  expect(await browserEnvironments('serve')).toEqual(['client']);
  expect(await browserEnvironments('build')).toContain('library');
});
