import { requireCvar } from '../config/catalog.ts';
import type { Change, GameLink, Reply, Request, Setup, Snapshot } from '../protocol.ts';
import { PROTOCOL_VERSION } from '../protocol.ts';
import { refusal } from './access.ts';
import { valueIn, type Applied } from './applied.ts';
import { valuesOf } from './choices.ts';
import type { Commands } from './commands.ts';
import type { Frames } from './frames.ts';
import type { Instance } from './instance.ts';
import { messageOf } from './logger.ts';

interface Game extends Pick<GameLink, 'id' | 'sceneSize' | 'stats'> {
  development: boolean;
  commands: Commands;
  frames: Frames;
}

/** The game's side of the protocol. */
export function createLink(
  instance: Instance,
  { id, development, commands, frames, sceneSize, stats }: Game,
): GameLink {
  const { project, environment, overrides, scheduler, applies, saved } = instance;
  let setup: Setup | undefined;
  let snapshot: Snapshot | undefined;
  let snapshotOf: Applied | undefined;

  function take(request: Request): Promise<string | undefined> | undefined {
    if (request.type === 'run') return commands.run(request.name, request.args);
    if (request.type === 'emulate') environment.update({ emulation: request.emulation });
    else if (request.type === 'force') environment.update({ forced: request.forced });
    else if (request.type === 'write') {
      overrides.write(request.layer === 'auto' ? 'auto' : 'console', request.values, { reason: request.reason });
    } else {
      const { layer, name } = request;
      // Taking away the game's own entry on a cheat would be writing it.
      const refused = (one: string): string | undefined =>
        layer === 'code' ? refusal(requireCvar(project.config.catalog, one), 'console', development) : undefined;
      if (name === undefined) overrides.clear(layer, (one) => !refused(one));
      else if (refused(name)) throw new Error(refused(name));
      else overrides.write(layer, { [name]: null });
    }
    return undefined;
  }

  const link: GameLink = {
    protocol: PROTOCOL_VERSION,
    id,
    sceneSize,
    isPaced: () => frames.pacedBy !== undefined,
    stats,
    store: saved.store,
    watch: applies.add,
    watchFrames: scheduler.watchFrames,
    setup() {
      const { sources } = instance.applied.config;
      const stale = setup?.files !== sources.files || setup.commands !== commands.list;
      return stale ? (setup = { ...sources, development, commands: commands.list }) : setup!;
    },
    snapshot() {
      const { applied } = instance;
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
        saved: valuesOf(saved.choices.values()),
      });
    },
    async send(request): Promise<Reply> {
      try {
        const running = take(request);
        const output = running && (await running);
        const changes = await new Promise<Change[]>((resolve) => {
          const stop = applies.add((applied) => (stop(), resolve(applied)));
          scheduler.invalidate();
        });
        return { ok: true, changes, output };
      } catch (error) {
        return { ok: false, error: messageOf(error) };
      }
    },
  };
  return link;
}
