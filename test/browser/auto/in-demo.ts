// Functions that run in the built demo's page, for Auto's test and its benchmark.
import type { Runtime } from '../../../core/kernel/runtime/index.ts';

declare global {
  /** Once `noteAutoMoves` has found the demo. */
  var noted: { game: Runtime; moves: { ofLevels: boolean; reason?: string }[] };
}

/** Makes the software renderer pass for a strong GPU. */
export function poseAsStrongGpu() {
  const UNMASKED_RENDERER = 0x9246;
  const context = WebGL2RenderingContext.prototype;
  const getParameter = Reflect.get(context, 'getParameter');
  context.getParameter = function (name) {
    return name === UNMASKED_RENDERER || name === this.RENDERER
      ? 'NVIDIA GeForce RTX 4070'
      : getParameter.call(this, name);
  };
}

/** Notes each apply in which Auto moves something. Returns whether the demo has started. */
export function noteAutoMoves() {
  const [game] = (Reflect.get(window, Symbol.for('cvarcade.games'))?.games ?? []) as Runtime[];
  if (!game?.stats.has('game')) return false;
  window.noted = { game, moves: [] };
  game.watch((changes) => {
    const moved = changes.filter(({ cause }) => cause?.layer === 'auto');
    const ofLevels = moved.some(({ name }) => name.startsWith('sg.'));
    if (moved.length) noted.moves.push({ ofLevels, reason: moved[0]!.cause!.reason });
  });
  return true;
}
