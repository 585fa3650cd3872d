// Which targets are pictures that follow the screen. One shrinks only on evidence, and data keeps its size.
import {
  isPowerOfTwo,
  isSameSize,
  nextPowerOfTwo,
  type Sampler,
  type Size,
  type State,
  type Surface,
} from './state.ts';

/** A target is redrawn with the screen if no more frames than this pass between. A composer's buffers take turns. */
const MAX_GAP = 4;
/** For how many frames a passing reason keeps a target whole, so that it is not resized to and fro. */
const KEPT_FRAMES = 60;
const MAX_SUPERSAMPLING = 4;

const SIMULATION = 'feeds the next frame';

export const keepForNow = ({ frame }: State, surface: Surface, because: string): void =>
  surface.keep(because, frame + KEPT_FRAMES);

/** Whether a target has the canvas's shape. Shadow maps and tables are powers of two, and may have it by chance. */
function isScreenShaped(target: Size, canvas: Size): boolean {
  const ratio = target.width / canvas.width;
  const rounding = 1 + Math.max(ratio, canvas.height / canvas.width);
  const hasShape = Math.abs(target.height - canvas.height * ratio) <= rounding;
  return isSameSize(target, canvas) || (hasShape && ratio <= MAX_SUPERSAMPLING && !isPowerOfTwo(target));
}

/** Pools of targets round the screen's size up. */
const holdsScreen = (target: Size, canvas: Size): boolean =>
  isScreenShaped(target, canvas) ||
  (target.width === nextPowerOfTwo(canvas.width) && target.height === nextPowerOfTwo(canvas.height));

/** A view of the scene that is smoothly sampled into the picture, as a mirror's is. */
const isView = (target: Surface): boolean => target.hasGeometry && target.isShown && !target.isNearest;

/** Whether a target holds this frame's picture of the whole screen, as a composer's last one does. */
export const isFreshScreen = ({ canvas, frame }: State, target: Surface): boolean =>
  target.writtenAt === frame && isScreenShaped(target, canvas);

/** Call before a frame's first write to a target. `isAnew` says that nothing is left of what it held. */
export function noteFirstWrite(state: State, target: Surface, isAnew: boolean): void {
  const follows = state.frame - target.writtenAt <= MAX_GAP;
  if (follows && !isAnew) keepForNow(state, target, 'is painted over');
  target.redraws = (follows ? target.redraws : 0) + Number(isAnew);
}

/** Call when `source` is about to be read into `target`. */
export function noteRead(state: State, source: Surface, target: Surface, sampler?: Sampler): void {
  const { canvas, frame } = state;
  if (sampler?.isShadow) source.keep('is a shadow map');
  else if (sampler?.isData) source.keep('is read as data');
  source.isShown ||= holdsScreen(target, canvas);
  if (target === canvas || sampler?.isBatched) return;
  // Mirrors that see each other read the last frame too, but draw the scene anew.
  const age = frame - source.writtenAt;
  if (age > 0 && age <= MAX_GAP && !(source.hasGeometry && target.hasGeometry)) keepForNow(state, source, SIMULATION);
  // A simulation may take several passes to come round.
  if (source.keptBecause === SIMULATION && isSameSize(source, target)) target.keep(SIMULATION, source.keptUntil);
}

/** Why a target keeps its size while the canvas is drawn at `scene`. Empty if it does not. */
export function whyWhole({ canvas, frame }: State, surface: Surface, scene: Size): string {
  const target = surface.resolvesTo ?? surface;
  if (surface.keptUntil >= frame) return surface.keptBecause;
  if (target.keptUntil >= frame) return target.keptBecause;
  if (surface.redraws < 2) return 'is not drawn anew in every frame';
  const isCoarser = target.width <= scene.width && target.height <= scene.height;
  if (isCoarser && !isSameSize(target, canvas)) return 'is no finer than the scaled canvas';
  return holdsScreen(target, canvas) || isView(target) ? '' : 'may not be a picture of the scene';
}

/** Sets `size` to that of a target that follows the screen. */
export function fitToScene({ canvas, isWebGl2 }: State, target: Surface, scene: Size, size: Size): void {
  // One that the game made coarser than its canvas only stops being finer than the scaled one.
  const from = target.width < canvas.width && isScreenShaped(target, canvas) ? target : canvas;
  size.width = Math.max(1, Math.round((target.width * scene.width) / from.width));
  size.height = Math.max(1, Math.round((target.height * scene.height) / from.height));
  // WebGL 1 has mipmaps and repeats only for powers of two.
  if (isWebGl2 || !isPowerOfTwo(target)) return;
  size.width = nextPowerOfTwo(size.width);
  size.height = nextPowerOfTwo(size.height);
}
