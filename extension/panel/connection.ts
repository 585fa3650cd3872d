import type { Ask } from '../../core/protocol/index.ts';

/** Whether the tools are turned on for the site. */
export type Access = 'enabled' | 'disabled';

/** What comes from one frame: an agent's message, unread, or why the connection has stopped listening for a while. */
export type FromFrame = { type: 'page'; text: string } | { type: 'refused'; reason: string };

/** The connection names the frame, so that one frame cannot speak for another. */
export type ToPanel = ((FromFrame | { type: 'gone' }) & { frame: number }) | { type: 'site'; access: Access };

export interface FromPanel {
  frame: number;
  ask: Ask;
}

/** All that the panel needs of its shell: a way to the agents of one page. */
export interface Connection {
  /** `lost` comes when the way has been cut. The shell opens it again, and each frame then says everything anew. */
  listen(listener: (message: ToPanel | { type: 'lost' }) => void): void;
  send(message: FromPanel): void;
  reloadPage(this: void): void;
}
