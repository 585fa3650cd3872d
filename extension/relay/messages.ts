// All that the panel and a page say to each other. What a page says is untrusted, so its types come from schemas.
import * as v from 'valibot';
import type { Forced, Request } from '../../core/protocol.ts';
import { MAX_GAMES, MAX_MARK_CHANGES, MAX_MARKS, MAX_SAMPLES } from './limits.ts';
import { count, costs, entry, origin, overview, packedCvar, setup, text, value } from './schemas.ts';

const upTo = <T>(most: number, item: v.GenericSchema<T>): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.maxLength(most));
const figure = v.pipe(v.number(), v.finite());
const ifKnown = v.optional(figure);

/** One frame. Times are milliseconds, and `time` is on the page's clock. */
const sample = v.object({ time: figure, interval: figure, cpu: ifKnown, gpu: ifKnown, draws: ifKnown });

/** One apply that moved values or, if `repeats` is over 1, a run of like ones. */
const mark = v.object({
  id: count,
  time: figure,
  repeats: count,
  changes: upTo(
    MAX_MARK_CHANGES,
    v.object({ name: text, from: v.optional(value), to: v.optional(value), cause: v.optional(entry) }),
  ),
  /** How many more changes there were. */
  omitted: count,
});

export const pageMessage = v.variant('type', [
  v.object({
    type: v.literal('games'),
    /** Tells one document from the next in the same frame. */
    document: figure,
    url: text,
    games: upTo(MAX_GAMES, v.object({ key: count, id: text, protocol: figure })),
  }),
  v.object({
    type: v.literal('update'),
    game: count,
    url: text,
    /** With a setup come all the cvars and their names; without one, only those that differ from the last update. */
    setup: v.optional(setup),
    names: v.optional(v.array(text)),
    overview,
    origins: v.array(origin),
    cvars: v.array(packedCvar),
    marks: upTo(MAX_MARKS, mark),
    kept: v.boolean(),
    costs,
    /** What the governor is doing, if the game has one. */
    auto: v.optional(v.object({ running: v.boolean(), reason: text })),
  }),
  v.object({ type: v.literal('samples'), samples: upTo(MAX_SAMPLES, sample) }),
  v.object({ type: v.literal('reply'), id: text, error: v.optional(text) }),
]);

export type PageMessage = v.InferOutput<typeof pageMessage>;
export type Update = Extract<PageMessage, { type: 'update' }>;
export type Sample = v.InferOutput<typeof sample>;
export type Mark = v.InferOutput<typeof mark>;

/** What the panel can ask of one game. */
export type Action =
  | Request
  /** Forces one fact or, without a value, releases it. The page merges it, since the panel's copy may be out of date. */
  | { type: 'forceOne'; fact: keyof Forced; value: Forced[keyof Forced] }
  | { type: 'keep'; keep: boolean }
  | { type: 'measure'; groups?: string[] }
  | { type: 'cancel' };

export interface Ask {
  type: 'ask';
  id: string;
  game: number;
  action: Action;
}

/** The bridge says `start` and `stop` as a panel comes and goes. After `start` the page sends everything anew. */
export type ToPage = Ask | { type: 'start' } | { type: 'stop' };

/** `text` is the JSON of a `PageMessage`, unread. `refused` says why the bridge has stopped listening for a while. */
export type FromBridge = { type: 'page'; text: string } | { type: 'refused'; reason: string };

export type Access = 'enabled' | 'disabled';

/** The background names the frame, so that one frame cannot speak for another. */
export type ToPanel = ((FromBridge | { type: 'gone' }) & { frame: number }) | { type: 'site'; access: Access };

export interface FromPanel {
  frame: number;
  ask: Ask;
}
