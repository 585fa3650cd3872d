import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import type { EnvironmentOptions, Plugin } from 'vite';
import { drawIcon } from './icon.ts';
import { fromRoot, MANIFESTS } from './targets.ts';

const SCRIPTS = {
  page: 'relay/page.ts',
  bridge: 'relay/bridge.ts',
  background: 'relay/background.ts',
  devtools: 'shells/devtools.ts',
  panel: 'shells/devtools-panel.ts',
  popup: 'popup/main.tsx',
};

/** Both browsers run the same scripts, so they are built once, here, and then copied. */
const BUILT = fromRoot('dist/chrome');

/** A content script cannot be a module, so each script is a build of its own. */
const environmentFor = (name: string, entry: string, outDir = BUILT): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir,
    emptyOutDir: false,
    copyPublicDir: false,
    cssTarget: `chrome${MANIFESTS.chrome.minimum_chrome_version}`,
    license: { fileName: `licenses/${name}.md` },
    lib: {
      entry: fromRoot('extension', entry),
      name,
      formats: ['iife'],
      fileName: () => `${name}.js`,
      cssFileName: name,
    },
  },
});

/** What the hub serves. It is part of the npm package, so it must be built after the library has emptied its folder. */
export const hubEnvironments = {
  hubPanel: environmentFor('panel', 'shells/web-panel.ts', fromRoot('dist/lib/hub')),
  hubAgent: environmentFor('agent', 'shells/hub-agent.ts', fromRoot('dist/lib/hub')),
};

function assemble(): void {
  cpSync(fromRoot('extension/pages'), BUILT, { recursive: true });
  cpSync(fromRoot('LICENSE'), `${BUILT}/LICENSE`);
  // The bundler lists no licence for what is inside a worker.
  cpSync(fromRoot('node_modules/meshoptimizer/LICENSE.md'), `${BUILT}/licenses/meshoptimizer.md`);
  mkdirSync(`${BUILT}/icons`);
  for (const [size, file] of Object.entries(MANIFESTS.chrome.icons)) writeFileSync(`${BUILT}/${file}`, drawIcon(+size));
  cpSync(BUILT, fromRoot('dist/firefox'), { recursive: true });
  for (const [target, manifest] of Object.entries(MANIFESTS)) {
    writeFileSync(fromRoot('dist', target, 'manifest.json'), JSON.stringify(manifest, null, 2));
  }
}

/** Adds `dist/chrome` and `dist/firefox` to a build. */
export function extension(): Plugin[] {
  const apply: Plugin['apply'] = (_, { command, mode }) => command === 'build' && mode !== 'library';
  const environments = Object.entries(SCRIPTS).map(([name, entry]) => [name, environmentFor(name, entry)] as const);
  const clean = async (): Promise<void> => {
    for (const target of Object.keys(MANIFESTS)) rmSync(fromRoot('dist', target), { recursive: true, force: true });
  };
  return [
    {
      name: 'extension:scripts',
      apply,
      config: () => ({ environments: Object.fromEntries(environments) }),
      buildApp: { order: 'pre', handler: clean },
    },
    { name: 'extension:assemble', apply, buildApp: { order: 'post', handler: async () => assemble() } },
  ];
}
