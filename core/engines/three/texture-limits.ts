import type { Texture, WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import { undoAll } from '../kit/index.ts';
import { forEachTexture } from './material-textures.ts';
import { VisitedCache } from './pass.ts';
import type { Context, Scaler } from './scaler.ts';
import { createTextures } from './textures.ts';

/** Where the context has a scaler, that limits the textures' sizes. */
export function scaleTextures(context: Context, hasScaler: () => boolean): Scaler {
  const { renderer, pass } = context;
  const textures = createTextures(context, renderer, pass, hasScaler);
  const visited = new VisitedCache<Texture>();

  function note(texture: Texture, isData: boolean): void {
    if (!isData && visited.has(texture)) return;
    visited.add(texture);
    textures.note(texture, isData);
  }

  return {
    visitMaterial: (material) => forEachTexture(material, note),
    endWalk() {
      textures.scaleNoted();
      pass.afterwards(() => visited.clear());
    },
    dispose: undoAll(
      intercept(renderer as WebGLRenderer, 'initTexture', (init, texture) =>
        pass.run(() => (textures.note(texture, false), textures.scaleNoted(), init(texture))),
      ),
      textures.dispose,
    ),
  };
}
