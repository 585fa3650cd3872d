// What `cvarcade audit` and its script in the page say to each other. The two are always of one build.
import type { Request, Setup, Snapshot } from '../../kernel/runtime/index.ts';
import type { Load, Resource } from './load.ts';

/** The game's time from one frame to the next, in milliseconds. A frame takes no less in real time. */
export const AUDIT_FRAME_TIME = 100;

export type AuditFrame = Load['figures'] & { compiles: number };

export interface AuditPage {
  /** Before the page's own scripts run. The requests go to each game as it starts. */
  start(requests: Request[]): void;
  /** Whether there is a game that can be audited, or else why the one that is there cannot. */
  find(): boolean | string;
  /** Whether the page has asked for a WebGPU adapter. */
  usesWebGpu(): boolean;
  /** Lets one frame pass. Resolves to the frames that were drawn since the last call. */
  step(): Promise<AuditFrame[]>;
  /** Runs console text, and resolves to the errors that it printed. */
  enter(text: string): Promise<string[]>;
  read(): { id: string; setup: Setup; snapshot: Snapshot; resources: Resource[] };
  /** Hides the console and the HUD. */
  hideTools(): void;
  /** Hides all but the canvases, and returns the game's if it is in the document. */
  isolateCanvas(): HTMLCanvasElement | undefined;
  /** Whether a picture, in base64, is all of one colour. */
  isBlank(picture: string): Promise<boolean>;
}
