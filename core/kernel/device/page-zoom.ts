/** Chromium's steps, the likeliest first. */
const ZOOMS = [1, 1.1, 0.9, 1.25, 0.8, 0.75, 1.5, 2 / 3, 1.75, 2, 0.5, 2.5, 3, 4, 5];
/** What a window adds to its page, in unzoomed pixels: borders at the sides, and toolbars above. */
const BORDERS = [0, 16] as const;
const TOOLBARS = [70, 160] as const;

/**
 * The zoom that desktop Chromium counts into `devicePixelRatio` but not into `screen`. Only the window's size beside
 * the page's tells of it, so it is hidden from a frame of another site.
 */
export function readPageZoom(host: Partial<Window>): number {
  try {
    if (!/Chrome\//.test(host.navigator!.userAgent) || host.matchMedia!('(pointer: coarse)').matches) return 1;
    const { outerWidth, innerWidth, outerHeight, innerHeight, devicePixelRatio } = host.top!;
    const possible = ZOOMS.filter(
      (zoom) =>
        devicePixelRatio / zoom > 0.99 &&
        (innerWidth - 1) * zoom < outerWidth &&
        (innerHeight - 1) * zoom < outerHeight,
    );
    const explaining = (outer: number, inner: number, [least, most]: readonly [number, number]): number | undefined =>
      possible.find((zoom) => outer - (inner - 1) * zoom >= least && outer - (inner + 1) * zoom <= most);
    // A side panel spoils the width.
    return explaining(outerWidth, innerWidth, BORDERS) ?? explaining(outerHeight, innerHeight, TOOLBARS) ?? 1;
  } catch {
    return 1;
  }
}
