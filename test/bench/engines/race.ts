// Times one game with and without its adapter, in turns, so that both sides have the same scene, heap and compiled code.
import { createScalability } from 'cvarcade';

export interface Game {
  /** Makes one whole frame. */
  frame(): void;
  /** Waits for the GPU. */
  drain(): void;
  /** How many draws, or in a 2D engine how many objects, the engine says that the last frame made. */
  drawn(): number;
  attach(quality: unknown): { dispose(): void; cvar(name: string): { set(value: unknown): void } };
}

export interface Course {
  objects: number;
  frames: number;
  /** What the adapter's side sets, and how many draws it must then make. */
  cvars?: Record<string, unknown>;
  draws?: number;
}

/** A low tier would take other work away. This one keeps every draw and every pixel. */
const quality = createScalability({ id: 'bench', store: false, logger: false, device: { renderer: 'RTX 4090' } });

/** The adapter needs a few frames to meet the scene, and a shader may take some to compile. */
const [FEWEST_WARM_UPS, MOST_WARM_UPS] = [3, 200];

export const drain = (gl: WebGLRenderingContext) =>
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

/** The main thread's mean milliseconds for a frame, without the slowest tenth. */
async function play(game: Game, draws: number, frames: number) {
  function time() {
    const start = performance.now();
    game.frame();
    const spent = performance.now() - start;
    game.drain();
    return spent;
  }
  for (let made = 0; made < FEWEST_WARM_UPS || game.drawn() !== draws; made++) {
    if (made === MOST_WARM_UPS) throw new Error(`${game.drawn()} draws were made, not ${draws}.`);
    time();
    await new Promise((done) => setTimeout(done));
  }
  const times = Array.from({ length: frames }, time).sort((a, b) => a - b);
  const kept = times.slice(0, Math.ceil(0.9 * frames));
  return kept.reduce((sum, one) => sum + one) / kept.length;
}

/** One round. The side that goes first alternates. */
export async function race(game: Game, { objects, frames, cvars = {}, draws = objects }: Course, round: number) {
  const sides = {
    bare: () => play(game, objects, frames),
    async attached() {
      const adapter = game.attach(quality);
      for (const [name, value] of Object.entries(cvars)) adapter.cvar(name).set(value);
      quality.beginFrame();
      quality.endFrame();
      const time = await play(game, draws, frames);
      adapter.dispose();
      return time;
    },
  };
  const times = { bare: 0, attached: 0 };
  for (const side of round % 2 ? ['bare', 'attached'] : ['attached', 'bare']) times[side] = await sides[side]();
  return times;
}
