import type { Declarations } from '../cvars/index.ts';
import type { Extension, Scalability } from '../runtime/index.ts';

/** What an adapter needs of a game's instance, whatever cvars that declares. */
export type Quality = Pick<Scalability, 'extend' | 'sceneSize' | 'onApply' | 'runtime'>;

/** Takes something off an engine again. */
export type Undo = () => void;

/** Several steps as one, which does nothing the second time. */
export const undoAll =
  (...steps: Undo[]): Undo =>
  () => {
    for (const step of steps.splice(0)) step();
  };

const attached = new WeakMap<object, Undo>();

/**
 * Joins an adapter's cvars to what `attach` does to an engine. An engine has one adapter: a second, as after a hot
 * reload, replaces the first, or it would scale what is already scaled.
 */
export function attachTo<D extends Declarations, More>(
  engine: object,
  extension: Extension<D>,
  attach: (detach: Undo) => More & { dispose: Undo },
): Extension<D> & More {
  attached.get(engine)?.();
  const parts = attach(() => dispose());
  const dispose = undoAll(parts.dispose, extension.dispose);
  attached.set(engine, dispose);
  return { ...parts, cvar: extension.cvar, dispose };
}

export function reportUnsupported({ runtime }: Quality, found: string, oldest: string): void {
  runtime.log('warn', `${found} is not supported, so the game runs unscaled. The adapter needs ${oldest} or later.`);
}
