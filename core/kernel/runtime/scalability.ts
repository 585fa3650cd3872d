import { selectProfiles } from '../cascade/index.ts';
import { isGroupName, type Diagnostic } from '../config/index.ts';
import { builtInCvars, QUALITY_TIER, type Declarations } from '../cvars/index.ts';
import type { AdapterExtension, Addition, ConfigInput, Cvar, Scalability, ScalabilityOptions } from './api.ts';
import { createCommands } from './commands.ts';
import { createLimits } from './limits.ts';
import { logErrors, logLimits } from './log.ts';
import { hideGame, publishGame } from './registry.ts';
import { createRuntime, type Runtime } from './runtime.ts';
import { fitCanvas, fitScene, type CanvasSize, type SceneSize } from './scene-size.ts';
import { createStore, valueIn } from './store.ts';

/** Detects the device, reads the config, the saved settings and the link, and has every value ready when it returns. */
export function createScalability<D extends Declarations = Record<never, never>>(
  options: ScalabilityOptions<D>,
): Scalability<D> {
  const { id, config, development = false, devtools = true } = options;
  if (!id) throw new Error('createScalability needs an id.');
  const lifetime = new AbortController();
  const store = createStore(options as ScalabilityOptions<Declarations>, lifetime.signal);
  const { project, environment, overrides, frames } = store;

  const commands = createCommands(store);
  for (const [name, command] of Object.entries(options.commands ?? {})) commands.add(name, command);
  const stats = new Map<string, object>();
  let lastSceneSize: SceneSize | undefined;
  let refitScene: Runtime['sceneSizeWith'] | undefined;
  let refitGameScene: typeof refitScene;
  const readByGame = new Set<string>();
  const limits = createLimits(store, {
    isReadByGame: (name) => readByGame.has(name),
    sizedBy: () => (refitGameScene ? 'game' : refitScene && 'adapter'),
  });
  const uses = (name: string): boolean =>
    name in builtInCvars ? !limits.whyUnapplied(name) : readByGame.has(name) || project.uses(name);
  const runtime = createRuntime(store, {
    id,
    development,
    commands,
    stats,
    limits,
    uses,
    setConfig,
    signal: lifetime.signal,
    sceneSize: () => lastSceneSize,
    sceneSizeWith: (valueOf) => refitScene?.(valueOf),
  });

  function setConfig(input: ConfigInput): Diagnostic[] {
    const { device, state } = environment.situation();
    const faults = project.replaceFiles(input, (next) => [
      ...next.errors,
      ...selectProfiles(next, { device, state }).faults,
    ]);
    logErrors(faults, store.log);
    return faults;
  }

  const number = (name: string): number => valueIn(store.applied, name) as number;

  function sceneSize(canvas: CanvasSize, ownRatio?: number): SceneSize {
    const { display } = store.applied.situation.device;
    const standsIn = environment.isStandIn(display);
    // On another display, the game would presumably take the same share of the pixels as it does of this one's.
    if (standsIn && display && ownRatio) ownRatio *= (display.pixelRatio ?? 1) / (globalThis.devicePixelRatio ?? 1);
    return (lastSceneSize = fitCanvas(canvas, ({ clientWidth, clientHeight }) => {
      refitScene = (valueOf) => fitScene({ clientWidth, clientHeight }, valueOf, display, standsIn, ownRatio);
      return refitScene(number)!;
    }));
  }

  // No tool can attach on a server, where the registry would only keep each game alive.
  const withdraw = 'addEventListener' in globalThis ? (devtools ? publishGame : hideGame)(runtime) : undefined;
  const unwatch = typeof config === 'object' ? config.watch?.(setConfig, project.refuse) : undefined;
  store.start();
  logLimits(store, limits);

  function cvar(name: string): Cvar {
    const handle = store.handleOf(name);
    readByGame.add(handle.name);
    return handle;
  }

  return {
    // Names and types are checked where they are passed in, so handles need no types of their own.
    cvar: cvar as never,
    runtime,
    frames,
    log: store.log,
    beginFrame: frames.begin,
    endFrame: frames.end,
    shouldRender: frames.shouldRender,
    sceneSize(canvas, ownRatio) {
      const size = sceneSize(canvas, ownRatio);
      refitGameScene = refitScene;
      return size;
    },
    onApply: store.applies.add,

    tier: () => store.applied.tierInfo,
    setTier(tier) {
      overrides.write('player', { [QUALITY_TIER]: tier ?? null });
      overrides.clear('player', isGroupName);
    },
    player: {
      set: (name, value) => overrides.write('player', { [name]: value }),
      unset: (name) => overrides.write('player', { [name]: null }),
      reset: () => overrides.clear('player'),
    },

    setState: (state) => environment.update({ state }),
    setDevice: environment.supply,
    setConfig,
    emulate: (emulation) =>
      environment.update({ emulation: emulation && { name: emulation.profile ?? 'a device', ...emulation } }),

    command: commands.add,
    stat(name, figures) {
      stats.set(name, figures);
      return () => {
        if (stats.get(name) === figures) stats.delete(name);
      };
    },
    extend<More extends Declarations>(addition: Addition<More>): AdapterExtension<More> {
      const retract = project.extend(addition);
      frames.flush();
      return {
        cvar: store.handleOf as never,
        sceneSize,
        gameSceneSize: () => refitGameScene?.(number),
        hasYielded: (name) => !!addition.yields?.includes(name) && name in (options.cvars ?? {}),
        hasHandle: store.hasHandle,
        report: limits.report,
        isDevelopment: development,
        dispose() {
          // The size that the adapter fitted would never be brought up to date.
          refitScene = refitGameScene;
          lastSceneSize = refitScene?.(number);
          retract();
        },
      };
    },
    dispose() {
      frames.flush();
      withdraw?.();
      unwatch?.();
      lifetime.abort();
    },
  };
}
