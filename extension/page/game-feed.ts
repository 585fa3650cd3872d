import { findAuto } from '../../core/auto/index.ts';
import type { Forced, GameLink, Request, Setup, Snapshot } from '../../core/protocol.ts';
import { messageOf } from '../../core/runtime/logger.ts';
import { measureCosts } from '../../overlay/costs/index.ts';
import type { Action, Update } from '../relay/messages.ts';
import { pack } from '../relay/packing.ts';
import type { Costs } from '../relay/schemas.ts';
import { createKeeper } from './kept.ts';
import { createHistory } from './marks.ts';

/** One game, as the panel follows it. */
export interface GameFeed {
  /** What has happened since the last update, if anything has. */
  nextUpdate(): Omit<Update, 'game'> | undefined;
  /** The panel has gone: stops measuring for it, and makes the next update a whole one. */
  rewind(): void;
  /** Rejects with the game's reason if it refuses. */
  perform(action: Action): Promise<void>;
}

export function createGameFeed(link: GameLink): GameFeed {
  const history = createHistory();
  const keeper = createKeeper(link);
  let costs: Costs = {};
  let measuring: AbortController | undefined;
  /** What has been forced since the last apply, which the snapshot does not have yet. */
  let forcing: Forced | undefined;
  let sent: { setup: Setup; snapshot: Snapshot; extras: string; time: number } | undefined;

  link.watch((changes) => {
    forcing = undefined;
    history.record(changes, performance.now());
    keeper.follow();
  });

  async function send(request: Request): Promise<void> {
    if (request.type === 'force') forcing = request.forced;
    const reply = await link.send(request);
    if (!reply.ok) throw new Error(reply.error);
  }

  async function measure(groups?: string[]): Promise<void> {
    const { signal } = (measuring = new AbortController());
    const { prices } = costs;
    costs = { progress: { done: 0, total: 1, label: '' } };
    try {
      costs = {
        prices: await measureCosts(link, { groups, signal, onProgress: (progress) => (costs = { progress }) }),
      };
    } catch (error) {
      costs = { prices, error: signal.aborted ? 'Cancelled. Every value is as it was.' : messageOf(error) };
    }
    measuring = undefined;
  }

  return {
    nextUpdate() {
      const setup = link.setup();
      const snapshot = link.snapshot();
      const extras = { url: location.href, kept: keeper.keeping, costs, auto: findAuto(link)?.status() };
      const last = sent;
      sent = { setup, snapshot, extras: JSON.stringify(extras), time: performance.now() };
      // With the same setup the game has the same cvars, in the same order.
      const before = last?.setup === setup ? last.snapshot : undefined;
      if (before === snapshot && last?.extras === sent.extras) return undefined;

      const { cvars, ...overview } = snapshot;
      return {
        type: 'update',
        setup: before ? undefined : (setup as Update['setup']),
        overview,
        marks: history.since(last?.time ?? 0),
        names: before ? undefined : cvars.map(({ name }) => name),
        ...pack(cvars, before?.cvars),
        ...extras,
      };
    },
    rewind() {
      sent = undefined;
      measuring?.abort();
    },
    async perform(action) {
      if (action.type === 'keep') return keeper.keep(action.keep);
      if (action.type === 'cancel') return measuring?.abort();
      if (action.type === 'measure') return void (measuring ?? measure(action.groups));
      if (action.type !== 'forceOne') return send(action);
      return send({ type: 'force', forced: { ...(forcing ?? link.snapshot().forced), [action.fact]: action.value } });
    },
  };
}
