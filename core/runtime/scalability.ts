import { selectProfiles } from '../cascade/selection.ts';
import { isGroupName } from '../config/catalog.ts';
import type { Diagnostic } from '../config/diagnostic.ts';
import { QUALITY_TIER } from '../cvars/built-in.ts';
import type { Declarations } from '../cvars/declare.ts';
import { publishGame } from '../protocol.ts';
import { logErrors } from './announce.ts';
import type { ConfigInput, Extension, Scalability, ScalabilityOptions } from './api.ts';
import { tierInfo, valueIn } from './applied.ts';
import { createCommands } from './commands.ts';
import { createFrames } from './frames.ts';
import { createInstance } from './instance.ts';
import { createLink } from './link.ts';
import { fitScene, type CanvasSize, type SceneSize } from './scene-size.ts';

/** Detects the device, reads the config, the saved settings and the link, and has every value ready when it returns. */
export function createScalability<D extends Declarations = Record<never, never>>(
  options: ScalabilityOptions<D>,
): Scalability<D> {
  const { id, config, development = false, devtools = true } = options;
  if (!id) throw new Error('createScalability needs an id.');
  const lifetime = new AbortController();
  const instance = createInstance(options as ScalabilityOptions<Declarations>, lifetime.signal);
  const { project, environment, overrides, scheduler, handles } = instance;

  const commands = createCommands(instance);
  for (const [name, command] of Object.entries(options.commands ?? {})) commands.add(name, command);
  const stats = new Map<string, object>();
  let lastSceneSize: SceneSize | undefined;
  const frames = createFrames(scheduler, handles.get('t.MaxFPS'));
  const link = createLink(instance, { id, development, commands, frames, stats, sceneSize: () => lastSceneSize });

  function setConfig(input: ConfigInput): Diagnostic[] {
    const { device, state } = environment.situation();
    const faults = project.replaceFiles(input, (next) => [
      ...next.errors,
      ...selectProfiles(next, { device, state }).faults,
    ]);
    logErrors(faults, instance.log);
    return faults;
  }

  function sceneSize(canvas: CanvasSize, ownRatio?: number): SceneSize {
    const { applied } = instance;
    const number = (name: string): number => valueIn(applied, name) as number;
    const { display } = applied.situation.device;
    const standsIn = display === environment.forced.display || display === environment.emulation?.device?.display;
    // On another display, the game would presumably take the same share of the pixels as it does of this one's.
    if (standsIn && display && ownRatio) ownRatio *= (display.pixelRatio ?? 1) / (globalThis.devicePixelRatio ?? 1);
    return (lastSceneSize = fitScene(canvas, number, display, standsIn, ownRatio));
  }

  // No tool can attach on a server, where the registry would only keep each instance alive.
  const withdraw = devtools && 'addEventListener' in globalThis ? publishGame(link) : undefined;
  const unwatch = typeof config === 'object' ? config.watch?.(setConfig) : undefined;
  instance.start();

  // Names and types are checked where they are passed in, so handles need no types of their own.
  const cvar = handles.get as never;
  return {
    cvar,
    link,
    internals: { frames, log: instance.log },
    beginFrame: frames.begin,
    endFrame: frames.end,
    shouldRender: frames.shouldRender,
    sceneSize,
    onApply: instance.applies.add,

    tier: () => tierInfo(instance.applied),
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
    extend<More extends Declarations>(addition: { cvars: More; config?: ConfigInput }): Extension<More> {
      const dispose = project.extend(addition);
      scheduler.flush();
      return { cvar, dispose };
    },
    dispose() {
      scheduler.flush();
      withdraw?.();
      unwatch?.();
      lifetime.abort();
    },
  };
}
