import { defineConfig, type EnvironmentOptions } from 'vite';
import cvarcade from './core/node/vite-plugin.ts';
import { extension } from './extension/tooling/build.ts';
import { fromRoot } from './extension/tooling/targets.ts';
import pkg from './package.json' with { type: 'json' };
import tsconfig from './tsconfig.json' with { type: 'json' };

/** The package's entries are those that the type checker knows by name, and the command. */
const entries = {
  ...Object.fromEntries(
    Object.entries(tsconfig.compilerOptions.paths).map(([name, [file]]) => [
      name.split('/')[1] ?? 'index',
      fromRoot(file!),
    ]),
  ),
  cli: fromRoot('core/node/cli/main.ts'),
};

const demo: EnvironmentOptions = {
  build: {
    outDir: fromRoot('dist/demo'),
    // The examples' pages each load a whole engine.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: ['index', 'examples/three', 'examples/pixi'].map((page) => fromRoot(`demo-game/${page}.html`)),
    },
  },
};

const library: EnvironmentOptions = {
  consumer: 'client',
  build: {
    outDir: fromRoot('dist/lib'),
    minify: false,
    copyPublicDir: false,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    lib: { entry: entries, formats: ['es'] },
    rolldownOptions: {
      external: new RegExp(
        `^(node:|(${Object.keys({ ...pkg.dependencies, ...pkg.peerDependencies }).join('|')})(/|$))`,
      ),
      output: { chunkFileNames: 'shared/[name]-[hash].js' },
    },
  },
};

export default defineConfig(({ command, mode }) => ({
  root: fromRoot('demo-game'),
  base: './',
  resolve: { tsconfigPaths: true },
  plugins: [cvarcade({ cvars: 'cvars.ts', strict: true }), extension()],
  build: { emptyOutDir: true },
  // The dev server would start a dependency optimizer for each environment.
  environments: { client: demo, ...(command === 'build' && { library }) },
  builder: {
    async buildApp(builder) {
      // `--mode library` builds only what the package needs.
      for (const environment of Object.values(builder.environments)) {
        if (mode !== 'library' || environment.name === 'library') await builder.build(environment);
      }
    },
  },
}));
