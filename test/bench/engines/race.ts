// Times one game with and without its adapter, in turns, so that both sides have the same scene, heap and compiled code.
import { createScalability } from 'cvarcade';

export interface Game {
  /** Makes one whole frame. */
  frame(): void;
  /** Waits for the GPU. */
  drain(): void;
  /** How many objects the engine says that the last frame drew. */
  drawn(): number;
  attach(quality: unknown): { dispose(): void };
}

/** A low tier would take work away, and hide the adapter's own. This one lends anisotropy, and keeps every draw. */
const quality = createScalability({ id: 'bench', store: false, logger: false, device: { renderer: 'RTX 4090' } });

export const drain = (gl: WebGLRenderingContext) =>
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

/** The main thread's milliseconds for each of `frames` frames, after a few in which the adapter meets the scene. */
function play(game: Game, objects: number, frames: number) {
  const times = Array.from({ length: 3 + frames }, () => {
    const start = performance.now();
    game.frame();
    const time = performance.now() - start;
    game.drain();
    return time;
  });
  if (game.drawn() !== objects) throw new Error(`${game.drawn()} of ${objects} objects were drawn.`);
  return times.slice(3);
}

/** One round. The side that goes first alternates. */
export function race(game: Game, objects: number, frames: number, round: number) {
  const sides = {
    bare: () => play(game, objects, frames),
    attached() {
      const adapter = game.attach(quality);
      const times = play(game, objects, frames);
      adapter.dispose();
      return times;
    },
  };
  const order = round % 2 ? (['bare', 'attached'] as const) : (['attached', 'bare'] as const);
  return Object.fromEntries(order.map((side) => [side, sides[side]()]));
}
