import type { Vector2, Vector4, WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import { governPixelRatio, undoAll, type Loop, type Quality, type Undo } from '../kit/index.ts';
import type { Pass } from './pass.ts';
import { isWebGlRenderer } from './renderer.ts';

/** Takes the place of a vector that the renderer writes to, so that this entry loads without three. */
class Area {
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  set(width: number, height: number): this {
    this.width = width;
    this.height = height;
    return this;
  }

  copy({ x, y, width, height }: Vector4): void {
    Object.assign(this, { x, y, width, height });
  }
}

/** Scales the renderer's pixel ratio. `isFollowed` says that the game resizes its own targets with it. */
export function governRatio(
  quality: Quality,
  loop: Loop,
  renderer: WebGLRenderer,
  pass: Pass,
  { isFollowed, keepsOwn }: { isFollowed: boolean; keepsOwn: () => boolean },
): Undo {
  const canvas = renderer.domElement;
  const ratio = renderer.getPixelRatio.bind(renderer);
  const setPixelRatio = renderer.setPixelRatio.bind(renderer);
  const [area, viewport, scissor] = [new Area(), new Area(), new Area()];
  const size = (): Area => (renderer.getSize(area as unknown as Vector2), area);
  const keepsPicture = isWebGlRenderer(renderer) && renderer.getContextAttributes()?.preserveDrawingBuffer;
  let isResizing = false;
  let isEnteringXr = false;
  let isBlank = true;
  let targetsInUse = false;

  /** A headset has its own resolution, and so has another canvas that a WebGPU renderer has been turned to. */
  const isOurs = (): boolean => !renderer.xr.isPresenting && !isEnteringXr && renderer.domElement === canvas;
  const isGameCalling = (): boolean => !isResizing && !pass.depth && isOurs();

  /** The renderer's setters call one another, and those calls are not the game's. */
  function resize(work: () => void): void {
    isResizing = true;
    try {
      work();
    } finally {
      isResizing = false;
    }
  }

  const pixelRatio = governPixelRatio(quality, {
    canvas,
    size,
    ratio,
    keepsOwn,
    setRatio: (wanted) =>
      resize(() => {
        // A new ratio resets the viewport, and leaves the scissor in the old pixels.
        renderer.getViewport(viewport as unknown as Vector4);
        renderer.getScissor(scissor as unknown as Vector4);
        setPixelRatio(wanted);
        renderer.setViewport(viewport.x, viewport.y, viewport.width, viewport.height);
        renderer.setScissor(scissor.x, scissor.y, scissor.width, scissor.height);
      }),
  });

  function setByGame(width: number, height: number, own: number | undefined, set: (ratio: number) => void): void {
    resize(() => set(pixelRatio.choose(width, height, own)));
    isBlank = true;
  }

  /** The game's own targets must be resized before they are drawn to, and never between that and their use. */
  function fitBeforeTargets(): void {
    if (isFollowed && !targetsInUse && isGameCalling()) pixelRatio.fit();
  }

  function draw<Result>(clears: boolean, work: () => Result): Result | undefined {
    if (!isGameCalling()) return work();
    if (renderer.getRenderTarget()) {
      if (isFollowed && !targetsInUse) queueMicrotask(() => (targetsInUse = false));
      targetsInUse = isFollowed;
      return work();
    }
    return loop.present(() => {
      // A game that paints over its last picture would lose it.
      if (!targetsInUse && (clears || isBlank || !keepsPicture)) pixelRatio.fit();
      isBlank = targetsInUse = false;
      return work();
    });
  }

  return undoAll(
    intercept(renderer, 'render', (render, scene, camera) => draw(renderer.autoClear, () => render(scene, camera))),
    intercept(renderer, 'clear', (clear, ...buffers) => draw(buffers[0] !== false, () => clear(...buffers))),
    intercept(renderer, 'setRenderTarget', (set, ...target) => {
      if (target[0]) fitBeforeTargets();
      set(...target);
    }),
    quality.frames.watch({ begin: fitBeforeTargets, end() {} }),
    intercept(renderer, 'getPixelRatio', (get) => (isGameCalling() ? pixelRatio.read() : get())),
    intercept(renderer, 'setPixelRatio', (set, own) => {
      if (isGameCalling()) setByGame(size().width, size().height, own, set);
      else set(own);
    }),
    intercept(renderer, 'setDrawingBufferSize', (set, width, height, own) => {
      if (isGameCalling()) setByGame(width, height, own, (given) => set(width, height, given));
      else set(width, height, own);
    }),
    intercept(renderer, 'setSize', (set, width, height, updateStyle) => {
      if (!isGameCalling()) return set(width, height, updateStyle);
      setByGame(width, height, undefined, (given) => {
        set(width, height, updateStyle);
        if (given !== ratio()) setPixelRatio(given);
      });
    }),
    // A session puts back the ratio that it found, and sets others before it says that it is presenting.
    intercept(renderer.xr, 'setSession', async (setSession, session) => {
      resize(() => setPixelRatio(pixelRatio.own));
      isEnteringXr = true;
      try {
        await setSession(session);
      } finally {
        isEnteringXr = false;
      }
    }),
    pixelRatio.dispose,
  );
}
