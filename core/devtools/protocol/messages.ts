// All that a tool and an agent say to each other over a port. What an agent says is untrusted, so its types come from schemas.
import * as v from 'valibot';
import type { Forced, Request } from '../../kernel/runtime/index.ts';
import type { Revision } from './hub.ts';
import { MAX_GAMES, MAX_MARK_CHANGES, MAX_MARKS, MAX_SAMPLES } from './limits.ts';
import { breakdown } from './breakdown.ts';
import { load } from './load.ts';
import { costs, count, entry, origin, overview, packedCvar, setup, text, value } from './schemas.ts';

const upTo = <T>(most: number, item: v.GenericSchema<T>): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.maxLength(most));
const figure = v.pipe(v.number(), v.finite());
const ifKnown = v.optional(figure);

/** One frame. Times are milliseconds, and `time` is on the page's clock. */
const sample = v.object({
  time: figure,
  interval: figure,
  cpu: ifKnown,
  gpu: ifKnown,
  draws: ifKnown,
  compiles: ifKnown,
});

/** One apply that moved values or, if `repeats` is over 1, a run of like ones. */
const mark = v.object({
  id: count,
  time: figure,
  repeats: count,
  /** What set it off, such as `State Boss → none`. */
  trigger: text,
  changes: upTo(
    MAX_MARK_CHANGES,
    v.object({ name: text, from: v.optional(value), to: v.optional(value), cause: v.optional(entry) }),
  ),
  /** How many more changes there were. */
  omitted: count,
});

const fromAgent = v.variant('type', [
  v.object({
    type: v.literal('games'),
    /** Tells one document from the next in the same frame. */
    document: figure,
    /** For a hub, whose frames are connections: stays the same when the page reloads or reconnects. */
    tab: v.optional(text),
    url: text,
    games: upTo(MAX_GAMES, v.object({ key: count, id: text, protocol: figure })),
  }),
  v.object({
    type: v.literal('update'),
    game: count,
    url: text,
    /** Only a secure context is told the device's memory, battery and model. */
    isSecure: v.boolean(),
    /** With a setup come all the cvars and their names; without one, only those that differ from the last update. */
    setup: v.optional(setup),
    names: v.optional(v.array(text)),
    overview,
    origins: v.array(origin),
    cvars: v.array(packedCvar),
    marks: upTo(MAX_MARKS, mark),
    kept: v.boolean(),
    /** For each built-in cvar that the game does not follow, why not. */
    unapplied: v.record(text, text),
    costs,
    /** As of the last `readLoad`. */
    load: v.optional(load),
    /** As of the last `breakDown`. */
    breakdown: v.optional(breakdown),
    /** What the governor is doing, if the game has one. */
    auto: v.optional(v.object({ running: v.boolean(), reason: text })),
    /** What the console has done to it, until a reset. */
    autoSwitch: v.optional(v.picklist(['start', 'stop'])),
  }),
  v.object({ type: v.literal('samples'), samples: upTo(MAX_SAMPLES, sample) }),
  v.object({
    type: v.literal('printed'),
    game: count,
    lines: v.array(v.object({ text, tone: v.picklist(['plain', 'echo', 'warning', 'error']) })),
    /** A line for each console command that is running and tells how far it is. */
    progress: v.array(text),
  }),
  v.object({
    type: v.literal('reply'),
    id: text,
    error: v.optional(text),
    completions: v.optional(v.array(v.object({ text, line: text, value: v.optional(text), help: v.optional(text) }))),
  }),
]);

export type FromAgent = v.InferOutput<typeof fromAgent>;
export type Update = Extract<FromAgent, { type: 'update' }>;
export type Printed = Extract<FromAgent, { type: 'printed' }>;
export type Answer = Omit<Extract<FromAgent, { type: 'reply' }>, 'type' | 'id'>;
export type Sample = v.InferOutput<typeof sample>;
export type Mark = v.InferOutput<typeof mark>;

/** What a tool can ask of one game. */
export type Action =
  | Request
  /** Forces one fact or, without a value, releases it. The agent merges it, since the tool's copy may be out of date. */
  | { type: 'forceOne'; fact: keyof Forced; value: Forced[keyof Forced] }
  | { type: 'keep'; keep: boolean }
  | { type: 'measure'; groups?: string[] }
  | { type: 'cancel' }
  | { type: 'readLoad' }
  | { type: 'breakDown' }
  /** Has the page's hub write the files, if the page may. */
  | { type: 'save'; revision: Revision }
  /** Console text. What it prints comes as `printed`, and the reply when it has run. */
  | { type: 'enter'; text: string }
  | { type: 'complete'; line: string }
  /** The console's Ctrl+C. */
  | { type: 'interrupt' };

export interface Ask {
  type: 'ask';
  id: string;
  game: number;
  action: Action;
}

/**
 * `start` and `stop` come as a tool comes and goes. After `start` the agent sends everything anew or, if it is `quiet`,
 * only the list of games, replies and what is printed.
 */
export type ToAgent = Ask | { type: 'start'; quiet?: boolean } | { type: 'stop' };

/** Throws when the text is no message of an agent's. */
export const readMessage = (json: string): FromAgent => v.parse(fromAgent, JSON.parse(json), { abortEarly: true });

/** Carries each message as JSON text, in order. It may be cut at any time. */
export interface Port {
  send(this: void, json: string): void;
  listen(this: void, listener: (json: string) => void): void;
}
