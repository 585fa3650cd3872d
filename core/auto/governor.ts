// Joins the policy to a game: frames and whatever bears on the load go in, and entries of the `auto` layer come out.
import { scalesWithTier } from '../kernel/cascade/index.ts';
import { writerOf } from '../kernel/config/index.ts';
import { QUALITY_TIER, SCREEN_PERCENTAGE } from '../kernel/cvars/index.ts';
import type { Runtime, Setup, Snapshot } from '../kernel/runtime/index.ts';
import { capitalised } from '../kernel/support/index.ts';
import type { AutoOptions, AutoStatus } from './api.ts';
import { Gauge, type Sample } from './gauge.ts';
import { anchorOf, levelLadder, ownValue, scaleLadder } from './ladders.ts';
import type { Anchor, Ladder, ScaleLadder, Surface, Values } from './ladders.ts';
import { capIn, frameBudget } from './limits.ts';
import { fingerprintOf, recall, remember } from './memory.ts';
import { interrupt, isStrict, resume, retarget, step, type Step } from './policy.ts';
import { REASONS } from './reasons.ts';
import { sampleFrames } from './sampler.ts';
import { INITIAL } from './state.ts';
import { GAUGE } from './tuning.ts';

const MAX_FPS = 't.MaxFPS';

/** The game's options, checked and with their defaults. */
type Options = AutoOptions & Required<Pick<AutoOptions, 'targetFps' | 'bounds'>>;

/** Why the core has set the `auto` layer aside, if it has. */
function obstacleIn({ emulating, overrides }: Snapshot): string | undefined {
  if (emulating !== undefined) return `The page is emulating ${emulating}.`;
  const pick = overrides.findLast(({ layer, name }) => layer !== 'auto' && name === QUALITY_TIER);
  return pick && capitalised(`${writerOf(pick.layer)} picked the ${pick.value} tier.`);
}

/** Until the game has sized a scene, it is taken to fill the display. */
function surfaceOf(runtime: Runtime, { situation }: Anchor, ownRatio?: number): Surface {
  const { width = 1920, height = 1080, pixelRatio = 1 } = situation.device.display ?? {};
  const { displayWidth = width, displayHeight = height } = runtime.sceneSize() ?? {};
  return { clientWidth: displayWidth / pixelRatio, clientHeight: displayHeight / pixelRatio, ownRatio };
}

/** Lives from when Auto is started until it is stopped. */
export interface Governor {
  status(): AutoStatus;
  /** With a reason, ignores frames. Without, goes on. */
  setPause(reason?: string): void;
  /** Builds the ladders anew, as after a change to the options. */
  renew(): void;
  dispose(): void;
}

