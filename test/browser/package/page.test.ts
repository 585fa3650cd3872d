import { join } from 'node:path';
import { expect, it } from 'vitest';
import { compile } from 'svelte/compiler';
import { host, newPage } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { blocksOf, sectionOf } from '../../unit/package/manual.ts';
import { ENTRIES, projectWith } from '../../unit/package/package.ts';

const GUIDE = 'docs/getting-started.md';

async function open(routes: Record<string, string>, folder?: string) {
  const [site, page] = await Promise.all([host(routes, folder), newPage()]);
  await page.goto(site.url);
  return page;
}

it('the core works from a plain module script', async () => {
  const [{ code }] = blocksOf(sectionOf(GUIDE, 'Without a bundler'));
  const page = await open({ '/': code }, projectWith({}));
  await expect.poll(() => page.title()).toBe('low');
});

it('importing the browser entries changes nothing in the page', async () => {
  // The test runner would rewrite an import in the function below.
  const page = await open({ '/': '<!doctype html><script>load = (path) => import(path)</script>' }, projectWith({}));
  const files = ENTRIES.filter(({ name }) => !/vite|loader|config|r3f/.test(name)).map(({ file }) =>
    file.replace(/.*(?=\/dist\/)/, ''),
  );
  const changes = await page.evaluate(async (paths) => {
    const changes = [];
    const spied = [
      [window, 'setTimeout'],
      [window, 'setInterval'],
      [window, 'requestAnimationFrame'],
      [EventTarget.prototype, 'addEventListener'],
      [customElements, 'define'],
      [Document.prototype, 'createElement'],
    ];
    for (const [owner, name] of spied) owner[name] = () => changes.push(name);

    const owners = [
      window,
      HTMLCanvasElement.prototype,
      WebGL2RenderingContext.prototype,
      WebGLRenderingContext.prototype,
    ];
    const valueOf = (owner, key) => Object.getOwnPropertyDescriptor(owner, key).value;
    const before = owners.map((owner) => new Map(Reflect.ownKeys(owner).map((key) => [key, valueOf(owner, key)])));
    for (const path of paths) await load(`/node_modules/cvarcade${path}`);
    const moved = (owner, at) => (key) => !before[at].has(key) || !Object.is(before[at].get(key), valueOf(owner, key));
    return [...changes, ...owners.flatMap((owner, at) => Reflect.ownKeys(owner).filter(moved(owner, at)).map(String))];
  }, files);
  expect(changes).toEqual([]);
});

/** The guide's line for a library. */
const lineFor = (library: string) =>
  new RegExp(`^\\| ${library} +\\| \`(.*?)\``, 'm').exec(sectionOf(GUIDE, 'With a UI library'))![1];

const VIEWS = {
  React: (line: string) => ({
    'view.js': `import { createElement, useSyncExternalStore } from 'react';
      import { createRoot } from 'react-dom/client';
      createRoot(document.querySelector('main')).render(createElement(() => ${line}));`,
  }),
  Svelte: (line: string) => ({
    'Detail.js': compile(`<script>${line}</script>{$store}`, {}).js.code,
    'view.js': `import { mount } from 'svelte';
      import Detail from './Detail.js';
      mount(Detail, { target: document.querySelector('main') });`,
  }),
  'Preact signals': (line: string) => ({
    'view.js': `import { signal } from '@preact/signals';
      import { h, render } from 'preact';
      ${line};
      render(h('p', null, current), document.querySelector('main'));`,
  }),
};

it.each(Object.entries(VIEWS))("the guide's line for %s shows a cvar as it changes", async (library, view) => {
  const project = projectWith({
    ...view(lineFor(library)),
    'game.js': `import { createScalability, cvar } from 'cvarcade';
      window.detail = createScalability({ id: 'ui', cvars: { 'r.DetailMode': cvar.int(2) } }).cvar('r.DetailMode');`,
    'main.js': "import './game.js'; import './view.js';",
  });
  const script = await bundle(join(project, 'main.js'));
  const page = await open({ '/': pageWith('/main.js', '<main></main>'), '/main.js': script });
  const shown = () => page.$eval('main', ({ textContent }) => textContent);
  await expect.poll(shown).toBe('2');
  await page.evaluate(() => detail.set(0));
  await expect.poll(shown).toBe('0');
});
