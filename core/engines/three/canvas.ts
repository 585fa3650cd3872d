import type { WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import {
  scaleContext,
  undoAll,
  type ContextExtension,
  type ContextScaling,
  type Loop,
  type Quality,
  type Undo,
} from '../kit/index.ts';
import type { Pass } from './pass.ts';
import { governRatio } from './pixel-ratio.ts';
import { IN_PIXELS, watchPixelUnits } from './pixel-units.ts';
import { isWebGlRenderer } from './renderer.ts';

/** Tells of each ratio that the renderer is given, by the game or by the adapter. */
function reportRatio(renderer: WebGLRenderer, onRatio: (ratio: number) => void): Undo {
  const ratio = renderer.getPixelRatio.bind(renderer);
  function report(set: () => void): void {
    const before = ratio();
    set();
    if (ratio() !== before) onRatio(ratio());
  }
  return undoAll(
    intercept(renderer, 'setPixelRatio', (set, own) => report(() => set(own))),
    intercept(renderer, 'setDrawingBufferSize', (set, ...size) => report(() => set(...size))),
  );
}

/** Scales the renderer's context, and makes frames of its draws to the canvas. */
export function governCanvas(
  quality: Quality,
  extension: ContextExtension,
  loop: Loop,
  renderer: WebGLRenderer,
  pass: Pass,
  onRatio?: (ratio: number) => void,
): Pick<ContextScaling, 'uses' | 'dispose'> & { hasScaler(this: void): boolean } {
  const canvas = renderer.domElement;
  const draw = <Result>(work: () => Result): Result | undefined =>
    pass.depth || renderer.xr.isPresenting || renderer.getRenderTarget() || renderer.domElement !== canvas
      ? work()
      : loop.present(work);

  let pixelUnits: ReturnType<typeof watchPixelUnits> | undefined;
  const isInPixels = (): boolean => !!pixelUnits?.areUsed();

  function fallBack(): Undo {
    // A game that is told each ratio sees to its own shaders, and the WebGPU renderer's nodes do.
    if (!onRatio && isWebGlRenderer(renderer)) pixelUnits = watchPixelUnits(quality, renderer);
    const stop = governRatio(quality, loop, renderer, pass, { isFollowed: !!onRatio, keepsOwn: isInPixels });
    return undoAll(stop, () => pixelUnits?.dispose());
  }

  const release = undoAll(
    intercept(renderer, 'render', (render, scene, camera) => draw(() => render(scene, camera))),
    intercept(renderer, 'clear', (clear, ...buffers) => draw(() => clear(...buffers))),
    onRatio ? reportRatio(renderer, onRatio) : () => {},
  );
  const scaling = scaleContext(
    quality,
    extension,
    loop,
    isWebGlRenderer(renderer) ? renderer.getContext() : undefined,
    {
      pixelRatio: () => renderer.getPixelRatio(),
      whyUnscaled: () => (renderer.xr.isPresenting ? 'a headset has its own resolution' : isInPixels() && IN_PIXELS),
      fallBack,
    },
  );
  return { uses: scaling.uses, hasScaler: () => !!scaling.context, dispose: undoAll(scaling.dispose, release) };
}
