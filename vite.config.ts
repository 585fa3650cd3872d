import { defineConfig, type EnvironmentOptions } from 'vite';
import cvarcade from './core/node/vite-plugin.ts';
import { extension, hubEnvironments } from './extension/tooling/build.ts';
import { NODE_ENTRIES, nodeTools, NOT_BUNDLED } from './extension/tooling/node-tools.ts';
import { fromRoot } from './extension/tooling/targets.ts';
import tsconfig from './tsconfig.json' with { type: 'json' };

/** The package's entries are those that the type checker knows by name. */
const browserEntries = Object.fromEntries(
  Object.entries(tsconfig.compilerOptions.paths)
    .map(([name, [file]]) => [name.split('/')[1] ?? 'index', fromRoot(file!)] as const)
    .filter(([name]) => !(name in NODE_ENTRIES)),
);

// iOS 15.4 reads all the syntax that 16 does, but for one bug in class fields, which a test keeps us clear of.
// Naming it would turn every private field into a WeakMap, in the batcher's inner loops too.
const OLDEST_BROWSERS = { target: ['ios16', 'chrome98'], cssTarget: ['ios15.4', 'safari15.4', 'chrome98'] };

const EXAMPLES = ['three', 'pixi', 'r3f', 'babylon', 'phaser'];

const demo: EnvironmentOptions = {
  build: {
    ...OLDEST_BROWSERS,
    outDir: fromRoot('dist/demo'),
    // The examples' pages each load a whole engine.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: ['index', ...EXAMPLES.map((name) => `examples/${name}`)].map((page) => fromRoot(`demo-game/${page}.html`)),
    },
  },
};

const library: EnvironmentOptions = {
  consumer: 'client',
  build: {
    ...OLDEST_BROWSERS,
    outDir: fromRoot('dist/lib'),
    minify: false,
    // Only the minifier rewrites CSS for older browsers.
    cssMinify: true,
    copyPublicDir: false,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    lib: { entry: browserEntries, formats: ['es'] },
    rolldownOptions: { external: NOT_BUNDLED, output: { chunkFileNames: 'shared/[name]-[hash].js' } },
  },
};

/** `name` is the global that holds its exports, if it has any. */
const classicScript = (entry: string, file: string, name = 'cvarcade'): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    ...OLDEST_BROWSERS,
    outDir: fromRoot('dist/lib'),
    emptyOutDir: false,
    copyPublicDir: false,
    lib: { entry: fromRoot(entry), name, formats: ['iife'], fileName: () => file },
  },
});

/** A module cannot run before a page's own scripts, nor load in a sandboxed frame without CORS. */
const classicScripts = {
  auditPage: classicScript('overlay/audit/index.ts', 'audit-page.js', 'cvarcadeAudit'),
  tag: classicScript('core/tag/index.ts', 'tag/cvarcade.js'),
  tagSettings: classicScript('core/tag/settings.ts', 'tag/cvarcade-settings.js'),
};

export default defineConfig(({ command, mode }) => ({
  root: fromRoot('demo-game'),
  base: './',
  resolve: { tsconfigPaths: true },
  plugins: [cvarcade({ cvars: 'cvars.ts', strict: true }), extension()],
  build: { emptyOutDir: true },
  // The dev server would start a dependency optimizer for each environment.
  environments: {
    client: demo,
    ...(command === 'build' && { library, nodeTools, ...classicScripts, ...hubEnvironments }),
  },
  builder: {
    async buildApp(builder) {
      // `--mode library` builds only what the package needs.
      for (const environment of Object.values(builder.environments)) {
        if (mode !== 'library' || environment.name !== 'client') await builder.build(environment);
      }
    },
  },
}));
