// The modal that holds the settings: what it keeps from the game, and which presses close it.
import { element } from './row.ts';
import styles from './styles.css?inline';

const KEPT_FROM_GAME = ['keydown', 'keypress', 'pointerdown', 'mousedown', 'touchstart', 'touchmove', 'wheel', 'click'];

/** The longest gap between the taps of a double tap, in milliseconds. */
export const DOUBLE_TAP = 400;
/** A mouse that moves this many pixels at once is being aimed. */
const AIMED = 10;

/** The second tap of a double tap on the game's button would land on whatever has opened beneath the finger. */
function ignoreSecondTap(dialog: HTMLDialogElement): void {
  const deadline = performance.now() + DOUBLE_TAP;
  const guard = new AbortController();
  const options = { capture: true, passive: false, signal: guard.signal };
  let isPressEarly = false;

  function ignore(event: UIEvent): void {
    // A click that came from a key has a count of 0.
    if (event.type === 'click' && !event.detail) return;
    if (event.type !== 'click') isPressEarly = event.timeStamp < deadline;
    if (!isPressEarly && event.timeStamp >= deadline) return guard.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  for (const type of ['touchstart', 'mousedown', 'click'] as const) dialog.addEventListener(type, ignore, options);
  const isAiming = ({ pointerType, movementX, movementY }: PointerEvent): boolean =>
    pointerType === 'mouse' && Math.hypot(movementX, movementY) > AIMED;
  dialog.addEventListener('pointermove', (event) => isAiming(event) && guard.abort(), options);
}

/** Shows a modal that leaves the page when it closes. */
export function openDialog(title: string, content: HTMLElement): HTMLDialogElement {
  const dialog = element(
    'dialog',
    { className: 'cvarcade-settings', ariaLabel: title },
    element('style', {}, styles),
    content,
  );
  // A release still reaches the game, so that no key stays held.
  for (const type of KEPT_FROM_GAME)
    dialog.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  ignoreSecondTap(dialog);

  // The content fills the dialog, so the dialog itself is the target only on the backdrop. But a selection that is
  // dragged out to there ends in a click on it too.
  let wasPressedOutside = false;
  dialog.addEventListener('pointerdown', ({ target }) => (wasPressedOutside = target === dialog));
  dialog.addEventListener('click', ({ target }) => wasPressedOutside && target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
