import { SCREEN_PERCENTAGE } from '../cvars/index.ts';
import type { Display } from '../device/index.ts';

/** A canvas, or its size in CSS pixels. */
export interface CanvasSize {
  clientWidth: number;
  clientHeight: number;
}

export interface SceneSize {
  /** Render the scene at this size. */
  width: number;
  height: number;
  /** The canvas in physical pixels: draw text and UI at this size. */
  displayWidth: number;
  displayHeight: number;
}

/**
 * With `fillsDisplay`, the canvas gets as many pixels as the whole display has, in its own shape. `ownRatio` is the
 * pixel ratio that the game would draw at if nothing limited it.
 */
export function fitScene(
  canvas: CanvasSize,
  valueOf: (cvar: string) => number,
  display?: Display,
  fillsDisplay = false,
  ownRatio = display?.pixelRatio ?? 1,
): SceneSize {
  const width = Math.max(1, canvas.clientWidth);
  const height = Math.max(1, canvas.clientHeight);
  // An OffscreenCanvas has only the size that it was last given, and scaling that would shrink it at every call.
  if (!Number.isFinite(width * height)) {
    throw new TypeError(
      'sceneSize takes a size in CSS pixels. For an OffscreenCanvas, pass { clientWidth, clientHeight }.',
    );
  }
  if (!(ownRatio > 0)) throw new TypeError(`sceneSize takes a pixel ratio above 0, not ${ownRatio}.`);
  const scaleFor = (pixels: number): number => Math.sqrt(pixels / (width * height));
  const pixelRatio = display?.pixelRatio ?? 1;
  const displayScale = display && fillsDisplay ? scaleFor(display.width * display.height) : pixelRatio;

  // A limit of 0 is no limit.
  const budgetScale = scaleFor(valueOf('r.MaxMegapixels') * 1e6 || Infinity);
  const ratio = Math.min(ownRatio, valueOf('r.MaxDPR') || Infinity);
  const fullScale = Math.min(budgetScale, ratio * (displayScale / pixelRatio));
  // The percentage applies to what the limits leave, so that every step down from 100 saves pixels.
  const scale = Math.min(budgetScale, (fullScale * valueOf(SCREEN_PERCENTAGE)) / 100);
  // Rounding up could break the budget, but elsewhere the scene must be able to equal the display.
  const round = scale === budgetScale ? Math.floor : Math.round;
  return {
    width: Math.max(1, round(width * scale)),
    height: Math.max(1, round(height * scale)),
    displayWidth: Math.max(1, Math.round(width * displayScale)),
    displayHeight: Math.max(1, Math.round(height * displayScale)),
  };
}

const lastFits = new WeakMap<CanvasSize, { size: CanvasSize; scene: SceneSize }>();

/** A canvas that CSS gives no size is as large as its pixels, so fitting that size again would never settle. */
export function fitCanvas(canvas: CanvasSize, fit: (size: CanvasSize) => SceneSize): SceneSize {
  const { clientWidth, clientHeight, width, height } = canvas as HTMLCanvasElement;
  if (width === undefined) return fit(canvas);
  const last = lastFits.get(canvas);
  const isAt = (across: number, down: number): boolean => clientWidth === across && clientHeight === down;
  const followsPixels =
    last &&
    isAt(width, height) &&
    (isAt(last.scene.width, last.scene.height) || isAt(last.scene.displayWidth, last.scene.displayHeight));
  const size = followsPixels ? last.size : { clientWidth, clientHeight };
  const scene = fit(size);
  lastFits.set(canvas, { size, scene });
  return scene;
}