export function govern(runtime: Runtime, options: Options, changed: () => void): Governor {
  const gauge = new Gauge();
  let state = { ...INITIAL, fps: options.targetFps };
  let reason = REASONS.unmoved;
  let obstacle: string | undefined;
  let pause: string | undefined;
  let stopSampling: (() => void) | undefined;
  let hasFrames = false;

  let game: { setup: Setup; bearsOnLoad(name: string): boolean } | undefined;
  /** All that the ladders were built from, as text to compare. */
  let inputs: string | undefined;
  let ladders: { anchor: Anchor; levels: Ladder; scale: ScaleLadder };
  let ownRatio: number | undefined;
  let lastOddSize: string | undefined;
  let written: Values = {};
  /** The entries that it has written and has since seen in force. */
  let applied = new Set<string>();
  /** While a link or a tool is at work on the load, what Auto finds is no guide to the next visit. */
  const memory = { fingerprint: '', saved: '', isExperiment: false };

  const maxFps = (): number => ownValue(ladders.anchor, MAX_FPS) || Infinity;

  /** Keeps up with what everyone else has done to the game. */
  function follow(): void {
    const [setup, snapshot] = [runtime.setup(), runtime.snapshot()];
    obstacle = obstacleIn(snapshot);
    sampleIfFree();
    if (obstacle) return applied.clear();
    if (setup !== game?.setup) onSetup(setup);

    const { situation, overrides } = snapshot;
    const others = overrides.filter(({ layer, name }) => layer !== 'auto' && game!.bearsOnLoad(name));
    memory.isExperiment = others.some(({ layer }) => layer !== 'player' && layer !== 'code');
    // The panel can unset an entry, which must not come straight back.
    const present = new Set(overrides.flatMap(({ layer, name }) => (layer === 'auto' ? name : [])));
    if ([...applied].some((name) => !present.has(name))) take({ state: resume(state), reason: REASONS.unset });
    applied = new Set(Object.keys(written).filter((name) => present.has(name)));
    const latest = JSON.stringify([situation, others]);
    if (latest !== inputs) {
      const isNewState = inputs !== undefined && situation.state !== ladders.anchor.situation.state;
      inputs = latest;
      const anchor = anchorOf(runtime);
      setLadders(anchor, levelLadder(anchor, options.bounds, options.prices));
      if (isNewState) onInterruption();
    }
    write();
  }

  function onSetup(setup: Setup): void {
    const scales = scalesWithTier(runtime.config());
    game = { setup, bearsOnLoad: (name) => name === MAX_FPS || name === SCREEN_PERCENTAGE || scales(name) };
    inputs = undefined;
    // An adapter may add to the config after Auto has started, so the game is known by what it is at its first frame.
    if (hasFrames) return;
    memory.fingerprint = fingerprintOf(runtime, options);
    const lastVisit = recall(runtime, memory.fingerprint);
    take({ state: resume(state, lastVisit), reason: lastVisit ? REASONS.remembered : REASONS.unmoved });
  }

  function setLadders(anchor: Anchor, levels: Ladder): void {
    ladders = { anchor, levels, scale: scaleLadder(anchor, options.bounds, surfaceOf(runtime, anchor, ownRatio)) };
    const fps = Math.min(options.targetFps, maxFps());
    state = retarget(state, { levels: levels.rungs, scale: ladders.scale.rungs }, fps);
    gauge.isPaced = fps === maxFps();
    gauge.restart(GAUGE.settling.levels);
  }

  /** A scene that is not the size that its rung should give has a new canvas, or a pixel ratio of the game's own. */
  function followSceneSize(rung: number): void {
    const [size, { anchor, levels, scale }] = [runtime.sceneSize(), ladders];
    const isOff = ({ ownWidth }: ScaleLadder): boolean =>
      Math.abs(size!.width / (rung * ownWidth) - 1) > GAUGE.sizeError;
    const seen = JSON.stringify([size, rung]);
    if (!size || !isOff(scale) || seen === lastOddSize) return;
    lastOddSize = seen;
    const surface = surfaceOf(runtime, anchor);
    const percentage = Number(written[SCREEN_PERCENTAGE] ?? ownValue(anchor, SCREEN_PERCENTAGE));
    const hasOwnRatio = isOff(scaleLadder(anchor, options.bounds, surface));
    ownRatio = hasOwnRatio ? (size.width / surface.clientWidth) * (100 / percentage) : undefined;
    setLadders(anchor, levels);
  }

  function take(next: Step): void {
    if (next.move) gauge.restart(GAUGE.settling[next.move.levels === state.position.levels ? 'scale' : 'levels']);
    [state, reason] = [next.state, next.reason ?? reason];
  }

  function write(): void {
    const { anchor, levels, scale } = ladders;
    const wanted = { ...levels.valuesAt(state.position.levels), ...scale.valuesAt(state.position.scale) };
    const values: Record<string, Values[string] | null> = {};
    for (const name of Object.keys({ ...written, ...wanted })) {
      const own = anchor.stacks.get(name)?.[0]?.value;
      // An entry goes back to the config's value for one apply before it is unset, so that the change has its reason.
      const isLeaving = !(name in wanted) && own !== undefined && anchor.mayWrite(name);
      if (isLeaving && (written[name] !== own || !applied.has(name))) wanted[name] = own;
      // A new config may have done away with the cvar, and naming it would fail the whole write.
      if (wanted[name] !== written[name] && anchor.stacks.has(name)) values[name] = wanted[name] ?? null;
    }
    written = wanted;
    for (const name of Object.keys(values)) applied.delete(name);
    if (Object.keys(values).length) void runtime.send({ type: 'write', layer: 'auto', values, reason });
  }

  function sampleIfFree(): void {
    const listener = { pace: () => 1000 / maxFps(), budget: () => frameBudget(state), onFrame, onResume };
    const isFree = (obstacle ?? pause) === undefined;
    if (!isFree) stopSampling?.();
    stopSampling = isFree ? (stopSampling ?? sampleFrames(runtime.frames, options.gpu, listener)) : undefined;
  }

  function onInterruption(): void {
    take(interrupt(state));
    gauge.restart(GAUGE.settling.scale);
  }

  function onResume(): void {
    hasFrames = true;
    onInterruption();
    write();
    changed();
  }

  function onFrame(frame: Sample): void {
    const reading = gauge.next(frame, frameBudget(state), isStrict(state));
    if (!reading) return;
    const [{ scale }, next] = [state.position, step(state, reading)];
    take(next);
    followSceneSize(scale);
    write();
    changed();

    const settled = JSON.stringify(next.settled, ['levels', 'scale', 'cap']);
    if (!next.settled || settled === memory.saved) return;
    memory.saved = settled;
    if (!memory.isExperiment) remember(runtime, memory.fingerprint, next.settled);
  }

  const unwatch = runtime.watch(() => (follow(), changed()));
  follow();
  return {
    status: () => ({
      running: !!stopSampling,
      reason: obstacle ?? pause ?? (hasFrames ? reason : REASONS.noFrames),
      targetFps: capIn(state) ? Math.round(1000 / capIn(state)!) : state.fps,
    }),
    setPause: (why) => ((pause = why), sampleIfFree()),
    renew: () => ((inputs = undefined), follow()),
    dispose() {
      unwatch();
      stopSampling?.();
      void runtime.send({ type: 'unset', layer: 'auto' });
    },
  };
}
