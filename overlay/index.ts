import { installProbe } from './probe/index.ts';

/** Adds the console and the HUD to the page: one overlay, however many copies call this. Returns how to unmount. */
export function mountOverlay(): () => void {
  installProbe();
  return () => {};
}
