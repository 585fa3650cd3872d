import type { Game, Renderer } from 'phaser';
import { patchMethod } from '../../kernel/support/index.ts';
import { undoAll, type Undo } from '../kit/index.ts';

interface Pipeline {
  batchQuad(...args: unknown[]): unknown;
}

/** Where `batchQuad` takes the frame's left, top, right and bottom, and its texture. */
const FRAME_AT = 9;
const TEXTURE_AT = 18;

/**
 * At its own size each pixel of a tile falls on one texel. At another, those on its edge take in the next tile's, unless
 * the frame is drawn from half a texel further in. Phaser 4 sees to this itself.
 */
export function insetFrames(game: Game, isScaled: () => boolean): Undo {
  const { pipelines } = game.renderer as Renderer.WebGL.WebGLRenderer & {
    pipelines?: { pipelines: { entries: Record<string, Pipeline> } };
  };

  function inset(args: unknown[], at: number, texels = 0): void {
    const from = args[at] as number;
    const to = args[at + 2] as number;
    if (Math.abs(to - from) * texels < 2) return;
    const half = Math.sign(to - from) / (2 * texels);
    if (from > 0 && from < 1) args[at] = from + half;
    if (to > 0 && to < 1) args[at + 2] = to - half;
  }

  return undoAll(
    ...Object.values(pipelines?.pipelines.entries ?? {}).map((pipeline) =>
      patchMethod(
        pipeline,
        'batchQuad',
        (batchQuad) =>
          function (...args) {
            const texture = isScaled()
              ? (args[TEXTURE_AT] as { width?: number; height?: number } | undefined)
              : undefined;
            inset(args, FRAME_AT, texture?.width);
            inset(args, FRAME_AT + 1, texture?.height);
            return batchQuad.apply(this, args);
          },
      ),
    ),
  );
}
