import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Games listen for these on the window, and many cancel them, which would stop scrolling, tapping and pasting. */
const KEPT_FROM_PAGE = `click dblclick contextmenu mousedown pointerdown touchstart touchmove touchend wheel
  selectstart beforeinput input paste copy cut compositionstart compositionupdate compositionend`.split(/\s+/);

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
  return (
    <dialog
      ref={dialog}
      aria-label="Developer console"
      onCancel={close}
      onClick={(event) => event.target === dialog.current && close()}
    >
      {children}
    </dialog>
  );
}
