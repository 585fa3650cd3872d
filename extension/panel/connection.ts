import type { AboutFrame, FromPanel, Full, Revision } from '../../core/devtools/protocol/index.ts';

/** Whether the tools are turned on for the site or, on the web, whether the hub answers. `locked`: it wants its secret. */
export type Access = 'enabled' | 'disabled' | 'locked';

export type ToPanel = AboutFrame | Full | { type: 'site'; access: Access };

/** All that the panel needs of its shell: a way to the agents of one page, or of a hub's devices. */
export interface Connection {
  /** `lost` comes when the way has been cut. The shell opens it again, and each frame then says everything anew. */
  listen(listener: (message: ToPanel | { type: 'lost' }) => void): void;
  send(message: FromPanel): void;
  reloadPage(this: void): void;
  hub?: { write(this: void, revision: Revision): Promise<void> };
}
