import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import type { ErrorPayload, Logger, Plugin, ViteDevServer } from 'vite';
import { check } from '../devtools/check/index.ts';
import { faults } from '../devtools/protocol/index.ts';
import type { Diagnostic } from '../kernel/config/index.ts';
import { messageOf } from '../kernel/support/index.ts';
import { AGENT_SCRIPT, CONFIG_BROKEN, CONFIG_REFUSED, CONFIG_SAVED, configModule } from './config-module.ts';
import { createHub } from './hub/index.ts';
import { isIniFile, shipped, withoutComments, type DiskFile } from './read-config.ts';
import { fails, formatFindings, readProject } from './read-project.ts';
import { mountHub } from './vite-hub.ts';

export interface PluginOptions {
  /** The folder of ini files, or files and folders to layer in order, from Vite's root. `config` by default. */
  config?: string | string[];
  /** The module that exports the game's declarations, so that names and values are checked against them. */
  cvars?: string;
  /** Fails a build on warnings too. */
  strict?: boolean;
  /** `false` leaves the web panel and saving out of the dev server. */
  remote?: boolean;
}

const MODULE = 'cvarcade/config';
const RESOLVED = `\0${MODULE}`;

/** On a server, Node itself would load an external package's `cvarcade/config`, past this plugin. */
const INLINED = { noExternal: ['cvarcade'] };

/** Vite's watcher drops a file's next change for 50 ms, as from a formatter that runs on save. So it is read after that. */
const WATCHER_THROTTLE = 75;

const errorPayload = (message: string): ErrorPayload => ({
  type: 'error',
  err: { plugin: 'cvarcade', message: `${message}\n\nThe game is still running on the last good config.`, stack: '' },
});

/** Serves the game's ini files as `cvarcade/config`, checks them, and in development applies each save to the running game. */
export default function cvarcade({
  config = 'config',
  cvars,
  strict = false,
  remote = true,
}: PluginOptions = {}): Plugin {
  let root = '';
  let building = false;
  let forPlayers = false;
  let logger: Logger;
  let lastGood: DiskFile[] | undefined;
  /** What is wrong with the files on disk. */
  let broken: Diagnostic[] = [];
  const paths = (): string[] => [config].flat().map((path) => resolve(root, path));

  function isConfig(file: string): boolean {
    const saved = resolve(file);
    return paths().some((path) => path === saved || (path === dirname(saved) && isIniFile(saved)));
  }

  /** Throws the findings that fail. */
  async function read(warn: (message: string) => void): Promise<DiskFile[]> {
    const { files, sources, skipped } = await readProject(paths(), cvars && resolve(root, cvars), root).catch(
      (error: unknown) => {
        broken = [{ severity: 'error', code: 'unreadable', file: 'config', line: 0, message: messageOf(error) }];
        throw error;
      },
    );
    const findings = [...check(sources.files, sources), ...skipped];
    broken = findings.filter((found) => fails(found, strict && building));
    if (broken.length) throw new Error(formatFindings(broken, files));
    if (findings.length) warn(formatFindings(findings, files));
    return (lastGood = files);
  }

  async function reload({ moduleGraph, ws }: ViteDevServer): Promise<void> {
    const module = moduleGraph.getModuleById(RESOLVED);
    if (module) moduleGraph.invalidateModule(module);
    try {
      const hasRun = lastGood !== undefined;
      const files = await read((message) => logger.warn(message));
      if (hasRun) ws.send(CONFIG_SAVED, shipped(files));
      else ws.send({ type: 'full-reload' });
    } catch (error) {
      logger.error(messageOf(error));
      ws.send(errorPayload(messageOf(error)));
      ws.send(CONFIG_BROKEN, broken);
    }
  }

  /** All that a worker's build needs, which takes none of the page's plugins. */
  const provider: Plugin = {
    name: 'cvarcade',
    enforce: 'pre',
    resolveId: (id) => (id === MODULE ? RESOLVED : undefined),
    async load(id, options) {
      if (id !== RESOLVED) return undefined;
      const files = await read((message) => this.warn(message)).catch((error: unknown) => {
        if (building || !lastGood) throw error;
        logger.error(messageOf(error));
        return lastGood;
      });
      if (building) for (const { path } of files) this.addWatchFile(path);
      return configModule(
        forPlayers ? files.map(withoutComments) : shipped(files),
        !building && !options?.ssr,
        broken,
        remote,
      );
    },
  };

  return {
    ...provider,
    config: (_, env) => ({
      optimizeDeps: { exclude: [MODULE] },
      ...(env.command === 'serve' && { ssr: INLINED, resolve: INLINED }),
      // Only Vite 5 and later tell of `isPreview`. Before that, the list is made ahead of this hook.
      ...('isPreview' in env && { worker: { plugins: () => [provider] } }),
    }),
    configResolved(resolved) {
      ({ root, logger } = resolved);
      building = resolved.command === 'build';
      forPlayers = building && resolved.mode !== 'development';
      if (Array.isArray(resolved.worker.plugins)) resolved.worker.plugins.unshift(provider);
    },

    // Ahead of the game's scripts, so that it sees every context made.
    transformIndexHtml: () =>
      !building && remote ? [{ tag: 'script', attrs: { src: AGENT_SCRIPT }, injectTo: 'head-prepend' }] : [],

    configureServer(server) {
      if (remote) mountHub(createHub({ paths: paths(), cvars: cvars && resolve(root, cvars), root, strict }), server);
      server.watcher.add(paths());
      // Before Vite 6 no hook hears of these.
      const reloadIfConfig = (file: string): void => void (isConfig(file) && reload(server));
      server.watcher.on('add', reloadIfConfig).on('unlink', reloadIfConfig);
      server.ws.on(CONFIG_REFUSED, (sent: unknown, game) => {
        const { success, output } = v.safeParse(faults, sent);
        if (success) game.send(errorPayload(formatFindings(output, lastGood ?? [])));
      });
    },

    async handleHotUpdate({ file, server, read: waitForContent }) {
      if (!isConfig(file)) return undefined;
      // An editor empties a file before it writes it.
      await waitForContent();
      await sleep(WATCHER_THROTTLE);
      await reload(server);
      return [];
    },
  };
}

export { cvarcade };
