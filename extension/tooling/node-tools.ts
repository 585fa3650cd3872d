// Builds the command, the Vite plugin and the loader. Their libraries are bundled, so that a game does not install a hundred packages.
import { readFileSync } from 'node:fs';
import type { EnvironmentOptions, Rolldown } from 'vite';
import pkg from '../../package.json' with { type: 'json' };
import { fromRoot } from './targets.ts';

export const NODE_ENTRIES = {
  cli: fromRoot('core/node/cli/main.ts'),
  loader: fromRoot('core/node/loader.ts'),
  vite: fromRoot('core/node/vite-plugin.ts'),
};

const anyOf = (packages: string[]): RegExp => new RegExp(`^(${packages.join('|')})(/|$)`);

export const NOT_BUNDLED = anyOf(Object.keys({ ...pkg.dependencies, ...pkg.peerDependencies }));

/** `ws` tries these native add-ons, and does without them. */
const OPTIONAL = anyOf(['bufferutil', 'utf-8-validate']);

/** Puppeteer uses these only to download a browser or to drive Firefox, and the audit does neither. */
const UNUSED = anyOf(['chromium-bidi', 'extract-zip', 'progress', 'proxy-agent', 'tar-fs', 'yargs']);
const EMPTY = '\0unused.cjs';

const withoutUnused: Rolldown.Plugin = {
  name: 'without-unused',
  resolveId: { order: 'pre', filter: { id: UNUSED }, handler: () => EMPTY },
  load: (id) => (id === EMPTY ? 'module.exports = {};' : undefined),
};

const EXTRA_FILES = {
  // Vite 4 and 5 load the config of a project that is not `"type": "module"` with `require`, and refuse it an ES module.
  'vite.cjs': "module.exports = require('./vite.js');\n",
  // Puppeteer's packages name their licence but lack its text, which must go with any copy of them.
  'node/Apache-2.0.txt': readFileSync(fromRoot('node_modules/chromium-bidi/LICENSE'), 'utf8'),
  // The bundler lists no licence for what is inside a worker.
  'meshoptimizer-LICENSE.md': readFileSync(fromRoot('node_modules/meshoptimizer/LICENSE.md'), 'utf8'),
};

const extraFiles: Rolldown.Plugin = {
  name: 'extra-files',
  generateBundle() {
    for (const [fileName, source] of Object.entries(EXTRA_FILES)) this.emitFile({ type: 'asset', fileName, source });
  },
};

export const nodeTools: EnvironmentOptions = {
  consumer: 'server',
  resolve: { noExternal: true },
  build: {
    target: 'node20',
    outDir: fromRoot('dist/lib'),
    emptyOutDir: false,
    copyPublicDir: false,
    emitAssets: true,
    license: { fileName: 'node/THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: NODE_ENTRIES,
      external: [NOT_BUNDLED, OPTIONAL],
      plugins: [withoutUnused, extraFiles],
      output: { chunkFileNames: 'node/[name]-[hash].js', comments: { legal: true, jsdoc: false } },
    },
  },
};
