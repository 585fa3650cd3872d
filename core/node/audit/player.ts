// Steps a page one refresh at a time, as a display would, and keeps what the game drew in each.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from 'puppeteer-core';
import { peakOf } from '../../devtools/inspect/index.ts';
import {
  REFRESH_RATE,
  type AuditFrame,
  type AuditStep,
  type Breakdown,
  type Skipping,
} from '../../devtools/protocol/index.ts';
import { messageOf, someOf } from '../../kernel/support/index.ts';
import type { Visit } from './visit.ts';

export const refreshesIn = (seconds: number): number => Math.ceil(seconds * REFRESH_RATE);

/** The figures are the highest of two such stretches, and the game is steady when the two agree. */
const STRETCH = refreshesIn(1 / 3);
/** A game that has drawn, and then nothing for this long, draws on demand. */
const LONGEST_PAUSE = refreshesIn(1);
/** A page that neither loads nor draws for this long is not going to. */
const LONGEST_SILENCE = refreshesIn(4);
/** A game that has played this long since it last loaded anything is as steady as it gets. */
const LONGEST_SETTLING = refreshesIn(6);
/** The longest that it is given, whatever it goes on loading. */
const LONGEST_PLAY = refreshesIn(20);
/** Enough to draw a frame under a cap, and for an effect that lags a frame. */
const LONGEST_EXPOSURE = 8;

const MAX_BUTTONS = 8;

const drawsIn = (frames: AuditFrame[]): boolean => frames.some(({ drawCalls }) => drawCalls);

/** Nothing was compiled, and the two peak near each other. */
function agree(earlier: AuditFrame[], later: AuditFrame[]): boolean {
  const [early, late] = [peakOf(earlier), peakOf(later)];
  const near = (a: number | null, b: number | null, share: number): boolean =>
    Math.abs((a ?? 0) - (b ?? 0)) <= share * Math.max(a ?? 0, b ?? 0);
  return (
    drawsIn(later) &&
    [...earlier, ...later].every(({ compiles }) => !compiles) &&
    near(early.drawCalls, late.drawCalls, 0.2) &&
    near(early.triangles, late.triangles, 0.5) &&
    near(early.memoryMiB, late.memoryMiB, 0.02) &&
    early.megapixels === late.megapixels
  );
}

/** A document may go at any time, and a sandboxed one may run no script. */
function unlessGone(error: unknown): undefined {
  if (/context was destroyed|detached|cvarcadeAudit is not defined|Cannot find context/i.test(messageOf(error))) return;
  throw error;
}

export class Player {
  /** The document that has the game, which may be a frame. */
  game: Frame;
  /** At which refresh each wait ended. Given to another player, they make it play the same frames. */
  readonly cues: number[] = [];
  safeSkipping: Skipping = 'everywhere';
  /** The game's frames, by refresh. */
  readonly #history: AuditFrame[][] = [];
  #lastLoad = 0;
  #lastDraw = -1;
  #isStarting = false;

  readonly visit: Visit;
  readonly #lead: number[] | undefined;

  constructor(visit: Visit, cues?: number[]) {
    this.visit = visit;
    this.game = visit.page.mainFrame();
    this.#lead = cues;
  }

