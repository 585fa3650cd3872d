// Runs in the page's own world, before the page's scripts, in every frame.
import { GUEST_ID } from '../../core/kernel/runtime/index.ts';
import { keptFor, startAgent } from '../../overlay/agent/index.ts';
import { startGuest } from '../../overlay/guest/index.ts';
import { mountOverlay } from '../../overlay/index.ts';
import { fromPage, isFirstRun, toPage } from './channel.ts';

if (isFirstRun('page')) {
  startAgent({ send: fromPage.send, listen: toPage.listen });
  mountOverlay();
  // Experiments that are kept across reloads are in force from the start, so that `r.MSAA` reaches the canvas.
  const { lend } = startGuest();
  if (keptFor(GUEST_ID)) lend();
}
