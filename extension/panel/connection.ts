import type { FromPanel, ToPanel } from '../relay/messages.ts';

/** All that the panel needs of the browser. */
export interface Connection {
  /** `lost` comes when the relay has stopped. It is started again, and each frame then says everything anew. */
  listen(listener: (message: ToPanel | { type: 'lost' }) => void): void;
  send(message: FromPanel): void;
  reloadPage(this: void): void;
}
