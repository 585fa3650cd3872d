// At its own size each pixel of a tile falls on one texel. At another, a pixel on its edge would take in the next tile's.
import type { Container, Renderer, RenderGroup, Sprite, Texture, UVs } from 'pixi.js';
import { patchMethod } from '../../kernel/support/index.ts';
import { Loans, undoAll, type Undo } from '../kit/index.ts';

export interface Seams {
  /** Makes a draw, in which tiles read only their own texels if it is scaled. */
  mend(root: Container, isScaled: boolean, draw: () => void): void;
  dispose: Undo;
}

/** A packer that trims a frame also leaves a margin round it. */
function isTile({ source, frame, trim }: Texture): boolean {
  return !trim && source?.style?.magFilter === 'linear' && (frame.width < source.width || frame.height < source.height);
}

/** Moves each corner half a texel towards the opposite one. */
function inset({ uvs, source }: Texture): UVs {
  const across = (from: number, to: number): number => from + Math.sign(to - from) / (2 * source.pixelWidth);
  const down = (from: number, to: number): number => from + Math.sign(to - from) / (2 * source.pixelHeight);
  const { x0, y0, x1, y1, x2, y2, x3, y3 } = uvs;
  return {
    x0: across(x0, x2),
    y0: down(y0, y2),
    x1: across(x1, x3),
    y1: down(y1, y3),
    x2: across(x2, x0),
    y2: down(y2, y0),
    x3: across(x3, x1),
    y3: down(y3, y1),
  };
}

export function mendSeams(renderer: Renderer): Seams {
  const loans = new Loans();
  const met = new Set<Texture>();
  /** PixiJS keeps the vertices of a sprite that has not changed. */
  const mended = new WeakSet<RenderGroup>();
  let isMending = false;

  function repack(group: RenderGroup | undefined, isScaled: boolean): void {
    if (!group) return;
    if (mended.has(group) !== isScaled) group.structureDidChange = true;
    mended[isScaled ? 'add' : 'delete'](group);
    for (const child of group.renderGroupChildren) repack(child, isScaled);
  }

  function meet({ texture, parentRenderGroup }: Sprite): void {
    if (met.has(texture) || parentRenderGroup?.isCachedAsTexture) return;
    met.add(texture);
    if (isTile(texture)) loans.lend(texture as { uvs: UVs }, 'uvs', inset(texture));
  }

  return {
    mend(root, isScaled, draw) {
      const outer = isMending;
      isMending = isScaled;
      repack(root.renderGroup, isScaled);
      try {
        draw();
      } finally {
        isMending = outer;
        loans.takeBack();
        met.clear();
      }
    },
    dispose: undoAll(
      ...(['addRenderable', 'updateRenderable'] as const).map((name) =>
        patchMethod(
          renderer.renderPipes.sprite,
          name,
          (pack) =>
            function (sprite, instructions?) {
              if (isMending) meet(sprite);
              pack.call(this, sprite, instructions!);
            },
        ),
      ),
      () => repack(renderer.lastObjectRendered?.renderGroup, false),
    ),
  };
}
