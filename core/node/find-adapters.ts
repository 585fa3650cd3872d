// A game attaches its adapters in browser code, which cannot run here. So its source is searched for their imports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import type { Adapter } from './load-cvars.ts';

/** The name under which each of the package's entries exports its adapter's cvars. */
const EXPORTS = {
  babylon: 'babylonCvars',
  phaser: 'phaserCvars',
  pixi: 'pixiCvars',
  three: 'threeCvars',
  webgl: 'webGlCvars',
};

const SOURCE_FILE = /\.([cm]?[jt]sx?|html|vue|svelte|astro)$/;
const NOT_THE_GAME = /^(\..*|node_modules|dist|examples?|tests?|docs)$/;
/** A stray `package.json` can make a whole home folder look like the game. */
const MAX_FOLDERS = 2000;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"`]cvarcade\/(\w+)['"`]/g;
/** The script tag, which calls `attachWebGL`, unless it is only quoted. */
const TAG = /(?<!['"`])<script\b[^>]*\bsrc=["']?(?:[^"'>]*\/)?cvarcade\.js\b/;
/** Comments that begin a line, and imports of types. */
const INERT = /^\s*(\/\/.*|\/\*[^]*?\*\/|import type\b[^'"]*.*)/gm;

const isPackage = (folder: string): boolean => existsSync(join(folder, 'package.json'));

function packageAround(path: string): string | undefined {
  if (isPackage(path)) return path;
  return dirname(path) === path ? undefined : packageAround(dirname(path));
}

/** The texts of the source files, the shallowest first. */
function* sourcesIn(root: string, config: string): Generator<string> {
  const folders = [root];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.isFile() && SOURCE_FILE.test(entry.name)) yield readFileSync(path, 'utf8');
        if (!entry.isDirectory() || folders.length >= MAX_FOLDERS) continue;
        if (config.startsWith(path + sep) || !(NOT_THE_GAME.test(entry.name) || isPackage(path))) folders.push(path);
      }
    } catch {
      // It is closed to this user.
    }
  }
}

/** From the built entry, so that the Node tools hold no copy of the adapters' code. */
async function loadAdapter(entry: string, name: string): Promise<Adapter> {
  const specifier = `cvarcade/${entry}`;
  return ((await import(/* @vite-ignore */ specifier)) as Record<string, Adapter>)[name]!;
}

/** The adapters that are imported anywhere in the package that holds the config or, without one, under `root` or beside it. */
export async function findAdapters(configPath: string, root?: string): Promise<Adapter[]> {
  const config = resolve(configPath);
  const folder = packageAround(config) ?? root ?? (config.endsWith('.ini') ? dirname(config) : config);
  const entries = new Set<string>();
  for (const source of sourcesIn(folder, config)) {
    if (!source.includes('cvarcade')) continue;
    if (TAG.test(source)) entries.add('webgl');
    for (const [, entry] of source.replace(INERT, '').matchAll(IMPORT)) entries.add(entry!);
  }
  if (entries.has('r3f')) entries.add('three');
  const found = Object.entries(EXPORTS).filter(([entry]) => entries.has(entry));
  return Promise.all(found.map(([entry, name]) => loadAdapter(entry, name)));
}
