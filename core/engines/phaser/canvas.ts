import type { Game, Renderer } from 'phaser';
import {
  scaleContext,
  undoAll,
  type ContextExtension,
  type ContextScaling,
  type Loop,
  type Quality,
  type Undo,
} from '../kit/index.ts';
import { listen } from './listen.ts';
import { measurePictures } from './pictures.ts';
import { snapTiles } from './seams.ts';

/** Scales the game's context, once it has one. The 2D renderer has none. */
export function governCanvas(
  quality: Quality,
  extension: ContextExtension,
  loop: Loop,
  game: Game,
): Pick<ContextScaling, 'uses' | 'dispose'> {
  let scaling: ContextScaling | undefined;
  let measure: (() => void) | undefined;
  let releaseTiles: Undo | undefined;

  function start(): void {
    const renderer = game.renderer as Renderer.WebGL.WebGLRenderer | null;
    if (!renderer?.gl) return;
    scaling ??= scaleContext(quality, extension, loop, renderer.gl, {
      whyUnscaled() {
        if (game.config.pixelArt) return 'it is pixel art';
        return !!renderer.snapshotState.callback && 'a snapshot is being taken';
      },
    });
    measure ??= measurePictures(game, scaling);
  }

  start();
  return {
    uses: {
      'r.MSAA': () => !!scaling?.uses['r.MSAA'](),
      'r.Streaming.PoolSize': () => !!scaling?.uses['r.Streaming.PoolSize'](),
    },
    dispose: undoAll(
      listen(game, 'boot', start),
      // The pipelines are made later still.
      listen(game, 'poststep', () => scaling?.context && (releaseTiles ??= snapTiles(game, scaling.context))),
      listen(game, 'poststep', () => measure?.()),
      () => releaseTiles?.(),
      () => scaling?.dispose(),
    ),
  };
}
