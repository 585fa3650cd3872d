import { isGroupName } from '../config/catalog.ts';
import { QUALITY_TIER, SCREEN_PERCENTAGE } from '../cvars/built-in.ts';
import type { GameLink, Snapshot } from '../protocol.ts';
import type { AutoOptions } from './api.ts';
import type { Terms } from './policy/course.ts';
import { Policy } from './policy/policy.ts';
import { sampleFrames } from './sampler.ts';
import { Steering } from './steering.ts';

const MAX_FPS = 't.MaxFPS';
const PIXEL_LIMITS = [SCREEN_PERCENTAGE, 'r.MaxMegapixels', 'r.MaxDPR'];
const PICKERS = { player: 'The player', url: 'A link', code: 'The game', console: 'The console' };

/** Why the core has set the `auto` layer aside, if it has. */
function obstacleIn({ emulating, overrides }: Snapshot): string | undefined {
  if (emulating !== undefined) return `The page is emulating ${emulating}.`;
  const pick = overrides.findLast(({ layer, name }) => layer !== 'auto' && name === QUALITY_TIER);
  return pick && `${PICKERS[pick.layer as keyof typeof PICKERS]} picked the ${pick.value} tier.`;
}

/** All that decides what may be moved. A game may animate any other cvar without disturbing the governor. */
function groundsOf({ situation, overrides }: Snapshot): string {
  const relevant = overrides.filter(
    ({ layer, name }) => layer !== 'auto' && (layer !== 'code' || isGroupName(name) || PIXEL_LIMITS.includes(name)),
  );
  return JSON.stringify([situation, relevant]);
}

/** The policy, joined to a game from when Auto is started until it is stopped. */
export class Governor {
  /** Why it cannot act. */
  obstacle?: string;
  /** Its last decision. */
  reason = 'It has had no cause to move anything.';

  readonly #link: GameLink;
  readonly #options: AutoOptions;
  readonly #changed: () => void;
  readonly #unwatch: () => void;
  #parts?: { steering: Steering; policy: Policy };
  #stopSampling?: () => void;
  #isPaused = false;
  #maxFps = 0;
  #grounds?: { setup: object; text: string };
  #canvasPixels = 0;

  constructor(link: GameLink, options: AutoOptions, changed: () => void) {
    this.#link = link;
    this.#options = options;
    this.#changed = changed;
    this.#unwatch = link.watch(() => {
      this.#follow();
      changed();
    });
    this.#follow();
  }

  get targetFps(): number | undefined {
    return this.#parts?.policy.targetFps;
  }

  set isPaused(isPaused: boolean) {
    this.#isPaused = isPaused;
    this.#sampleIfFree();
  }

  /** Hands the policy its terms again, after a change to them or to the options. */
  renew(): void {
    this.#parts?.policy.update(this.#terms(this.#parts.steering));
  }

  dispose(): void {
    this.#unwatch();
    this.isPaused = true;
    void this.#link.send({ type: 'unset', layer: 'auto' });
  }

  #terms({ knobs, setting }: Steering): Terms {
    const { targetFps = 60, prices } = this.#options;
    return { knobs, setting, prices, targetFps, maxFps: this.#maxFps };
  }

  /** Keeps up with what everyone else has done to the game. */
  #follow(): void {
    const snapshot = this.#link.snapshot();
    this.obstacle = obstacleIn(snapshot);
    this.#sampleIfFree();
    if (this.obstacle) {
      this.#grounds = undefined;
      return;
    }

    this.#maxFps = snapshot.cvars.find(({ name }) => name === MAX_FPS)!.value as number;
    const grounds = { setup: this.#link.setup(), text: `${this.#maxFps} ${groundsOf(snapshot)}` };
    const wasUnset = this.#parts?.steering.yieldToUnsets(snapshot);
    if (wasUnset || grounds.setup !== this.#grounds?.setup || grounds.text !== this.#grounds.text) this.#rebase();
    this.#grounds = grounds;
  }

  #rebase(): void {
    if (this.#parts) {
      this.#parts.steering.rebase();
      this.renew();
    } else {
      const steering = new Steering(this.#link, this.#options.bounds ?? {});
      this.#parts = { steering, policy: new Policy(this.#terms(steering)) };
    }
  }

  #sampleIfFree(): void {
    if (this.obstacle || this.#isPaused) {
      this.#stopSampling?.();
      this.#stopSampling = undefined;
      return;
    }
    const pace = (): number => 1000 / (this.#maxFps || Infinity);
    this.#stopSampling ??= sampleFrames(this.#link, this.#options.gpu, pace, (sample) => {
      const size = this.#link.sceneSize();
      const pixels = size ? size.displayWidth * size.displayHeight : 0;
      if (Math.abs(pixels - this.#canvasPixels) > pixels / 10) {
        this.#canvasPixels = pixels;
        this.#rebase();
      }
      const { policy, steering } = this.#parts!;
      const decision = policy.next(sample);
      if (!decision) return;
      steering.moveTo(decision.setting, decision.reason);
      this.reason = decision.reason;
      this.#changed();
    });
  }
}
