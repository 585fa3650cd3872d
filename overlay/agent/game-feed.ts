import { findAuto } from '../../core/auto/index.ts';
import { ask, unappliedIn } from '../../core/devtools/inspect/index.ts';
import {
  pack,
  sendRevision,
  type Action,
  type Answer,
  type Costs,
  type Printed,
  type Update,
} from '../../core/devtools/protocol/index.ts';
import type { Forced, Request, Runtime, Setup, Snapshot } from '../../core/kernel/runtime/index.ts';
import { messageOf } from '../../core/kernel/support/index.ts';
import { autoSwitchOf, createInterpreter, shellBeside, suggest, undoAutoSwitch } from '../console/index.ts';
import { CANCELLED, measureCosts } from '../costs/index.ts';
import { keeperOf } from './keeper.ts';
import { createHistory } from './marks.ts';
import { isMeasuring, triggerBetween, type Inputs } from './trigger.ts';
import { installProbe, nextBreakdown } from '../probe/index.ts';
import { readLoad } from './load.ts';

/** One game, as a tool follows it. */
export interface GameFeed {
  /** What has happened since the last update, if anything has. */
  nextUpdate(): Omit<Update, 'game'> | undefined;
  /** What the console has printed since the last call, if anything. */
  nextPrinted(): Omit<Printed, 'game'> | undefined;
  /** The tool has gone: stops measuring for it, and makes the next update a whole one. */
  rewind(): void;
  /** Rejects with the game's reason if it refuses. */
  perform(action: Action): Promise<Answer | void>;
}

export function createGameFeed(runtime: Runtime): GameFeed {
  const history = createHistory();
  const keeper = keeperOf(runtime);
  const lines: Printed['lines'] = [];
  const shell = shellBeside(runtime, (text, tone = 'plain') => void lines.push({ text, tone }));
  const interpreter = createInterpreter(shell);
  let progressSent = interpreter.progress.peek();
  let costs: Costs = {};
  let load: Update['load'];
  let breakdown: Update['breakdown'];
  let measuring: AbortController | undefined;
  /** What has been forced since the last apply, which the snapshot does not have yet. */
  let forcing: Forced | undefined;
  let sent: { setup: Setup; snapshot: Snapshot; extras: string; time: number } | undefined;
  const inputsNow = (): Inputs => ({ setup: runtime.setup(), snapshot: runtime.snapshot() });
  let inputs = inputsNow();

  runtime.watch((changes) => {
    forcing = undefined;
    const before = inputs;
    inputs = inputsNow();
    const trigger = triggerBetween(before, inputs);
    const isStep = !trigger && (isMeasuring(before) || isMeasuring(inputs));
    if (isStep) history.recordMeasuring(performance.now(), isMeasuring(before));
    else history.record(changes, performance.now(), trigger);
  });

  async function send(request: Request): Promise<void> {
    if (request.type === 'force') forcing = request.forced;
    if (request.type === 'reset') {
      forcing = {};
      undoAutoSwitch(runtime);
    }
    await ask(runtime, request);
  }

  async function measure(groups?: string[]): Promise<void> {
    const { signal } = (measuring = new AbortController());
    const { prices } = costs;
    costs = { progress: { done: 0, total: 1, label: '' } };
    try {
      costs = {
        prices: await measureCosts(runtime, { groups, signal, onProgress: (progress) => (costs = { progress }) }),
      };
    } catch (error) {
      costs = { prices, error: signal.aborted ? CANCELLED : messageOf(error) };
    }
    measuring = undefined;
  }

  return {
    nextUpdate() {
      const setup = runtime.setup();
      const snapshot = runtime.snapshot();
      const extras = {
        url: location.href,
        isSecure: !!globalThis.isSecureContext,
        kept: keeper.keeping,
        unapplied: unappliedIn(runtime),
        costs,
        load,
        breakdown,
        auto: findAuto(runtime)?.status(),
        autoSwitch: autoSwitchOf(runtime),
      };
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
    nextPrinted() {
      const progress = interpreter.progress.peek();
      if (!lines.length && progress === progressSent) return undefined;
      progressSent = progress;
      return { type: 'printed', lines: lines.splice(0), progress: [...progress.values()] };
    },
    rewind() {
      interpreter.cancel();
      sent = undefined;
      measuring?.abort();
    },
    async perform(action) {
      if (action.type === 'enter') return interpreter.run(action.text);
      if (action.type === 'complete') return { completions: suggest(action.line, shell) };
      if (action.type === 'interrupt') return interpreter.cancel();
      if (action.type === 'save') return sendRevision(action.revision);
      if (action.type === 'keep') return keeper.keep(action.keep);
      if (action.type === 'readLoad') return void (load = await readLoad(runtime, load));
      if (action.type === 'breakDown') return void (breakdown = await nextBreakdown(installProbe()));
      if (action.type === 'cancel') return measuring?.abort();
      if (action.type === 'measure') return void (measuring ?? measure(action.groups));
      if (action.type !== 'forceOne') return send(action);
      return send({
        type: 'force',
        forced: { ...(forcing ?? runtime.snapshot().forced), [action.fact]: action.value },
      });
    },
  };
}
