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

/** The walk is made in every frame, so this is reused. */
const cut = { x: 0, y: 0, width: 0, height: 0 };

function seeWhole(texture: Textures.Texture | null | undefined, see: See<Source>): void {
  if (texture?.source) for (const source of texture.source) see(source);
}

function walk(objects: Drawn[], density: number, see: See<Source>): void {
  for (const object of objects) {
    if (object.visible === false) continue;
    const { type, frame, tileset, scaleX = 1, scaleY = 1 } = object;
    const own = density * Math.max(Math.abs(scaleX), Math.abs(scaleY));
    if (frame && (type === 'Image' || type === 'Sprite')) {
      cut.x = frame.cutX;
      cut.y = frame.cutY;
      cut.width = frame.cutWidth;
      cut.height = frame.cutHeight;
      see(frame.source, cut, own);
    } else if (object.list) walk(object.list, own, see);
    else {
      seeWhole(object.texture, see);
      seeWhole(object.displayTexture, see);
      if (tileset) for (const { image } of [tileset].flat()) seeWhole(image, see);
    }
  }
}

/** Returns what to call before each draw. */
export function measurePictures(game: Game, scaling: ContextScaling): () => void {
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
