// What the hub adds to the protocol. It joins any number of devices to any number of panels, and writes the ini files.
import type { ConfigFile } from '../../kernel/config/index.ts';
import type { Ask, ToAgent } from './messages.ts';

export const HUB_PATH = '/__cvarcade/';

/** How often the hub asks for a sign of life, and after how long a silence either end hangs up, in milliseconds. */
export const HEARTBEAT = 1000;
export const HANG_UP_AFTER = 10_000;
/** A script answers it. A browser answers a WebSocket's own ping even for a page that it has frozen. */
export const BEAT = '{"type":"beat"}';

/** The hub has no room for another device, and tells both it and the panels. */
export interface Full {
  type: 'full';
  reason: string;
}

export type ToDevice = ToAgent | Full | { type: 'beat' } | { type: 'files'; files: ConfigFile[] };

/** What comes from one frame: an agent's message, unread, or why the connection has stopped listening for a while. */
export type FromFrame = { type: 'page'; text: string } | { type: 'refused'; reason: string };

/** The connection names the frame, so that one frame cannot speak for another. Only the hub tells of devices. */
export type AboutFrame = (FromFrame | { type: 'gone' } | { type: 'device'; name: string; answers: boolean }) & {
  frame: number;
};

export interface FromPanel {
  frame: number;
  ask: Ask;
}

/** The project's own files, as the game runs them and as they are to be. */
export interface Revision {
  before: ConfigFile[];
  after: ConfigFile[];
}
