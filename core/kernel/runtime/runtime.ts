import {
  findCvar,
  requireCvar,
  type Config,
  type ConfigFile,
  type Diagnostic,
  type RuntimeLayer,
} from '../config/index.ts';
import { keyOf } from '../cvars/index.ts';
import type { FrameSource } from '../frames/index.ts';
import { messageOf, PROTOCOL_VERSION } from '../support/index.ts';
import { valuesOf } from './choices.ts';
import type { Commands } from './commands.ts';
import type { Limits } from './limits.ts';
import type { Log } from './log.ts';
import { whyRefused, type Overrides } from './overrides.ts';
import { TOOL_LAYERS, type Change, type Reply, type Request, type Setup, type Snapshot } from './requests.ts';
import type { SceneSize } from './scene-size.ts';
import type { SettingsStore } from './settings-store.ts';
import { valueIn, type Applied, type Store } from './store.ts';

/**
 * A running game, as Auto, the menu, the adapters and the tools beside it see it. It takes the protocol's requests and
 * gives its data, without a port between. Only `protocol` and `id` stay the same in other versions.
 */
export interface Runtime {
  readonly protocol: number;
  readonly id: string;
  /** The same object until something in it changes. */
  setup(): Setup;
  /** The setup, compiled. */
  config(): Config;
  /** The same object until the next apply. */
  snapshot(): Snapshot;
  /** Takes the request at once, and replies when it has been applied. Never rejects, and fails after `dispose()`. */
  send(request: Request): Promise<Reply>;
  /** Calls the listener after every apply, even one that moved no value. Returns how to stop. */
  watch(listener: (changes: Change[]) => void): () => void;
  readonly frames: FrameSource;
  /** What the game last got from `sceneSize()`. */
  sceneSize(): SceneSize | undefined;
  /** What it would have got with other values. */
  sceneSizeWith(valueOf: (cvar: string) => number): SceneSize | undefined;
  /** For the menu, which erases the player's choices and gives them back. */
  readonly overrides: Pick<Overrides, 'clear' | 'undoably'>;
  readonly limits: Limits;
  /** Whether a cvar's value bears on this game, as far as can be told. */
  uses(this: void, name: string): boolean;
  /** Where the game saves, if anywhere. Throws where the page may not name `localStorage`. */
  settingsStore(): SettingsStore | undefined;
  /** Figures that the game publishes for `stat <name>`, as live objects that are read when they are shown. */
  readonly stats: ReadonlyMap<string, object>;
  readonly log: Log;
}

interface Parts extends Pick<Runtime, 'id' | 'limits' | 'sceneSize' | 'sceneSizeWith' | 'stats' | 'uses'> {
  development: boolean;
  /** Aborts when the game is disposed of. */
  signal: AbortSignal;
  commands: Commands;
  setConfig(this: void, files: ConfigFile[]): Diagnostic[];
}

const DISPOSED = 'The game has been disposed of.';

export function createRuntime(
  store: Store,
  { id, development, signal, commands, limits, sceneSize, sceneSizeWith, stats, uses, setConfig }: Parts,
): Runtime {
  const { project, environment, overrides, frames, applies, saved, log } = store;
  let setup: Setup | undefined;
  let snapshot: Snapshot | undefined;
  let snapshotOf: Applied | undefined;
  let resets = 0;

  function unset(layer: RuntimeLayer, name?: string): void {
    const { catalog } = project.config;
    // Removing the game's own entry on a cheat changes its value, so it needs the same right as a write.
    function whyKept(one: string): string | undefined {
      const known = layer === 'code' ? findCvar(catalog, one) : undefined;
      return known && whyRefused(known, 'console', development);
    }
    if (name === undefined) return overrides.withdraw(layer, (one) => !whyKept(one));
    // The player may have saved what this build does not know.
    if (layer !== 'player') requireCvar(catalog, name);
    if (whyKept(name)) throw new Error(whyKept(name));
    overrides.withdraw(layer, (one) => keyOf(one) === keyOf(name));
  }

  function reset(): void {
    environment.update({ emulation: undefined, forced: {} });
    unset('console');
    resets++;
  }

  function configure(files: ConfigFile[], saved: string[] = []): void {
    const [fault] = setConfig(files);
    if (fault) throw new Error(fault.message);
    for (const name of saved) unset('console', name);
  }

  function take(request: Request): Promise<string | undefined> | undefined {
    if (request.type === 'run') return commands.run(request.name, request.args);
    if (request.type === 'emulate') environment.update({ emulation: request.emulation });
    else if (request.type === 'force') environment.update({ forced: request.forced });
    else if (request.type === 'unset') unset(request.layer, request.name);
    else if (request.type === 'configure') configure(request.files, request.unset);
    else if (request.type === 'reset') reset();
    else if (request.type === 'recall') overrides.recall();
    else {
      overrides.write(TOOL_LAYERS.find((layer) => layer === request.layer) ?? 'console', request.values, {
        reason: request.reason,
      });
    }
    return undefined;
  }

  const nextApply = (): Promise<Change[]> =>
    new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error(DISPOSED));
      if (signal.aborted) return fail();
      signal.addEventListener('abort', fail);
      const stop = applies.add((changes) => {
        stop();
        signal.removeEventListener('abort', fail);
        resolve(changes);
      });
      frames.requestApply();
    });

  return {
    protocol: PROTOCOL_VERSION,
    id,
    sceneSize,
    sceneSizeWith,
    overrides,
    limits,
    stats,
    uses,
    frames,
    log,
    settingsStore: saved.store,
    config: () => store.applied.config,
    watch: applies.add,
    setup() {
      const { sources } = store.applied.config;
      const stale = setup?.files !== sources.files || setup.commands !== commands.list;
      if (!stale) return setup!;
      const adapterFiles = sources.files.filter(project.isAdapters).length;
      return (setup = { ...sources, adapterFiles, development, commands: commands.list });
    },
    snapshot() {
      const { applied } = store;
      if (snapshotOf === applied) return snapshot!;
      snapshotOf = applied;
      return (snapshot = {
        tier: applied.tier,
        situation: applied.situation,
        overrides: applied.overrides,
        selection: applied.selection,
        cvars: [...applied.stacks].map(([name, stack]) => ({ name, value: valueIn(applied, name), stack })),
        forced: environment.forced,
        emulating: environment.emulation?.name,
        emulation: environment.emulation,
        resets,
        typed: valuesOf(overrides.typed()),
        saved: valuesOf(saved.choices.values()),
        forgotten: valuesOf(overrides.forgotten()),
        refused: project.refused,
      });
    },
    async send(request): Promise<Reply> {
      if (signal.aborted) return { ok: false, error: DISPOSED };
      try {
        const running = take(request);
        const output = running && (await running);
        return { ok: true, changes: await nextApply(), output };
      } catch (error) {
        return { ok: false, error: messageOf(error) };
      }
    },
  };
}
