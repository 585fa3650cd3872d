// The game's own code runs in the middle of a draw, and must find its own values there.
import type { Material, Mesh, Object3D, Scene } from 'three';
import { baseOf } from '../kit/index.ts';
import type { Pass } from './pass.ts';

type Callback = (this: unknown, ...args: unknown[]) => unknown;

/** The place of the material and of the group among the arguments of an object's `onBeforeRender` and `onAfterRender`. */
const MATERIAL = 4;
const GROUP = 5;

/** Materials that the adapter draws in place of the game's. */
export const standIns = new WeakSet<object>();

export const hasRenderCallback = (object: Object3D, base: Object3D): boolean =>
  object.onBeforeRender !== base.onBeforeRender || object.onAfterRender !== base.onAfterRender;

export const hasShadowCallback = (object: Object3D, base: Object3D): boolean =>
  object.onBeforeShadow !== base.onBeforeShadow || object.onAfterShadow !== base.onAfterShadow;

function withOwnMaterial({ material }: Mesh, args: unknown[]): unknown[] {
  if (!standIns.has(args[MATERIAL] as object)) return args;
  const group = args[GROUP] as { materialIndex: number } | null;
  args[MATERIAL] = Array.isArray(material) ? material[group?.materialIndex ?? 0] : material;
  return args;
}

/**
 * Returns how to route the callbacks of an object or a material through `asGame`, for the rest of the pass. That is told
 * whether three has yet to finish with the scene graph.
 */
export function guardCallbacks(
  pass: Pass,
  asGame: (call: () => unknown, isListing: boolean) => unknown,
): (owner: Object3D | Material) => void {
  const guards = [new WeakMap<Callback, Callback>(), new WeakMap<Callback, Callback>()];

  function guard(owner: object, key: string, isListing: boolean): void {
    const callbacks = owner as Record<string, Callback | undefined>;
    const own = callbacks[key];
    if (!own || own === baseOf(callbacks, key)[key]) return;
    const known = guards[Number(isListing)]!;
    if (!known.has(own)) {
      const guarded: Callback = function (...args) {
        return asGame(() => own.apply(this, withOwnMaterial(this as Mesh, args)), isListing);
      };
      known.set(own, guarded).set(guarded, guarded);
    }
    pass.lend(callbacks, key, known.get(own));
  }

  return (owner) => {
    // A scene's own has run by now.
    if (!(owner as Scene).isScene) guard(owner, 'onBeforeRender', false);
    guard(owner, 'onAfterRender', false);
    guard(owner, 'onBeforeShadow', true);
    guard(owner, 'onAfterShadow', true);
  };
}
