import type { Declarations } from '../cvars/declare.ts';
import type { Extension, Scalability } from '../runtime/api.ts';

/** What an adapter needs of a game's instance, whatever cvars that declares. */
export type Quality = Pick<
  Scalability,
  'extend' | 'beginFrame' | 'endFrame' | 'shouldRender' | 'sceneSize' | 'onApply' | 'link'
>;

/** Joins an adapter's cvars to the steps that take it off its engine. Detaching twice does no harm. */
export function adapterOf<D extends Declarations>(extension: Extension<D>, undo: (() => void)[]): Extension<D> {
  const steps = [...undo, extension.dispose];
  return {
    cvar: extension.cvar,
    dispose() {
      for (const step of steps.splice(0)) step();
    },
  };
}

type Method = (...args: never[]) => unknown;

/** Routes one object's calls of a method through `around`. Returns how to stop. */
export function intercept<Key extends string, Target extends Record<Key, Method>>(
  target: Target,
  key: Key,
  around: (original: Target[Key], ...args: Parameters<Target[Key]>) => unknown,
): () => void {
  const original = target[key];
  const wasOwn = Object.hasOwn(target, key);
  const bound = original.bind(target) as Target[Key];
  let active = true;
  const wrapper = (...args: Parameters<Target[Key]>): unknown => (active ? around(bound, ...args) : bound(...args));
  target[key] = wrapper as unknown as Target[Key];
  return () => {
    active = false;
    // A wrapper that someone has put round this one must go on working.
    if (target[key] !== (wrapper as unknown)) return;
    if (wasOwn) target[key] = original;
    else delete target[key];
  };
}