  get #now(): number {
    return this.#history.length;
  }

  /** Calls a function in each of the page's documents. */
  async everywhere<T>(call: (frame: Frame) => Promise<T>): Promise<[Frame, T][]> {
    const frames = this.visit.page.frames().filter((frame) => frame.url());
    const answers = await Promise.all(frames.map((frame) => call(frame).catch(unlessGone)));
    return frames.flatMap((frame, index) => (answers[index] === undefined ? [] : [[frame, answers[index]]]));
  }

  /** To end a message with. */
  async describeButtons(): Promise<string> {
    const found = await this.everywhere((frame) => frame.evaluate(() => cvarcadeAudit.listButtons()));
    const labels = new Set(found.flatMap(([, some]) => some.map((label) => `"${label}"`)));
    return labels.size ? `\nIts buttons say ${someOf([...labels], MAX_BUTTONS)}.` : '';
  }

  /** No time passes in the game while files download, so a slow network does not move it on. */
  async step(isSeen = false): Promise<void> {
    while (await this.visit.finishLoading()) {
      this.#lastLoad = this.#now;
      await this.everywhere((frame) => frame.evaluate(() => cvarcadeAudit.digest()));
    }
    const steps = await this.everywhere((frame) => frame.evaluate((seen) => cvarcadeAudit.step(seen), isSeen));
    const refusal = steps.find(([, step]) => step.refusal)?.[1].refusal;
    if (refusal) throw new Error(refusal);

    const stepWhere = (test: (step: AuditStep, frame: Frame) => boolean) =>
      steps.find(([frame, step]) => test(step, frame));
    const isGame = (_: AuditStep, frame: Frame): boolean => frame === this.game;
    const [game = this.visit.page.mainFrame(), step] =
      stepWhere(({ hasOwnCore }) => hasOwnCore) ??
      (this.#isSilent(LONGEST_PAUSE) ? stepWhere(({ frames }) => drawsIn(frames)) : undefined) ??
      stepWhere(isGame) ??
      [];
    this.game = game;
    this.#history.push(step?.frames ?? []);
    if (drawsIn(step?.frames ?? [])) this.#lastDraw = this.#now;
    this.#isStarting = !!step?.isStarting;
    this.safeSkipping = step?.safeSkipping ?? this.safeSkipping;
    // Until it draws, it may be waiting for something that nobody here knows of.
    if (this.#lastDraw < 0) await sleep(1000 / REFRESH_RATE);
  }

  #isSilent(refreshes: number): boolean {
    return this.#lastDraw < 0 || this.#now - this.#lastDraw >= refreshes;
  }

  /** Plays until `isDone`, which is given the refreshes so far, or else to the next of the cues that it follows. */
  async playUntil(isDone: (played: number) => boolean | Promise<boolean>, isSeen = false): Promise<void> {
    const cue = this.#lead?.[this.cues.length];
    for (let played = 0; cue === undefined ? !(await isDone(played)) : this.#now < cue; played++)
      await this.step(isSeen);
    this.cues.push(this.#now);
  }

  /**
   * Plays until the game is steady, or has stopped drawing. Returns false if it has had to give up. One that has
   * never drawn gets longer, unless it `mayWaitForInput`.
   */
  async settle({ mayWaitForInput = false } = {}): Promise<boolean> {
    const start = this.#now;
    let isSteady = true;
    await this.playUntil((played) => {
      const sinceLoad = this.#now - Math.max(start, this.#lastLoad);
      const idle = Math.min(sinceLoad, this.#now - this.#lastDraw);
      if (played % STRETCH || (this.#isStarting && played < LONGEST_SETTLING)) return false;
      if (idle >= (this.#lastDraw < 0 && !mayWaitForInput ? LONGEST_SILENCE : LONGEST_PAUSE)) return true;
      const [earlier, later] = [this.#history.slice(-2 * STRETCH, -STRETCH), this.#history.slice(-STRETCH)];
      if (sinceLoad >= 2 * STRETCH && agree(earlier.flat(), later.flat())) return true;
      isSteady = sinceLoad < LONGEST_SETTLING && played < LONGEST_PLAY;
      return !isSteady;
    });
    return isSteady;
  }

  /** Plays a frame that is rasterised in full, for the screenshot. */
  expose(skipping: Skipping): Promise<void> {
    return this.playUntil(
      (played) => played >= LONGEST_EXPOSURE || (played > 0 && this.safeSkipping === skipping),
      true,
    );
  }

  /**
   * The frames to take the figures from, and a breakdown of one more. The last frame of a game that draws on demand may
   * hold all its loading, so it is asked for another. That may wipe its picture.
   */
  async measure(): Promise<{ frames: AuditFrame[]; breakdown?: Breakdown }> {
    const isRunning = !this.#isSilent(2 * STRETCH);
    const latest = this.#history.slice(-2 * STRETCH).flat();
    const breakDown = () => this.game.evaluate(() => cvarcadeAudit.breakDown());
    await breakDown();
    if (!isRunning) await this.game.evaluate(() => dispatchEvent(new Event('resize')));
    for (let left = LONGEST_EXPOSURE; left--;) await this.step();
    const all = this.#history.flat();
    const last = all.findLast(({ drawCalls }) => drawCalls) ?? all.at(-1);
    return { frames: isRunning ? latest : last ? [last] : [], breakdown: await breakDown() };
  }
}
