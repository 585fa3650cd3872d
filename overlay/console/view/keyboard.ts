import { listen } from '../../listen.ts';

export interface KeyOwner {
  isOpen(): boolean;
  /** A key went down while the console is open. */
  whileOpen(event: KeyboardEvent): void;
  /** A key went down while it is closed. Returns whether that key is taken from the page. */
  whileClosed(event: KeyboardEvent): boolean;
}

const BUTTON_LIKE = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;

function isTextField(target: EventTarget | undefined): boolean {
  if (target instanceof HTMLInputElement) return !BUTTON_LIKE.test(target.type);
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
}

/**
 * Stands between the keyboard and the page. The page sees a key go up if, and only if, it saw that key go down.
 * These listeners stop events before the console's own elements see them, so they handle its keys too.
 */
export function guardKeys(owner: KeyOwner, signal: AbortSignal): void {
  /** Keys that are down without the page's knowledge. */
  const taken = new Set<string>();
  /** Where the page last saw a key go down. */
  let pageTarget: EventTarget | undefined;

  function keydown(event: KeyboardEvent): void {
    const { code, repeat } = event;
    const [target] = event.composedPath();
    if (owner.isOpen()) {
      event.stopImmediatePropagation();
      // A key that is held for the game must not type.
      if (repeat && !taken.has(code)) return event.preventDefault();
      taken.add(code);
      owner.whileOpen(event);
    } else if (repeat ? taken.has(code) : !isTextField(target) && owner.whileClosed(event)) {
      taken.add(code);
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      taken.delete(code);
      pageTarget = target;
    }
  }

  function keyup(event: KeyboardEvent): void {
    if (taken.delete(event.code)) return event.stopImmediatePropagation();
    if (!owner.isOpen() || !event.isTrusted || !pageTarget || event.composedPath().includes(pageTarget)) return;
    // The focus has moved to the console, and the page may be listening on the element that had it.
    event.stopImmediatePropagation();
    pageTarget.dispatchEvent(new KeyboardEvent('keyup', event));
  }

  function keypress(event: KeyboardEvent): void {
    if (owner.isOpen()) event.stopImmediatePropagation();
  }

  const options = { capture: true, signal };
  listen('keydown', keydown, options);
  listen('keyup', keyup, options);
  listen('keypress', keypress, options);
}
