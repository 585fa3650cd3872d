import { meetingPoint, PROTOCOL_VERSION } from '../core/kernel/support/index.ts';
import { linkToPage, linkWorker } from './agent/index.ts';
import { startOverlay } from './overlay.ts';
import { installProbe, sendFrames } from './probe/index.ts';

interface Mounted {
  users: Set<object>;
  lifetime?: AbortController;
  /** Of the copy that is running. */
  version?: number;
}

/** The newest things that the overlay needs of Safari and of Chrome. */
const isSupported = (): boolean => 'adoptedStyleSheets' in document && 'throwIfAborted' in AbortSignal.prototype;

/**
 * Adds the console and the HUD to the page: one overlay, however many copies of this code call it. Returns how to
 * unmount; the overlay goes when every caller has. Where there is no document, it does nothing, and in a browser
 * that is too old it only says so.
 */
export function mountOverlay(): () => void {
  if (!('document' in globalThis)) return () => {};
  if (!isSupported()) {
    console.warn(
      '[cvarcade] The console and the HUD need iOS 16.4, Safari 16.4 or Chrome 100. The game runs without them.',
    );
    return () => {};
  }
  const mounted = meetingPoint<Mounted>('overlay', () => ({ users: new Set() }));
  // The extension comes first, and a game's own overlay is the one that speaks its version.
  if (!mounted.users.size || mounted.version !== PROTOCOL_VERSION) {
    mounted.lifetime?.abort();
    mounted.version = PROTOCOL_VERSION;
    startOverlay((mounted.lifetime = new AbortController()).signal);
  }
  const unmount = (): void => {
    if (mounted.users.delete(unmount) && !mounted.users.size) mounted.lifetime!.abort();
  };
  mounted.users.add(unmount);
  return unmount;
}

/** On the page: makes a port to transfer to a worker that renders or has the core, for `reportFrames`. */
export function openReportPort(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const link = linkWorker(() => forgetFrames());
  // To the probe in the worker, null says that nobody is watching yet.
  port1.postMessage(null, [link]);
  const forgetFrames = installProbe().listenTo(port1);
  return port2;
}

/**
 * In a worker, before it makes its context: sends its counts and times to the page's HUD, and shows its games to the
 * console and the panels. Returns how to stop.
 */
export function reportFrames(port: MessagePort): () => void {
  const stops = [sendFrames(installProbe(), port)];
  port.addEventListener('message', ({ ports: [link] }) => link && stops.push(linkToPage(link)), { once: true });
  return () => stops.forEach((stop) => stop());
}
