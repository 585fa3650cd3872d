import type { Texture, WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import { undoAll } from '../kit/index.ts';
import { forEachTexture } from './material-textures.ts';
import { Met } from './pass.ts';
import type { Context, Scaler } from './scaler.ts';
import { createTextures } from './textures.ts';

/** Where the context has a scaler, that limits the textures' sizes. */
export function scaleTextures(context: Context, hasScaler: () => boolean): Scaler {
  const { renderer, pass } = context;
  const textures = createTextures(context, renderer, pass, hasScaler);
  const met = new Met<Texture>();

  function note(texture: Texture, isData: boolean): void {
    if (!isData && met.has(texture)) return;
    met.add(texture);
    textures.note(texture, isData);
  }

  return {
    visitMaterial: (material) => forEachTexture(material, note),
    endWalk() {
      textures.scaleNoted();
      pass.afterwards(() => met.clear());
    },
    dispose: undoAll(
      intercept(renderer as WebGLRenderer, 'initTexture', (init, texture) =>
        pass.run(() => (textures.note(texture, false), textures.scaleNoted(), init(texture))),
      ),
      textures.dispose,
    ),
  };
}
