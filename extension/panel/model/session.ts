import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { readMessage, type Action, type Answer } from '../../../core/devtools/protocol/index.ts';
import type { Access, Connection } from '../connection.ts';
import { applyMessage, type Frame } from './frame.ts';

/** How long a frame that has gone stays on show, in milliseconds, so that a reload or a reconnect does not flicker. */
const GRACE = 1000;
const NOT_CONNECTED = { error: 'The page is not connected.' };

/** What the frames of the inspected tab have reported. */
export interface Session extends Pick<Connection, 'hub' | 'reloadPage'> {
  access: ReadonlySignal<Access | undefined>;
  /** By the browser's id for each; the top frame's is 0. */
  frames: ReadonlySignal<ReadonlyMap<number, Frame>>;
  /** On a hub, what each frame runs on. */
  devices: ReadonlySignal<ReadonlyMap<number, { name: string; answers: boolean }>>;
  /** Why something that a frame sent was not taken. */
  complaint: Signal<string | undefined>;
  ask(frame: number, game: number, action: Action): Promise<Answer>;
}

export function openSession(connection: Connection): Session {
  const access = signal<Access>();
  const frames = signal<ReadonlyMap<number, Frame>>(new Map());
  const devices = signal<Session['devices']['value']>(new Map());
  const complaint = signal<string>();
  const leaving = new Map<number, ReturnType<typeof setTimeout>>();
  const asked = new Map<string, { frame: number; answer(this: void, reply: Answer): void }>();

  function leave(id: number): void {
    for (const { frame, answer } of asked.values()) if (frame === id) answer(NOT_CONNECTED);
    const device = devices.value.get(id);
    if (device) devices.value = new Map(devices.value).set(id, { ...device, answers: false });
    const without = <T>(map: ReadonlyMap<number, T>): Map<number, T> =>
      new Map([...map].filter(([other]) => other !== id));
    const remove = (): void => {
      leaving.delete(id);
      frames.value = without(frames.value);
      devices.value = without(devices.value);
    };
    if (!leaving.has(id)) leaving.set(id, setTimeout(remove, GRACE));
  }

  function stay(id: number): void {
    clearTimeout(leaving.get(id));
    leaving.delete(id);
  }

  function read(id: number, text: string): void {
    const message = readMessage(text);
    if (message.type === 'reply') return asked.get(message.id)?.answer(message);
    const before = frames.value.get(id);
    // It was on its way to another panel when this one opened.
    if (!before && message.type !== 'games') return;
    stay(id);
    const after = applyMessage(before, message);
    if (after !== before) frames.value = new Map(frames.value).set(id, after);
  }

  connection.listen((message) => {
    if (message.type === 'site') access.value = message.access;
    else if (message.type === 'full') complaint.value = message.reason;
    else if (message.type === 'lost') frames.value.forEach((_, id) => leave(id));
    else if (message.type === 'device') {
      stay(message.frame);
      devices.value = new Map(devices.value).set(message.frame, message);
    } else if (message.type === 'page') {
      try {
        read(message.frame, message.text);
      } catch {
        complaint.value = 'The page sent a message that is not valid. It was ignored.';
      }
    } else {
      if (message.type === 'refused')
        complaint.value = `${message.reason} The panel stops listening for a few seconds when it does.`;
      leave(message.frame);
    }
  });

  function ask(frame: number, game: number, action: Action): Promise<Answer> {
    if (leaving.has(frame)) return Promise.resolve(NOT_CONNECTED);
    // A page on plain HTTP has no `randomUUID`.
    const id = crypto.getRandomValues(new Uint32Array(4)).join();
    return new Promise((resolve) => {
      asked.set(id, { frame, answer: (reply) => (asked.delete(id), resolve(reply)) });
      connection.send({ frame, ask: { type: 'ask', id, game, action } });
    });
  }

  return { access, frames, devices, complaint, ask, hub: connection.hub, reloadPage: connection.reloadPage };
}
