// The channel between a page and its worker. It hands the worker a port for each tool, and tells when the worker has ended.
import { HANG_UP_AFTER, HEARTBEAT, knownHub, publishWorker } from '../../core/devtools/protocol/index.ts';
import { startAgent } from './agent.ts';
import { borrowKept, keepInTab, keptInTab } from './kept.ts';

/** A `tool` comes with its port. Each beat has the hub's address, since the page may learn the secret at any time. */
type ToWorker = { type: 'beat'; hub?: string } | { type: 'tool' } | { type: 'kept'; items: Map<string, string> };
type FromWorker = { type: 'beat' } | { type: 'keep'; id: string; text?: string };

/**
 * The page's side. No event says that a worker has ended, so one that is silent for long enough has `gone`. If it was
 * only busy, it comes back.
 */
export function linkWorker(gone: () => void): MessagePort {
  const { port1: link, port2 } = new MessageChannel();
  const tell = (message: ToWorker, ...ports: MessagePort[]): void => link.postMessage(message, ports);
  const publish = (): (() => void) => publishWorker((port) => tell({ type: 'tool' }, port));
  const items = keptInTab();
  if (items) tell({ type: 'kept', items });

  let withdraw: (() => void) | undefined = publish();
  let timer: ReturnType<typeof setTimeout>;
  /** Counts beats, not time, since the page itself may have been frozen. */
  function wait(silence: number): void {
    if (!silence) tell({ type: 'beat', hub: knownHub().url });
    if (silence < HANG_UP_AFTER) return void (timer = setTimeout(wait, HEARTBEAT, silence + HEARTBEAT));
    withdraw?.();
    withdraw = undefined;
    gone();
  }
  link.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (data.type === 'keep') return keepInTab(data.id, data.text);
    withdraw ??= publish();
    clearTimeout(timer);
    timer = setTimeout(wait, HEARTBEAT, 0);
  };
  wait(0);
  return port2;
}

/** The worker's side, which starts an agent for each tool. Returns how to stop. */
export function linkToPage(link: MessagePort): () => void {
  const tell = (message: FromWorker): void => link.postMessage(message);
  const stops = [() => link.close()];
  function admit(tool: MessagePort): void {
    const stop = startAgent({
      send: (json) => tool.postMessage(json),
      listen: (listener) => (tool.onmessage = ({ data }: MessageEvent<string>) => listener(data)),
    });
    stops.push(stop, () => tool.close());
  }
  link.onmessage = ({ data, ports }: MessageEvent<ToWorker>) => {
    if (data.type === 'beat') {
      knownHub().url = data.hub;
      tell({ type: 'beat' });
    } else if (data.type === 'tool') admit(ports[0]!);
    else borrowKept(data.items, (id, text) => tell({ type: 'keep', id, text }));
  };
  return () => stops.forEach((stop) => stop());
}
