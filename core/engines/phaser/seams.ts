import type { Game, Renderer } from 'phaser';
import { patchMethod } from '../../kernel/support/index.ts';
import type { ScaledContext } from '../../webgl/index.ts';
import { undoAll, type Undo } from '../kit/index.ts';

interface Pipeline {
  /** After the object come the x and y of its four corners. */
  batchQuad(object: { type: string } | null, ...rest: number[]): unknown;
}

/**
 * At its own size each pixel of a tile falls on one texel. At another, a pixel on its edge takes in the next tile's,
 * unless the edge is moved to lie between real pixels. Phaser 4 clamps its tiles itself.
 */
export function snapTiles(game: Game, { scaler: { state } }: ScaledContext): Undo {
  const { pipelines } = game.renderer as Renderer.WebGL.WebGLRenderer & {
    pipelines?: { pipelines: { entries: Record<string, Pipeline> } };
  };

  function snap(corners: number[]): void {
    const target = state.drawTo.surfaces[0];
    const isUpright = Math.min(Math.abs(corners[0]! - corners[2]!), Math.abs(corners[1]! - corners[3]!)) < 0.01;
    if (!target?.isScaled || !isUpright) return;
    for (let at = 0; at < 8; at++) {
      const scale = at % 2 ? target.real.height / target.height : target.real.width / target.width;
      // Two tiles reach one edge by different sums, and must not round it apart.
      corners[at] = Math.round(corners[at]! * scale + 0.001) / scale;
    }
  }

  return undoAll(
    ...Object.values(pipelines?.pipelines.entries ?? {}).map((pipeline) =>
      patchMethod(
        pipeline,
        'batchQuad',
        (batchQuad) =>
          function (object, ...rest) {
            if (object?.type === 'TilemapLayer') snap(rest);
            return batchQuad.call(this, object, ...rest);
          },
      ),
    ),
  );
}
