// Runs the scalers on whatever the renderer is given to draw, as it is at that moment.
import type { Camera, Object3D, WebGLRenderer } from 'three';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import { Loans, undoAll, type Undo } from '../kit/index.ts';
import { guardCallbacks } from './callbacks.ts';
import type { Pass } from './pass.ts';
import { isWebGlRenderer, type ThreeRenderer } from './renderer.ts';
import type { Scaler, View } from './scaler.ts';
import { createWalk } from './walk.ts';

export interface Scenes {
  /** Whether an object of any scene drawn so far passes the test. */
  some(test: (object: Object3D) => boolean): boolean;
  dispose: Undo;
}

export function scaleScenes(renderer: ThreeRenderer, pass: Pass, scalers: Scaler[]): Scenes {
  const roots = new IterableWeakMap<Object3D, true>();
  const walk = createWalk(scalers);
  const guard = guardCallbacks(pass, asGame);
  /** One for each depth of nesting, so that a long list of loans is reused. */
  const listings: Loans[] = [];
  let current: View | undefined;
  /** The view whose loans are in place. */
  let lent: View | undefined;

  function lend(view: View): void {
    lent = view;
    for (const scaler of scalers) if (scaler.lend && !scaler.isIdle?.()) scaler.lend(view);
  }

  function takeBack(view: View): void {
    lent = undefined;
    view.drawing.takeBack();
    while (view.onReturn.length) view.onReturn.pop()!();
  }

  /** What is lent afterwards derives from what the game has just written. */
  function asGame(call: () => unknown, isListing: boolean): unknown {
    const view = lent;
    if (!view) return call();
    takeBack(view);
    if (!isListing) view.listing.takeBack();
    try {
      return view.listing.without(call);
    } finally {
      lend(view);
    }
  }

  function scale(view: View): void {
    roots.set(view.scene, true);
    const withCallbacks = walk(view);
    lend(view);
    if (!view.listing.isEmpty || !view.drawing.isEmpty) withCallbacks.forEach(guard);
  }

  /** A scene is scaled after its own `onBeforeRender`, when its matrices are up to date and the game has had its say. */
  function scaleWhenReady(view: View): Undo {
    const scene = view.scene as unknown as { isScene?: true; onBeforeRender: (...args: unknown[]) => void };
    if (!scene.isScene || view.isCompiling) return (scale(view), () => {});
    const own = scene.onBeforeRender;
    function restore(): void {
      if (scene.onBeforeRender === hook) scene.onBeforeRender = own;
    }
    const hook = (...args: unknown[]): void => {
      restore();
      own.apply(scene, args);
      scale(view);
    };
    scene.onBeforeRender = hook;
    return restore;
  }

  function draw<Result>(scene: Object3D, camera: Camera, isCompiling: boolean, call: () => Result): Result {
    const outer = current;
    const listing = (listings[pass.depth] ??= new Loans());
    function drawScaled(): Result {
      const target = renderer.getRenderTarget();
      const view: View = { scene, camera, target, outer, isCompiling, listing, drawing: new Loans(), onReturn: [] };
      current = view;
      const cancel = scaleWhenReady(view);
      try {
        return call();
      } finally {
        cancel();
        takeBack(view);
        listing.takeBack();
        current = outer;
      }
    }
    return pass.run(() => asGame(drawScaled, true) as Result);
  }

  return {
    some(test) {
      const isOrHolds = (object: Object3D): boolean => test(object) || object.children.some(isOrHolds);
      return roots.keys().some(isOrHolds);
    },
    dispose: undoAll(
      intercept(renderer as WebGLRenderer, 'render', (render, scene, camera) =>
        draw(scene, camera, false, () => render(scene, camera)),
      ),
      // What a game warms up must be what it will draw. The WebGPU renderer compiles later, when the loans are over.
      isWebGlRenderer(renderer)
        ? intercept(renderer, 'compile', (compile, ...args) => draw(args[0], args[1], true, () => compile(...args)))
        : () => {},
      ...scalers.map((scaler) => () => scaler.dispose?.()),
    ),
  };
}
