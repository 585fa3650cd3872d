import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { readMessage, type Action } from '../../../core/protocol/index.ts';
import type { Access, Connection } from '../connection.ts';
import { applyMessage, type Frame } from './frame.ts';

/** How long a frame that has gone stays on show, in milliseconds, so that a reload or a reconnect does not flicker. */
const GRACE = 1000;
const NOT_CONNECTED = 'The page is not connected.';

/** The inspected tab, as far as its frames have told. */
export interface Session {
  access: ReadonlySignal<Access | undefined>;
  /** By the browser's id for each; the top frame's is 0. */
  frames: ReadonlySignal<ReadonlyMap<number, Frame>>;
  /** Why something that a frame sent was not taken. */
  complaint: Signal<string | undefined>;
  ask(frame: number, game: number, action: Action): Promise<string | undefined>;
  reloadPage(this: void): void;
}

export function openSession(connection: Connection): Session {
  const access = signal<Access>();
  const frames = signal<ReadonlyMap<number, Frame>>(new Map());
  const complaint = signal<string>();
  const leaving = new Map<number, ReturnType<typeof setTimeout>>();
  const asked = new Map<string, { frame: number; answer(this: void, error?: string): void }>();

  function leave(id: number): void {
    for (const { frame, answer } of asked.values()) if (frame === id) answer(NOT_CONNECTED);
    const remove = (): void => {
      leaving.delete(id);
      frames.value = new Map([...frames.value].filter(([other]) => other !== id));
    };
    if (!leaving.has(id)) leaving.set(id, setTimeout(remove, GRACE));
  }

  function read(id: number, text: string): void {
    const message = readMessage(text);
    if (message.type === 'reply') return asked.get(message.id)?.answer(message.error);
    // The panel enters no console lines.
    if (message.type === 'printed') return;
    clearTimeout(leaving.get(id));
    leaving.delete(id);
    const before = frames.value.get(id);
    const after = applyMessage(before, message);
    if (after !== before) frames.value = new Map(frames.value).set(id, after);
  }

  connection.listen((message) => {
    if (message.type === 'site') access.value = message.access;
    else if (message.type === 'lost') frames.value.forEach((_, id) => leave(id));
    else if (message.type === 'page') {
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

  function ask(frame: number, game: number, action: Action): Promise<string | undefined> {
    if (leaving.has(frame)) return Promise.resolve(NOT_CONNECTED);
    const id = crypto.randomUUID();
    return new Promise((resolve) => {
      asked.set(id, { frame, answer: (error) => (asked.delete(id), resolve(error)) });
      connection.send({ frame, ask: { type: 'ask', id, game, action } });
    });
  }

  return { access, frames, complaint, ask, reloadPage: connection.reloadPage };
}
