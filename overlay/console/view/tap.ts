import { listen } from '../../listen.ts';

/** Two fingers are a pinch, or two thumbs at play. */
const FINGERS = 3;
const MAX_MILLISECONDS = 700;
const MAX_PIXELS = 30;

/** Calls the listener when three or more fingers touch and lift together. The page still gets every touch. */
export function watchMultiTap(listener: () => void, signal: AbortSignal): void {
  /** Where each finger of the gesture came down. */
  const starts = new Map<number, { x: number; y: number }>();
  let began = 0;
  let mostFingers = 0;
  let hasMoved = false;

  function touchstart({ touches, changedTouches, timeStamp }: TouchEvent): void {
    if (touches.length === changedTouches.length) {
      starts.clear();
      [began, mostFingers, hasMoved] = [timeStamp, 0, false];
    }
    mostFingers = Math.max(mostFingers, touches.length);
    for (const { identifier, clientX: x, clientY: y } of changedTouches) starts.set(identifier, { x, y });
  }

  function touchend({ touches, changedTouches, timeStamp }: TouchEvent): void {
    for (const { identifier, clientX, clientY } of changedTouches) {
      const start = starts.get(identifier);
      hasMoved ||= !start || Math.hypot(clientX - start.x, clientY - start.y) > MAX_PIXELS;
    }
    if (touches.length) return;
    if (mostFingers >= FINGERS && !hasMoved && timeStamp - began < MAX_MILLISECONDS) listener();
    mostFingers = 0;
  }

  const options = { capture: true, passive: true, signal };
  listen('touchstart', touchstart, options);
  listen('touchend', touchend, options);
}
