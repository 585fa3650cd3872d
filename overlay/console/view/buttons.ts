import { listen } from '../../listen.ts';

/**
 * The open console covers the page, so a button that was held as it opened would go up on the console, and the game
 * would fire for ever. That release is sent to the element that saw the press.
 */
export function forwardReleases(isOpen: () => boolean, signal: AbortSignal): void {
  const options = { capture: true, passive: true, signal };
  for (const kind of ['pointer', 'mouse'] as const) {
    /** A pointer goes up once, with its last button; the mouse's events come for each. */
    const idOf = (event: MouseEvent): number => (event instanceof PointerEvent ? event.pointerId : event.button);
    const pressed = new Map<number, EventTarget | undefined>();

    function down(event: MouseEvent): void {
      pressed.set(idOf(event), isOpen() ? undefined : event.composedPath()[0]);
    }

    function up(event: MouseEvent): void {
      const target = pressed.get(idOf(event));
      pressed.delete(idOf(event));
      if (!isOpen() || !target || event.composedPath()[0] === target) return;
      event.stopImmediatePropagation();
      target.dispatchEvent(new (kind === 'pointer' ? PointerEvent : MouseEvent)(event.type, event));
    }

    listen(`${kind}down`, down, options);
    listen(`${kind}up`, up, options);
  }
}
