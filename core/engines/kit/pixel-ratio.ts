// For a canvas that has no WebGL context to scale: lowers the engine's own pixel ratio, which the game can then see.
import { holdLayout } from '../../webgl/index.ts';
import type { Quality, Undo } from './adapter.ts';

/** An engine's canvas. The game sets its size in its own units; the ratio turns those into pixels. */
export interface Surface {
  canvas: object;
  /** May return the same object each time. */
  size(): { width: number; height: number };
  ratio(): number;
  setRatio(ratio: number): void;
  /** Whether any other ratio than the game's own would make the picture wrong. */
  keepsOwn?(): boolean;
}

/** The game's own pixel ratio is the ceiling, and the cvars scale the one that the engine is given from it. */
export interface PixelRatio {
  /** The ratio that the game last chose. */
  readonly own: number;
  /** Resizes if anything has changed. That clears the canvas, so call it only when a picture is about to be drawn. */
  fit(this: void): void;
  /** For when the game reads the engine's ratio. Returns it. */
  read(): number;
  /**
   * For when the game sets the size, the ratio or both. Returns the ratio to give the engine with them. After a real
   * change that is the game's own, so that whatever it sizes from the canvas next is as large as it meant.
   */
  choose(width: number, height: number, ratio?: number): number;
  dispose: Undo;
}

/** A scaled ratio that the game has read, and the choice of its own that this stood for. */
interface Reading {
  ratio: number;
  own: number;
}

/** How much of its own size a canvas is shown at. One that CSS enlarges was made coarse on purpose, and stays so. */
function shownScale(element: HTMLElement | undefined, width: number, height: number): number {
  const { clientWidth = 0, clientHeight = 0 } = element ?? {};
  // Client sizes are rounded.
  const scaleOf = (shown: number, own: number): number => (shown && shown < own - 1 ? shown / own : 1);
  return Math.min(scaleOf(clientWidth, width), scaleOf(clientHeight, height));
}

export function governPixelRatio(quality: Quality, surface: Surface): PixelRatio {
  const element = 'style' in surface.canvas ? (surface.canvas as HTMLCanvasElement) : undefined;
  const fitted = { width: 0, height: 0, ratio: surface.ratio() };
  let own = fitted.ratio;
  let stale = true;
  let releaseLayout: Undo | undefined;
  // Writing back a scaled ratio is no new choice: not in the task that read it, nor after a spell at another ratio, as
  // for a screenshot.
  let justRead: Reading | undefined;
  let putAside: Reading | undefined;

  function wantedRatio(width: number, height: number): number {
    const shown = shownScale(element, width, height);
    const scene = quality.sceneSize({ clientWidth: width * shown, clientHeight: height * shown }, own / shown);
    // With nothing to take away, the game keeps its own ratio to the last digit.
    if (Math.abs(scene.width - width * own) <= 0.501) return own;
    // Engines multiply and round down, which must not lose a column, or the only row.
    const exact = Math.max(scene.width / width, 1 / height);
    return exact * width < scene.width || exact * height < 1 ? exact * (1 + 1e-12) : exact;
  }

  function letGoOfLayout(): void {
    releaseLayout?.();
    releaseLayout = undefined;
  }

  function fit(): void {
    const { width, height } = surface.size();
    if (!width || !height) return;
    const ratio = surface.ratio();
    const keepsOwn = surface.keepsOwn?.();
    stale ||= !!keepsOwn && ratio !== own;
    if (!stale && ratio === fitted.ratio && width === fitted.width && height === fitted.height) return;
    stale = false;
    const wanted = keepsOwn ? own : wantedRatio(width, height);
    Object.assign(fitted, { width, height, ratio: wanted });
    if (wanted === own) letGoOfLayout();
    else if (element) releaseLayout ??= holdLayout(element);
    if (wanted !== ratio) surface.setRatio(wanted);
  }

  function choiceBehind(ratio: number): number {
    const reading = [justRead, putAside].find((one) => one?.ratio === ratio);
    putAside = reading ? undefined : (justRead ?? putAside);
    return reading?.own ?? ratio;
  }

  const invalidate = (): void => void (stale = true);
  const observer = element && new ResizeObserver(invalidate);
  if (element) observer!.observe(element);
  const unlisten = quality.onApply(invalidate);
  return {
    get own() {
      return own;
    },
    fit,
    read() {
      const ratio = surface.ratio();
      if (ratio === own) return ratio;
      if (!justRead) queueMicrotask(() => (justRead = undefined));
      justRead = { ratio, own };
      return ratio;
    },
    choose(width, height, ratio) {
      const chosen = ratio ? choiceBehind(ratio) : own;
      // Many games set the same values before every frame.
      if (chosen === own && width === fitted.width && height === fitted.height) return surface.ratio();
      letGoOfLayout();
      Object.assign(fitted, { width, height });
      invalidate();
      return (own = chosen);
    },
    dispose() {
      observer?.disconnect();
      unlisten();
      if (surface.ratio() !== own) surface.setRatio(own);
      letGoOfLayout();
    },
  };
}
