import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Games act on these at the window, and many cancel them, which would stop scrolling, tapping and pasting. */
const KEPT_FROM_PAGE = `click auxclick dblclick contextmenu wheel mousedown mouseup pointerdown pointerup pointercancel
  touchstart touchmove touchend touchcancel selectstart beforeinput input paste copy cut
  compositionstart compositionupdate compositionend`.split(/\s+/);

function lockedElement(root: DocumentOrShadowRoot = document): Element | null {
  const element = root.pointerLockElement;
  return (element?.shadowRoot && lockedElement(element.shadowRoot)) ?? element;
}

/** Frees the pointer. Returns how to give it back. */
function releasePointer(): () => void {
  const locked = lockedElement();
  if (locked) document.exitPointerLock();
  // A browser may refuse; the game then asks again as it does after Escape.
  return () => void Promise.resolve(locked?.isConnected && locked.requestPointerLock()).catch(() => {});
}

/** Only a modal that the page opens on top can take the focus from this one. Returns how to stop. */
function watchFocusLoss(dialog: HTMLDialogElement, listener: () => void): () => void {
  const root = dialog.getRootNode() as ShadowRoot;
  // Entering the top layer again lends the page the focus for a moment.
  const check = (): void => queueMicrotask(() => root.activeElement ?? listener());
  addEventListener('focusin', check, true);
  return () => removeEventListener('focusin', check, true);
}

interface DialogProps {
  isOpen: boolean;
  /** Changes whenever something else may have entered the top layer. */
  epoch: number;
  close(this: void): void;
  children: ComponentChildren;
}

/** Modal, because over a fullscreen canvas nothing else can take the focus. */
export function Dialog({ isOpen, epoch, close, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    for (const type of KEPT_FROM_PAGE) dialog.current!.addEventListener(type, (event) => event.stopPropagation());
  }, []);
  useLayoutEffect(() => {
    const element = dialog.current!;
    if (isOpen) element.showModal();
    return () => {
      element.close();
      // With nothing to hand it back to, the focus would linger until the next frame, and the toggle count as typing.
      element.querySelector<HTMLElement>(':focus')?.blur();
    };
  }, [isOpen, epoch]);
  useLayoutEffect(() => (isOpen ? releasePointer() : undefined), [isOpen]);
  useLayoutEffect(() => (isOpen ? watchFocusLoss(dialog.current!, close) : undefined), [isOpen]);
  // A selection that is dragged out of the log also ends in a click on the dialog.
  const wasPressedOutside = useRef(false);
  return (
    <dialog
      ref={dialog}
      aria-label="Developer console"
      onCancel={close}
      onPointerDown={(event) => (wasPressedOutside.current = event.target === dialog.current)}
      onClick={(event) => wasPressedOutside.current && event.target === dialog.current && close()}
    >
      {children}
    </dialog>
  );
}
