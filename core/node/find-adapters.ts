// A game attaches its adapters in browser code, which cannot run here. So its source is searched for their imports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { AdapterCvars } from '../engines/kit/index.ts';
import { babylonCvars } from '../engines/babylon/index.ts';
import { phaserCvars } from '../engines/phaser/index.ts';
import { pixiCvars } from '../engines/pixi/index.ts';
import { threeCvars } from '../engines/three/index.ts';
import type { Declarations } from '../kernel/cvars/index.ts';

type Adapter = AdapterCvars<Declarations>;

/** By the name of the package's entry. */
const ADAPTERS: Record<string, Adapter> = {
  babylon: babylonCvars,
  phaser: phaserCvars,
  pixi: pixiCvars,
  r3f: threeCvars,
  three: threeCvars,
};

const SOURCE_FILE = /\.([cm]?[jt]sx?|html|vue|svelte|astro)$/;
const NOT_THE_GAME = /^(\..*|node_modules|dist|examples?|tests?|docs)$/;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]cvarcade\/(\w+)['"`]/g;
/** Comments that begin a line, and imports of types. */
const INERT = /^\s*(\/\/.*|\/\*[^]*?\*\/|import type\b[^'"]*.*)/gm;

const isPackage = (folder: string): boolean => existsSync(join(folder, 'package.json'));

function packageAround(path: string): string | undefined {
  if (isPackage(path)) return path;
  return dirname(path) === path ? undefined : packageAround(dirname(path));
}

function sourceFiles(folder: string, config: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return entry.isFile() && SOURCE_FILE.test(entry.name) ? path : [];
      const isGames = config.startsWith(path + sep) || !(NOT_THE_GAME.test(entry.name) || isPackage(path));
      return isGames ? sourceFiles(path, config) : [];
    });
  } catch {
    // A folder that is closed to this user.
    return [];
  }
}

/** The adapters that are imported anywhere in the package that holds the config or, without one, under `root`. */
export function findAdapters(configPath: string, root?: string): Adapter[] {
  const config = resolve(configPath);
  const folder = packageAround(config) ?? root;
  const entries = (folder ? sourceFiles(folder, config) : []).flatMap((file) => {
    const source = readFileSync(file, 'utf8');
    if (!source.includes('cvarcade/')) return [];
    return [...source.replace(INERT, '').matchAll(IMPORT)].map(([, entry]) => entry);
  });
  return [...new Set(Object.entries(ADAPTERS).flatMap(([entry, adapter]) => (entries.includes(entry) ? adapter : [])))];
}
