// Holds a context's textures to a size, a pool of memory and an anisotropy. A texture over a limit loses its largest
// mipmaps, which the game never sees, since it samples by fractions.
import { sum } from '../kernel/support/index.ts';
import { capAnisotropy } from './anisotropy.ts';
import type { Picture } from './picture.ts';
import { watchPictures } from './pictures.ts';
import type { Scaler } from './scaler.ts';
import type { Gl, Size } from './state.ts';

/** `Infinity` is no limit. */
export interface Limits {
  /** A texture's longest side. */
  size: number;
  /** The bytes of all textures together. */
  pool: number;
  anisotropy: number;
  /** Keeps in memory what is taken from the GPU, so that it can always be given back. */
  keepsOriginals?: boolean;
}

export const NO_LIMITS: Limits = { size: Infinity, pool: Infinity, anisotropy: Infinity };

export interface TextureLimits {
  /** Applies at once. Returns `countLost()` if the size or the pool has changed, and otherwise 0. */
  set(limits: Limits): number;
  /** How many textures cannot get their detail back before a restart. */
  countLost(): number;
  /**
   * For a texture without mipmaps, which otherwise keeps its size: says how many times it can be halved before the screen
   * would show it. It is halved only as far as a limit asks, and only while it can be uploaded again.
   */
  setSpare(texture: WebGLTexture, halvings: number): void;
  /** Whether `setSpare` matters now: a limit is not met, or has been met by its means. */
  readonly wantsSpare: boolean;
  /** Whether any texture is one that a limit could make smaller. */
  canShrink(): boolean;
  /** What a limit has done to a texture, if anything. */
  takenFrom(texture: object): { own: Size; needsRestart: boolean } | undefined;
}

/** The pool takes no texture's longest side below this. */
const FLOOR = 256;

const longestSide = ({ width, height }: Size): number => Math.max(width, height);

/** How many levels each picture has to lose. Over the pool, the largest go first. */
function planDrops(pictures: Picture[], { size, pool }: Limits): Map<Picture, number> {
  const plans = pictures.map((picture) => ({ picture, most: picture.droppable, levels: 0 }));
  const bytesOf = ({ picture, levels }: (typeof plans)[number]): number => picture.bytesWithout(levels);
  const isOver = ({ picture, levels, most }: (typeof plans)[number], side: number): boolean =>
    levels < most && longestSide(picture.sizeWithout(levels)) > side;

  for (const plan of plans) while (isOver(plan, size)) plan.levels++;
  for (let total = sum(plans.map(bytesOf)); total > pool;) {
    const largestFirst = plans.filter((plan) => isOver(plan, 2 * FLOOR - 1)).sort((a, b) => bytesOf(b) - bytesOf(a));
    if (!largestFirst.length) break;
    // A halved one is a quarter of what it was, so all that are larger than that go before its next turn.
    const nextTurn = bytesOf(largestFirst[0]!) / 4;
    for (const plan of largestFirst) {
      if (total <= pool || bytesOf(plan) <= nextTurn) break;
      total -= bytesOf(plan);
      plan.levels++;
      total += bytesOf(plan);
    }
  }
  return new Map(plans.map(({ picture, levels }) => [picture, levels]));
}

export function limitTextures(gl: Gl, scaler: Scaler): TextureLimits {
  const { state } = scaler;
  let limits = NO_LIMITS;
  /** The frame at whose end the limits are next applied. */
  let dueAt = Infinity;
  let wantsSpare = false;

  const isLimited = (): boolean => limits.size < Infinity || limits.pool < Infinity;
  const countLost = (): number => pictures.all().filter(({ needsRestart }) => needsRestart).length;
  const requestReview = (): void => void (dueAt = state.frame);
  const pictures = watchPictures(gl, scaler, isLimited, requestReview);
  const limitAnisotropy = capAnisotropy(gl);

  /** Room that a game frees in the pool is not filled again, since it may be about to use it. */
  function review(refills: boolean): void {
    dueAt = Infinity;
    if (gl.isContextLost()) return;
    const all = pictures.all().filter(({ isTarget }) => !isTarget);
    for (const [picture, planned] of planDrops(all, limits)) {
      const levels = refills ? planned : Math.max(planned, Math.min(picture.dropped, picture.droppable));
      if (levels <= picture.dropped || picture.settlesAt <= state.frame) picture.drop(levels, limits.keepsOriginals);
      else dueAt = Math.min(dueAt, picture.settlesAt);
    }
    wantsSpare =
      all.some(
        ({ surface, isMipmapped, spare }) => !isMipmapped && (spare > 0 || longestSide(surface) > limits.size),
      ) || sum(all.map((picture) => picture.bytesWithout(picture.dropped))) > limits.pool;
    wantsSpare &&= isLimited();
  }

  state.onFrameEnd = () => {
    if (dueAt <= state.frame && isLimited()) review(false);
  };
  state.onSample = (texture, sampler) => {
    const picture = pictures.of(texture.object);
    if (!picture || picture.isTarget) return;
    if (picture.noteUse(sampler)) picture.drop(0);
    if (texture.isShown) texture.isWatched = false;
    else if (dueAt < Infinity && texture.isWatched) requestReview();
  };

  return {
    get wantsSpare() {
      return wantsSpare;
    },
    set(next) {
      const isSame = next.size === limits.size && next.pool === limits.pool;
      limits = next;
      limitAnisotropy(next.anisotropy);
      if (isSame) return 0;
      // What an engine could spare is not measured while there is no limit.
      if (!wantsSpare) for (const picture of pictures.all()) picture.spare = 0;
      review(true);
      return countLost();
    },
    countLost,
    setSpare(texture, halvings) {
      const picture = pictures.of(texture);
      if (!picture || picture.spare === halvings) return;
      picture.spare = halvings;
      if (picture.droppable < picture.dropped) picture.drop(picture.droppable);
      requestReview();
    },
    canShrink: () =>
      pictures.all().some((one) => !one.isTarget && one.droppable > 0 && longestSide(one.surface) > FLOOR),
    takenFrom(texture) {
      const picture = pictures.of(texture);
      if (!picture?.dropped || picture.isTarget) return undefined;
      return { own: picture.sizeWithout(0), needsRestart: picture.needsRestart };
    },
  };
}
