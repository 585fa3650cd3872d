const NAME = 'devicePixelRatio';

/** Returns how to scale the pixel ratio that the page sees. At 100 percent it has its own property back. */
export function createPixelRatioScale(): (percentage: number) => void {
  let own: PropertyDescriptor | undefined;
  return (percentage) => {
    own ??= Object.getOwnPropertyDescriptor(window, NAME)!;
    const real = own;
    const get = (): number => ((real.get?.call(window) ?? real.value) * percentage) / 100;
    Object.defineProperty(window, NAME, percentage === 100 ? real : { get, set() {}, configurable: true });
    if (percentage === 100) own = undefined;
    // Renderers read the ratio when the window changes size.
    dispatchEvent(new Event('resize'));
  };
}
