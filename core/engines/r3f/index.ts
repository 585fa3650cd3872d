import { addAfterEffect, useThree } from '@react-three/fiber';
import { useCallback, useLayoutEffect, useSyncExternalStore } from 'react';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { undoAll, type Quality } from '../kit/index.ts';
import { attachThree, threeCvars, type Filter, type ThreeAdapter } from '../three/index.ts';

export { threeCvars };

const adapters = new WeakMap<object, ThreeAdapter>();
const watchers = new Set<() => void>();

function watchAdapters(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

function publish(renderer: object, adapter?: ThreeAdapter): void {
  if (adapter) adapters.set(renderer, adapter);
  else adapters.delete(renderer);
  for (const watcher of watchers) watcher();
}

/** Scales the `<Canvas>` that it is in, for as long as it is mounted. */
export function Scalable({ quality }: { quality: Quality }): null {
  const renderer = useThree(({ gl }) => gl);
  const getState = useThree(({ get }) => get);

  useLayoutEffect(() => {
    const adapter = attachThree(quality, renderer);
    const redraw = (): void => getState().invalidate();
    let { width } = renderer.domElement;
    /** Composers size their buffers from the renderer whenever they see a new `size`. */
    function followResolution(): void {
      if (width === renderer.domElement.width) return;
      width = renderer.domElement.width;
      getState().set(({ size }) => ({ size: { ...size } }));
    }

    publish(renderer, adapter);
    redraw();
    return undoAll(
      quality.onApply((changes) => changes.length && redraw()),
      // A frame that is asked for while the loop is ending would never come.
      addAfterEffect(() => width !== renderer.domElement.width && queueMicrotask(followResolution)),
      adapter.dispose,
      () => publish(renderer),
      followResolution,
      redraw,
    );
  }, [quality, renderer, getState]);
  return null;
}

/** The three.js adapter of this `<Canvas>`, once its `<Scalable>` has mounted. */
export function useAdapter(): ThreeAdapter | undefined {
  const renderer = useThree(({ gl }) => gl);
  return useSyncExternalStore(watchAdapters, () => adapters.get(renderer));
}

/** A `ref` for an effect or a pass, which then runs only from this `r.FilterQuality` up, and no higher than `max`. */
export function useFilter(min: number, max?: number): (filter: Filter | null) => void {
  const adapter = useAdapter();
  return useCallback(
    (filter) => {
      if (filter) adapter?.filter(filter, min, max);
    },
    [adapter, min, max],
  );
}

/** A cvar's value, in or out of a `<Canvas>`. A server knows no device, so it and hydration get the declared default. */
export function useCvar<Value>(cvar: Pick<Cvar<Value>, 'value' | 'subscribe' | 'stack'>): Value {
  return useSyncExternalStore(
    cvar.subscribe,
    () => cvar.value,
    () => cvar.stack().at(-1)!.value as Value,
  );
}
