// Joins devices to panels. It passes a device's text on unread, within limits, and only while a panel is open.
import * as v from 'valibot';
import type { WebSocket } from 'ws';
import {
  BEAT,
  createAllowance,
  HANG_UP_AFTER,
  HEARTBEAT,
  MAX_MESSAGE_SIZE,
  type AboutFrame,
  type FromPanel,
  type Full,
  type ToDevice,
} from '../../devtools/protocol/index.ts';

const MAX_DEVICES = 100;
/** A panel that has this many bytes still to read is cut off, and starts afresh. */
const MAX_BACKLOG = 4 * MAX_MESSAGE_SIZE;
/** How many heartbeats a device may miss and still count as live. */
const MAX_MISSED_BEATS = 2;

/** The game checks the action itself. */
const fromPanel = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    frame: v.number(),
    ask: v.object({
      type: v.literal('ask'),
      id: v.string(),
      game: v.number(),
      action: v.looseObject({ type: v.string() }),
    }),
  }),
);

export interface Exchange {
  /** `greeting` is the first thing that it hears. */
  admitDevice(socket: WebSocket, name: string, greeting?: ToDevice): void;
  admitPanel(socket: WebSocket): void;
  tellDevices(message: ToDevice): void;
}

export function createExchange(): Exchange {
  const panels = new Set<WebSocket>();
  const devices = new Map<number, { tell(message: ToDevice): void; start(): void }>();
  let nextFrame = 0;

  function tellPanels(message: AboutFrame | Full): void {
    const json = JSON.stringify(message);
    for (const panel of panels) {
      if (panel.bufferedAmount > MAX_BACKLOG) panel.terminate();
      else panel.send(json);
    }
  }

  const tellDevices = (message: ToDevice): void => devices.forEach((device) => device.tell(message));

  function admitDevice(socket: WebSocket, name: string, greeting?: ToDevice): void {
    const tell = (message: ToDevice): void => socket.send(JSON.stringify(message));
    if (devices.size >= MAX_DEVICES) {
      const full: Full = { type: 'full', reason: `${name} is not listed: a dev server takes ${MAX_DEVICES} devices.` };
      tellPanels(full);
      tell(full);
      return socket.close();
    }
    const frame = nextFrame++;
    const judge = createAllowance();
    let missed = 0;
    const announce = (): void => tellPanels({ type: 'device', frame, name, answers: missed <= MAX_MISSED_BEATS });
    const start = (): void => (announce(), tell({ type: 'start' }));

    const heartbeat = setInterval(() => {
      if (++missed * HEARTBEAT > HANG_UP_AFTER) return socket.terminate();
      if (missed === MAX_MISSED_BEATS + 1) announce();
      socket.send(BEAT);
    }, HEARTBEAT);
    socket.on('message', (data: Buffer) => {
      if (socket.readyState !== socket.OPEN) return;
      const reason = judge(data.length, performance.now());
      // Each update builds on the one before, so after a lost one the device has to begin again.
      if (reason) return (tellPanels({ type: 'refused', frame, reason }), socket.terminate());
      const wasSilent = missed > MAX_MISSED_BEATS;
      missed = 0;
      if (wasSilent) announce();
      const text = data.toString();
      if (text !== BEAT) tellPanels({ type: 'page', frame, text });
    });
    socket.on('close', () => {
      clearInterval(heartbeat);
      devices.delete(frame);
      tellPanels({ type: 'gone', frame });
    });
    devices.set(frame, { tell, start });
    if (greeting) tell(greeting);
    if (panels.size) start();
  }

  function admitPanel(socket: WebSocket): void {
    panels.add(socket);
    socket.on('message', (data: Buffer) => {
      const { success, output } = v.safeParse(fromPanel, data.toString());
      if (!success) return socket.terminate();
      const { frame, ask } = output as FromPanel;
      devices.get(frame)?.tell(ask);
    });
    socket.on('close', () => {
      panels.delete(socket);
      if (!panels.size) tellDevices({ type: 'stop' });
    });
    devices.forEach((device) => device.start());
  }

  return { admitDevice, admitPanel, tellDevices };
}
