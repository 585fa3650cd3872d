import type { Quality } from './adapter.ts';

/** An engine's canvas. The game sets its size in its own units; the ratio turns those into pixels. */
export interface Surface {
  canvas: object;
  /** May return the same object each time. */
  size(): { width: number; height: number };
  ratio(): number;
  setRatio(ratio: number): void;
}

export interface PixelRatio {
  /** Resizes if anything has changed. That clears the canvas, so call it only when a picture is about to be drawn. */
  fit(this: void): void;
  dispose(this: void): void;
}

/** How much of its own size a canvas is shown at. One that CSS enlarges was made coarse on purpose, and stays so. */
function shownScale(element: HTMLElement | undefined, width: number, height: number): number {
  const { clientWidth = 0, clientHeight = 0 } = element ?? {};
  // Client sizes are rounded.
  const scaleOf = (shown: number, own: number): number => (shown && shown < own - 1 ? shown / own : 1);
  return Math.min(scaleOf(clientWidth, width), scaleOf(clientHeight, height));
}

/** Keeps a surface's pixel ratio at what `quality.sceneSize` allows, without moving the canvas on the page. */
export function governPixelRatio(quality: Quality, surface: Surface): PixelRatio {
  const element = 'style' in surface.canvas ? (surface.canvas as HTMLElement) : undefined;
  const { contain = '', containIntrinsicSize = '' } = element?.style ?? {};
  const fitted = { width: 0, height: 0, ratio: surface.ratio() };
  let ownRatio = fitted.ratio;
  let stale = true;

  function fit(): void {
    const { width, height } = surface.size();
    if (!width || !height) return;
    const ratio = surface.ratio();
    if (ratio !== fitted.ratio) ownRatio = ratio;
    else if (!stale && width === fitted.width && height === fitted.height) return;
    stale = false;

    // Where CSS gives a canvas no size, its pixels do. This lays it out as if it still had the game's own.
    const ownSize = `${width * ownRatio}px ${height * ownRatio}px`;
    if (element) Object.assign(element.style, { contain: 'size', containIntrinsicSize: ownSize });
    const shown = shownScale(element, width, height);
    const scene = quality.sceneSize({ clientWidth: width * shown, clientHeight: height * shown });
    // Engines multiply and round down, which must not lose a column, or the only row.
    const exact = Math.max(scene.width / width, 1 / height);
    const wanted = exact * width < scene.width || exact * height < 1 ? exact * (1 + 1e-12) : exact;
    Object.assign(fitted, { width, height, ratio: wanted });
    if (wanted !== ratio) surface.setRatio(wanted);
  }

  const invalidate = (): void => void (stale = true);
  const observer = element && new ResizeObserver(invalidate);
  if (element) observer!.observe(element);
  const unlisten = quality.onApply(invalidate);
  return {
    fit,
    dispose() {
      observer?.disconnect();
      unlisten();
      if (surface.ratio() === fitted.ratio && ownRatio !== fitted.ratio) surface.setRatio(ownRatio);
      if (element) Object.assign(element.style, { contain, containIntrinsicSize });
    },
  };
}
