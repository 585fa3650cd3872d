// Joins the policy to a game: frames and whatever bears on the load go in, and entries of the `auto` layer come out.
import { scalesWithTier } from '../kernel/cascade/index.ts';
import { writerOf } from '../kernel/config/index.ts';
import { QUALITY_TIER, SCREEN_PERCENTAGE } from '../kernel/cvars/index.ts';
import type { Runtime, Setup, Snapshot } from '../kernel/runtime/index.ts';
import { capitalised } from '../kernel/support/index.ts';
import type { AutoOptions } from './api.ts';
import { Gauge, type Sample } from './gauge.ts';
import {
  anchorOf,
  levelLadder,
  ownValue,
  scaleLadder,
  type Anchor,
  type Ladder,
  type ScaleLadder,
  type Surface,
  type Values,
} from './ladders.ts';
import { capIn, frameBudget } from './limits.ts';
import { fingerprintOf, recall, remember } from './memory.ts';
import { interrupt, isStrict, resume, retarget, step, type Step } from './policy.ts';
import { isInformative } from './prices.ts';
import { REASONS } from './reasons.ts';
import { sampleFrames } from './sampler.ts';
import { INITIAL } from './state.ts';
import { GAUGE } from './tuning.ts';

const MAX_FPS = 't.MaxFPS';
const NO_FRAMES = 'It has seen no frames yet: the game must call beginFrame() and endFrame(), or attach an adapter.';

/** The game's options, checked and with their defaults. */
type Options = AutoOptions & Required<Pick<AutoOptions, 'targetFps' | 'bounds'>>;

/** Why the core has set the `auto` layer aside, if it has. */
function obstacleIn({ emulating, overrides }: Snapshot): string | undefined {
  if (emulating !== undefined) return `The page is emulating ${emulating}.`;
  const pick = overrides.findLast(({ layer, name }) => layer !== 'auto' && name === QUALITY_TIER);
  return pick && capitalised(`${writerOf(pick.layer)} picked the ${pick.value} tier.`);
}

/** Lives from when Auto is started until it is stopped. */
export class Governor {
  /** Why it cannot act. */
  obstacle?: string;

  readonly #runtime: Runtime;
  readonly #options: Options;
  readonly #changed: () => void;
  readonly #unwatch: () => void;
  readonly #gauge = new Gauge();
  #state = INITIAL;
  #reason = REASONS.unmoved;
  #stopSampling?: () => void;
  #isPaused = false;
  #hasFrames = false;

  #game?: { setup: Setup; bearsOnLoad(name: string): boolean };
  /** All that the ladders were built from, as text to compare. */
  #inputs?: string;
  #ladders?: { anchor: Anchor; levels: Ladder; scale: ScaleLadder };
  #ownRatio?: number;
  #lastOddSize?: string;

  #written: Values = {};
  /** The entries that it has written and has since seen in force. */
  #applied = new Set<string>();

  #fingerprint = '';
  #remembered = '';
  /** A link or a tool is at work on the load, so what Auto finds is no guide to the next visit. */
  #isExperiment = false;

