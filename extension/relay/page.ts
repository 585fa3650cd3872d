// Runs in the page's own world, before the page's scripts, in every frame.
import { startAgent } from '../../overlay/agent/index.ts';
import { startGuest } from '../../overlay/guest/index.ts';
import { mountOverlay } from '../../overlay/index.ts';
import { fromPage, isFirstRun, toPage } from './channel.ts';

if (isFirstRun('page')) {
  startAgent({ send: fromPage.send, listen: toPage.listen });
  mountOverlay();
  startGuest();
}
