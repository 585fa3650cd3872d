// At its own size each pixel of a tile falls on one texel. At another, a pixel on its edge takes in the next tile's,
// unless the edge is moved to lie between real pixels. PixiJS's `roundPixels` does that, once it knows those pixels.
import type { BatchableSprite, Container, Renderer, RenderGroup, Sprite, UniformGroup, WebGLRenderer } from 'pixi.js';
import { IterableWeakMap, patchMethod } from '../../kernel/support/index.ts';
import { hasFields, undoAll, type ContextScaling, type Quality, type Undo } from '../kit/index.ts';

export interface Seams {
  /** Call before each draw, with whether the canvas is scaled. */
  mend(root: Container, isScaled: boolean): void;
  dispose: Undo;
}

type SpritePipe = { _getGpuSprite(sprite: Sprite): BatchableSprite };

/** A part of a sheet, texel on pixel. A packer that trims a frame also leaves a margin round it. */
function isTile({ texture: { source, frame, trim }, groupTransform: { a, b, c, d, tx, ty } }: Sprite): boolean {
  const isOnGrid = !b && !c && Math.abs(a) === 1 && Math.abs(d) === 1 && Number.isInteger(tx) && Number.isInteger(ty);
  return isOnGrid && !trim && (frame.width < source.width || frame.height < source.height);
}

/** The real pixels of the viewport. The canvas is resized only by the draw that follows. */
function realViewport({ renderTarget }: WebGLRenderer, scaling: ContextScaling): [number, number] {
  const { x, y, width, height } = renderTarget.viewport;
  const { canvas, drawTo } = scaling.context?.scaler.state ?? {};
  const target = drawTo?.surfaces[0];
  if (!target) return [width, height];
  const real = (target === canvas && scaling.scaledSize()) || target.real;
  const [across, down] = [real.width / target.width, real.height / target.height];
  return [
    Math.round((x + width) * across) - Math.round(x * across),
    Math.round((y + height) * down) - Math.round(y * down),
  ];
}

export function mendSeams(quality: Quality, renderer: Renderer, scaling: () => ContextScaling): Seams {
  const pipe = renderer.renderPipes.sprite;
  if (!('gl' in renderer) || !hasFields(quality, 'Keeping tiles apart', pipe, '_getGpuSprite'))
    return { mend() {}, dispose() {} };
  const rounded = new IterableWeakMap<Sprite, boolean>();
  /** While the canvas is scaled, the groups that have been packed anew. PixiJS keeps a still sprite's vertices. */
  let repacked: WeakSet<RenderGroup> | undefined;

  /** Only the engine's own record of the sprite changes. */
  function round(sprite: Sprite, isWanted: boolean): void {
    if (isWanted === !!rounded.get(sprite)) return;
    rounded.set(sprite, isWanted);
    const record = (pipe as unknown as SpritePipe)._getGpuSprite(sprite);
    record.roundPixels = isWanted || renderer.roundPixels || sprite.roundPixels ? 1 : 0;
  }

  function repack(group: RenderGroup): void {
    if (!repacked!.has(group)) group.structureDidChange = true;
    repacked!.add(group);
    group.renderGroupChildren.forEach(repack);
  }

  function restore(): void {
    if (!repacked) return;
    repacked = undefined;
    rounded.forEach((isRounded, sprite) => {
      if (!isRounded || sprite.destroyed) return;
      round(sprite, false);
      // PixiJS 8.0 has only the second name.
      const group = sprite.parentRenderGroup ?? sprite.renderGroup;
      if (group) group.structureDidChange = true;
    });
  }

  return {
    mend({ renderGroup }, isScaled) {
      if (!isScaled) return restore();
      repacked ??= new WeakSet();
      if (renderGroup) repack(renderGroup);
    },
    dispose: undoAll(
      ...(['addRenderable', 'updateRenderable'] as const).map((name) =>
        patchMethod(
          pipe,
          name,
          (pack) =>
            function (sprite, instructions?) {
              if (repacked) round(sprite, isTile(sprite));
              pack.call(this, sprite, instructions!);
            },
        ),
      ),
      // Only the batcher's shader is told, since one of the game's may divide `gl_FragCoord` by this size.
      patchMethod(
        renderer.shader,
        'updateUniformGroup',
        (update) =>
          function (group: UniformGroup) {
            if (!repacked || group !== renderer.globalUniforms.uniformGroup) return update.call(this, group);
            const own = group.uniforms.uResolution;
            group.uniforms.uResolution = realViewport(renderer, scaling());
            update.call(this, group);
            group.uniforms.uResolution = own;
          },
      ),
      restore,
    ),
  };
}
