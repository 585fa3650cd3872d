// What `cvarcade audit` and its script in the page say to each other. The two are always of one build.
import type { Request, Setup, Snapshot } from '../../kernel/runtime/index.ts';
import type { Breakdown } from './breakdown.ts';
import type { Load, Resource } from './load.ts';

/** Of the display that an audited page believes it has, in hertz. */
export const REFRESH_RATE = 60;

/** Where the draws of frames that nobody looks at are left out. Each is safe for more games than the one before. */
export const SKIPPING = ['everywhere', 'canvas', 'nowhere'] as const;
export type Skipping = (typeof SKIPPING)[number];

export type AuditFrame = Load['figures'] & { megapixelsOfAllPasses: number | null; compiles: number };

export interface AuditStart {
  /** For each game as it starts. */
  requests: Request[];
  /** For the core that is lent to a page without one. */
  lentRequests: Request[];
  skipping: Skipping;
}

/** What one refresh of the display brought. */
export interface AuditStep {
  frames: AuditFrame[];
  hasOwnCore: boolean;
  /** A timer that the page set as it started, as for a splash screen, has yet to fire. */
  isStarting: boolean;
  /** Less than was asked for while the picture, or anything that the game has read, lacks a draw that was left out. */
  safeSkipping: Skipping;
  /** Why the page cannot be audited. */
  refusal?: string;
}

export interface AuditReading {
  title: string;
  game?: { id: string; isLent: boolean; setup: Setup; snapshot: Snapshot };
  /** The game made a context before its own core, so the lent one has had a say in it. */
  wasLentFirst: boolean;
  /** The limits that nothing applies, each with why. */
  unapplied: Record<string, string>;
  resources: Resource[];
  hasLostContext: boolean;
  /** Words on the screen that belong to a title or loading screen. */
  prompt?: string;
}

export interface AuditPage {
  /** Before the page's own scripts run. */
  start(start: AuditStart): void;
  /** Whether the page has asked for a WebGPU adapter. */
  usesWebGpu(): boolean;
  /** Resolves once the page has decoded, compiled and laid out what it has been given. Its clock stands still. */
  digest(): Promise<void>;
  /** Lets one refresh pass. Only if it `isSeen` is all of it sure to be rasterised. */
  step(isSeen: boolean): Promise<AuditStep>;
  /** Runs console text, and resolves to the errors that it printed. */
  enter(text: string): Promise<string[]>;
  /** The visible element that says this. */
  findButton(text: string): Element | undefined;
  /** What the visible buttons say. */
  listButtons(): string[];
  read(): AuditReading;
  /** Breaks each frame down from now on. Gives the latest that drew, if there has been one. */
  breakDown(): Breakdown | undefined;
  /** Hides the console and the HUD. */
  hideTools(): void;
  /** Hides all but the canvases, and returns the game's if it is in the document. */
  isolateCanvas(): HTMLCanvasElement | undefined;
}
