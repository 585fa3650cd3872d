// The content script between a frame's page script and the background. It passes text on unread, within limits that
// the page cannot reach, and only while a panel is open.
import browser, { type Runtime } from 'webextension-polyfill';
import { createAllowance, type FromFrame, type ToAgent } from '../../core/devtools/protocol/index.ts';
import { listen } from '../../overlay/listen.ts';
import { fromPage, isFirstRun, toPage } from './channel.ts';

/** How long a page that went over a limit is ignored, in milliseconds. */
const PENALTY = 4000;

const judge = createAllowance();
let port: Runtime.Port | undefined;
let listening = false;
let penalty: ReturnType<typeof setTimeout> | undefined;

function tellPage(message: ToAgent): void {
  if (message.type !== 'ask') listening = message.type === 'start';
  toPage.send(JSON.stringify(message));
}

const tellPanel = (message: FromFrame): void => port?.postMessage(message);

function hangUp(): void {
  port?.disconnect();
  port = undefined;
  clearTimeout(penalty);
  tellPage({ type: 'stop' });
}

/** The background answers `start` if a panel is open on this tab, and otherwise hangs up. */
function call(): void {
  hangUp();
  port = browser.runtime.connect();
  port.onMessage.addListener((message) => tellPage(message as ToAgent));
  port.onDisconnect.addListener(hangUp);
}

function pass(text: string): void {
  if (!listening) return;
  const reason = judge(text.length, performance.now());
  if (!reason) return tellPanel({ type: 'page', text });
  // Each update builds on the one before, so after a lost one the page has to begin again.
  tellPanel({ type: 'refused', reason });
  tellPage({ type: 'stop' });
  penalty = setTimeout(() => tellPage({ type: 'start' }), PENALTY);
}

if (isFirstRun('bridge')) {
  fromPage.listen(pass);
  browser.runtime.onMessage.addListener(call);
  listen('pagehide', ({ isTrusted }) => isTrusted && hangUp());
  listen('pageshow', ({ isTrusted, persisted }) => isTrusted && persisted && call());
  call();
}
