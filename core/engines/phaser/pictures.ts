import type { Game, Textures, Tilemaps } from 'phaser';
import { meterPictures, type ContextScaling, type See } from '../kit/index.ts';

type Source = Textures.TextureSource;

/** What any kind of game object may have. */
interface Drawn {
  type: string;
  visible?: boolean;
  scaleX?: number;
  scaleY?: number;
  frame?: Textures.Frame;
  texture?: Textures.Texture;
  /** A tile sprite's, in Phaser 3. */
  displayTexture?: Textures.Texture;
  tileset?: Tilemaps.Tileset | Tilemaps.Tileset[];
  list?: Drawn[];
}

function walk(objects: Drawn[], density: number, see: See<Source>): void {
  for (const object of objects) {
    if (object.visible === false) continue;
    const { type, frame, scaleX = 1, scaleY = 1 } = object;
    const own = density * Math.max(Math.abs(scaleX), Math.abs(scaleY));
    if (frame && (type === 'Image' || type === 'Sprite')) {
      see(frame.source, { x: frame.cutX, y: frame.cutY, width: frame.cutWidth, height: frame.cutHeight }, own);
    } else if (object.list) walk(object.list, own, see);
    else {
      const textures = [
        object.texture,
        object.displayTexture,
        ...[object.tileset ?? []].flat().map(({ image }) => image),
      ];
      for (const texture of textures) texture?.source?.forEach((source) => see(source));
    }
  }
}

/** Returns what to call before each draw. */
export function measurePictures(game: Game, scaling: Pick<ContextScaling, 'context'>): () => void {
  const meter = meterPictures<Source>(scaling, {
    imageOf: ({ image }) => image,
    // Phaser wraps it from 3.80 on.
    textureOf: ({ glTexture }) => glTexture?.webGLTexture ?? glTexture,
  });
  function walkScenes(see: See<Source>): void {
    for (const { sys } of game.scene.scenes) {
      if (!sys.settings.visible || !sys.cameras) continue;
      walk(
        sys.displayList.list,
        Math.max(0, ...sys.cameras.cameras.flatMap(({ zoomX, zoomY }) => [zoomX, zoomY])),
        see,
      );
    }
  }
  return () => meter.measure(walkScenes);
}
