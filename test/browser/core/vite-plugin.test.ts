import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import cvarcade from 'cvarcade/vite';
import { build, createServer } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { alias } from '../../support/alias.ts';
import { newPage } from '../../support/browser.ts';
import { folderWith } from '../../support/folder.ts';
import { pageWith } from '../../support/site.ts';

const levels = (fog: string) => `[Fog@0]\nr.Fog=0\n[Fog@1]\nr.Fog=${fog}\n`;

function project(ini: string, options = {}) {
  const root = folderWith({
    'index.html': pageWith('/main.ts'),
    'config/Default.ini': ini,
    'cvars.ts': "import { cvar } from 'cvarcade'; export const cvars = { 'r.Fog': cvar.int(0, { max: 9 }) };",
    'main.ts': `import { createScalability } from 'cvarcade';
      import config from 'cvarcade/config';
      import { cvars } from './cvars.ts';
      window.quality = createScalability({ id: 'fog', cvars, config });`,
  });
  const resolve = { alias: alias.filter(({ find }) => find.test('cvarcade')) };
  return { root, configFile: false, logLevel: 'silent', resolve, plugins: [cvarcade(options)] } as const;
}

describe('a build', () => {
  const uneven = `${levels('1')}r.Haze=1`;

  it('ships the files, without their comments or a path of the machine', async () => {
    const config = project(`; unannounced\n${uneven}`);
    const { output } = await build(config);
    expect(output[0].code).toContain('r.Haze=1');
    expect(output[0].code).not.toContain('unannounced');
    expect(output[0].code).not.toContain(config.root);
  });

  it('fails on an error, and on a warning when strict', async () => {
    await expect(build(project(levels('10'), { cvars: 'cvars.ts' }))).rejects.toThrow(
      /Default\.ini:4: error: r\.Fog takes/,
    );
    await expect(build(project(uneven, { strict: true }))).rejects.toThrow(/Default\.ini:1: warning/);
  });
});

it('applies a saved file to the running game, and shows a broken one while the last good one runs', async () => {
  const config = project(levels('1'));
  const server = await (await createServer({ ...config, server: { port: 0, fs: { strict: false } } })).listen();
  onTestFinished(() => server.close());
  const page = await newPage();
  await page.goto(server.resolvedUrls!.local[0]);
  await page.waitForFunction(() => window.quality);
  // This would be lost in a reload, and without it the software renderer's level 0 would apply.
  await page.evaluate(() => quality.cvar('sg.Fog').set(1));

  const fog = () => page.evaluate(() => quality.cvar('r.Fog').value);
  const shown = () =>
    page.evaluate(
      () => document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.message').textContent ?? '',
    );
  const refused = () => page.evaluate(() => window.quality?.runtime.snapshot().refused.map(({ line }) => line));
  const save = (text: string, name = 'Default.ini') => writeFileSync(join(config.root, 'config', name), text);

  save(levels('2'));
  await expect.poll(fog).toBe(2);
  save(`${levels('3')}[Fog@2`);
  await expect.poll(shown).toContain('Default.ini:5');
  await expect.poll(refused).toEqual([5]);
  // Without the `cvars` option, only the game can tell that this is out of range.
  save(levels('10'));
  await expect.poll(shown).toContain('Default.ini:4: error: r.Fog takes');
  await expect.poll(refused).toEqual([4]);
  expect(await fog()).toBe(2);
  save(levels('4'));
  await expect.poll(fog).toBe(4);
  expect(await shown()).toBe('');
  expect(await refused()).toEqual([]);

  save('[Fog@1]\nr.Fog=5', 'Local.ini');
  await expect.poll(fog).toBe(5);
  rmSync(join(config.root, 'config/Local.ini'));
  await expect.poll(fog).toBe(4);

  save('[Fog@2');
  await expect.poll(refused).toEqual([1]);
  await page.reload();
  await expect.poll(refused).toEqual([1]);
});
