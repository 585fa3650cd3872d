import { dirname, resolve } from 'node:path';
import type { ErrorPayload, Plugin } from 'vite';
import { check } from '../check/index.ts';
import type { Diagnostic } from '../config/diagnostic.ts';
import type { ConfigFile } from '../config/lines.ts';
import { messageOf } from '../runtime/logger.ts';
import { CONFIG_REFUSED, CONFIG_SAVED, configModule } from './config-module.ts';
import { isIniFile, type DiskFile } from './read-config.ts';
import { fails, formatFindings, readProject } from './read-project.ts';

export interface PluginOptions {
  /** The folder of ini files, or files and folders to layer in order, from Vite's root. `config` by default. */
  config?: string | string[];
  /** The module that exports the game's declarations, so that names and values are checked against them. */
  cvars?: string;
  /** Fails a build on warnings too. */
  strict?: boolean;
}

const MODULE = 'cvarcade/config';
const RESOLVED = `\0${MODULE}`;

/** A path on the developer's machine has no place in the game. */
const shipped = (files: DiskFile[]): ConfigFile[] => files.map(({ name, text }) => ({ name, text }));

const errorPayload = (message: string): ErrorPayload => ({
  type: 'error',
  err: { plugin: 'cvarcade', message: `${message}\n\nThe game is still running on the last good config.`, stack: '' },
});

/** Serves the game's ini files as `cvarcade/config`, checks them, and in development applies each save to the running game. */
export default function cvarcade({ config = 'config', cvars, strict = false }: PluginOptions = {}): Plugin {
  let root = '';
  let building = false;
  let lastGood: DiskFile[] | undefined;
  const paths = (): string[] => [config].flat().map((path) => resolve(root, path));

  /** Throws the findings that fail. */
  async function read(warn: (message: string) => void): Promise<DiskFile[]> {
    const { files, sources } = await readProject(paths(), cvars && resolve(root, cvars), root);
    const findings = check(sources.files, sources);
    const faults = findings.filter((found) => fails(found, strict && building));
    if (faults.length) throw new Error(formatFindings(faults, files));
    if (findings.length) warn(formatFindings(findings, files));
    return (lastGood = files);
  }

  return {
    name: 'cvarcade',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: [MODULE] } }),
    configResolved(resolved) {
      root = resolved.root;
      building = resolved.command === 'build';
    },
    resolveId: (id) => (id === MODULE ? RESOLVED : undefined),

    async load(id) {
      if (id !== RESOLVED) return undefined;
      const files = await read((message) => this.warn(message)).catch((error: unknown) => {
        if (building || !lastGood) throw error;
        this.environment.logger.error(messageOf(error));
        return lastGood;
      });
      if (building) for (const { path } of files) this.addWatchFile(path);
      return configModule(shipped(files), !building);
    },

    configureServer({ watcher, environments: { client } }) {
      watcher.add(paths());
      client.hot.on(CONFIG_REFUSED, (faults: Diagnostic[], game) =>
        game.send(errorPayload(formatFindings(faults, lastGood ?? []))),
      );
    },

    async hotUpdate({ type, file, read: waitForContent }) {
      const saved = resolve(file);
      if (!paths().some((path) => path === saved || (path === dirname(saved) && isIniFile(saved)))) return undefined;
      const { moduleGraph, hot, logger, name } = this.environment;
      const module = moduleGraph.getModuleById(RESOLVED);
      if (module) moduleGraph.invalidateModule(module);
      if (name !== 'client') return [];
      try {
        // An editor empties a file before it writes it.
        if (type !== 'delete') await waitForContent();
        const hasRun = lastGood !== undefined;
        const files = await read((message) => logger.warn(message));
        if (hasRun) hot.send(CONFIG_SAVED, shipped(files));
        else hot.send({ type: 'full-reload' });
      } catch (error) {
        logger.error(messageOf(error));
        hot.send(errorPayload(messageOf(error)));
      }
      return [];
    },
  };
}

export { cvarcade };