  constructor(runtime: Runtime, options: Options, changed: () => void) {
    this.#runtime = runtime;
    this.#options = options;
    this.#changed = changed;
    this.#unwatch = runtime.watch(() => {
      this.#follow();
      changed();
    });
    this.#follow();
  }

  /** Its last decision. */
  get reason(): string {
    return this.#hasFrames ? this.#reason : NO_FRAMES;
  }

  get targetFps(): number | undefined {
    const cap = capIn(this.#state);
    return this.#ladders && (cap ? Math.round(1000 / cap) : this.#state.fps);
  }

  set isPaused(isPaused: boolean) {
    this.#isPaused = isPaused;
    this.#sampleIfFree();
  }

  get #maxFps(): number {
    return ownValue(this.#ladders!.anchor, MAX_FPS) || Infinity;
  }

  /** Builds the ladders anew, as after a change to the options. */
  renew(): void {
    this.#inputs = undefined;
    this.#follow();
  }

  dispose(): void {
    this.#unwatch();
    this.isPaused = true;
    void this.#runtime.send({ type: 'unset', layer: 'auto' });
  }

  /** Keeps up with what everyone else has done to the game. */
  #follow(): void {
    const [setup, snapshot] = [this.#runtime.setup(), this.#runtime.snapshot()];
    this.obstacle = obstacleIn(snapshot);
    this.#sampleIfFree();
    if (this.obstacle) return this.#applied.clear();
    if (setup !== this.#game?.setup) this.#onSetup(setup);

    const { situation, overrides } = snapshot;
    const others = overrides.filter(({ layer, name }) => layer !== 'auto' && this.#game!.bearsOnLoad(name));
    this.#isExperiment = others.some(({ layer }) => layer !== 'player' && layer !== 'code');
    this.#yieldToUnsets(snapshot);
    const inputs = JSON.stringify([situation, others]);
    if (inputs !== this.#inputs) {
      const isNewState = this.#inputs !== undefined && situation.state !== this.#ladders?.anchor.situation.state;
      this.#inputs = inputs;
      const { bounds, prices } = this.#options;
      const anchor = anchorOf(this.#runtime);
      this.#setLadders(anchor, levelLadder(anchor, bounds, prices && isInformative(prices) ? prices : undefined));
      if (isNewState) this.#interrupt();
    }
    this.#write();
  }

  #onSetup(setup: Setup): void {
    const scales = scalesWithTier(this.#runtime.config());
    this.#game = { setup, bearsOnLoad: (name) => name === MAX_FPS || name === SCREEN_PERCENTAGE || scales(name) };
    this.#inputs = undefined;
    // An adapter may add to the config after Auto has started, so the game is known by what it is at its first frame.
    if (this.#hasFrames) return;
    this.#fingerprint = fingerprintOf(this.#runtime, this.#options);
    const lastVisit = recall(this.#runtime, this.#fingerprint);
    this.#take({ state: resume(this.#state, lastVisit), reason: lastVisit ? REASONS.remembered : REASONS.unmoved });
  }

  #setLadders(anchor: Anchor, levels: Ladder): void {
    const scale = scaleLadder(anchor, this.#options.bounds, this.#surfaceOn(anchor));
    this.#ladders = { anchor, levels, scale };
    const fps = Math.min(this.#options.targetFps, this.#maxFps);
    this.#state = retarget(this.#state, { levels: levels.rungs, scale: scale.rungs }, fps);
    this.#gauge.isPaced = fps === this.#maxFps;
    this.#gauge.restart(GAUGE.settling.levels);
  }

  /** Until the game has sized a scene, it is taken to fill the display. */
  #surfaceOn({ situation }: Anchor): Surface {
    const { width = 1920, height = 1080, pixelRatio = 1 } = situation.device.display ?? {};
    const { displayWidth = width, displayHeight = height } = this.#runtime.sceneSize() ?? {};
    return {
      clientWidth: displayWidth / pixelRatio,
      clientHeight: displayHeight / pixelRatio,
      ownRatio: this.#ownRatio,
    };
  }

  /** A scene that is not the size that its rung should give has a new canvas, or a pixel ratio of the game's own. */
  #followSceneSize(rung: number): void {
    const [size, { anchor, levels, scale }] = [this.#runtime.sceneSize(), this.#ladders!];
    const isOff = ({ ownWidth }: ScaleLadder): boolean => Math.abs(size!.width / (rung * ownWidth) - 1) > 0.03;
    const seen = JSON.stringify([size, rung]);
    if (!size || !isOff(scale) || seen === this.#lastOddSize) return;
    this.#lastOddSize = seen;
    this.#ownRatio = undefined;
    const surface = this.#surfaceOn(anchor);
    if (isOff(scaleLadder(anchor, this.#options.bounds, surface))) {
      const percentage = Number(this.#written[SCREEN_PERCENTAGE] ?? ownValue(anchor, SCREEN_PERCENTAGE));
      this.#ownRatio = (size.width / surface.clientWidth) * (100 / percentage);
    }
    this.#setLadders(anchor, levels);
  }

  /** The panel can unset an entry, which must not come straight back. */
  #yieldToUnsets({ overrides }: Snapshot): void {
    const present = new Set(overrides.flatMap(({ layer, name }) => (layer === 'auto' ? name : [])));
    const wasUnset = [...this.#applied].some((name) => !present.has(name));
    if (wasUnset) this.#take({ state: resume(this.#state), reason: REASONS.unset });
    this.#applied = new Set(Object.keys(this.#written).filter((name) => present.has(name)));
  }

  #write(): void {
    const { anchor, levels, scale } = this.#ladders!;
    const [{ position }, reason] = [this.#state, this.#reason];
    const wanted = Object.assign(levels.valuesAt(position.levels), scale.valuesAt(position.scale));
    const values: Record<string, Values[string] | null> = {};
    for (const name of new Set([...Object.keys(this.#written), ...Object.keys(wanted)])) {
      const own = anchor.stacks.get(name)?.[0]?.value;
      const inForce = this.#written[name];
      // An entry goes back to the config's value for one apply before it is unset, so that the change has its reason.
      const isLeaving = !(name in wanted) && own !== undefined && anchor.mayWrite(name);
      if (isLeaving && (inForce !== own || !this.#applied.has(name))) wanted[name] = own;
      // A new config may have done away with the cvar, and naming it would fail the whole write.
      if (wanted[name] !== inForce && anchor.stacks.has(name)) values[name] = wanted[name] ?? null;
    }
    this.#written = wanted;
    for (const name of Object.keys(values)) this.#applied.delete(name);
    if (Object.keys(values).length) void this.#runtime.send({ type: 'write', layer: 'auto', values, reason });
  }

  #sampleIfFree(): void {
    if (this.obstacle || this.#isPaused) {
      this.#stopSampling?.();
      this.#stopSampling = undefined;
      return;
    }
    this.#stopSampling ??= sampleFrames(this.#runtime, this.#options.gpu, {
      pace: () => 1000 / this.#maxFps,
      budget: () => frameBudget(this.#state),
      onFrame: (frame) => this.#onFrame(frame),
      onResume: () => this.#onResume(),
    });
  }

  #take({ state, move, reason = this.#reason }: Step): void {
    if (move) this.#gauge.restart(GAUGE.settling[move.levels === this.#state.position.levels ? 'scale' : 'levels']);
    [this.#state, this.#reason] = [state, reason];
  }

  #interrupt(): void {
    this.#take(interrupt(this.#state));
    this.#gauge.restart(GAUGE.settling.scale);
  }

  #onResume(): void {
    this.#hasFrames = true;
    this.#interrupt();
    this.#write();
    this.#changed();
  }

  #onFrame(frame: Sample): void {
    const before = this.#state;
    const reading = this.#gauge.next(frame, frameBudget(before), isStrict(before));
    if (!reading) return;
    const next = step(before, reading);
    this.#take(next);
    this.#followSceneSize(before.position.scale);
    this.#write();
    this.#changed();

    const settled = JSON.stringify(next.settled, ['levels', 'scale', 'cap']);
    if (!next.settled || settled === this.#remembered) return;
    this.#remembered = settled;
    if (!this.#isExperiment) remember(this.#runtime, this.#fingerprint, next.settled);
  }
}
