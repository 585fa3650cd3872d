import type { Container, Graphics, Renderer, Sprite, Texture, TextureSource, WebGLRenderer } from 'pixi.js';
import { meterPictures, type ContextScaling, type See } from '../kit/index.ts';

function texturesOf(container: Container): (Texture | null | undefined)[] {
  const { instructions } = (container as Graphics).context ?? {};
  if (!instructions) return [(container as Sprite).texture];
  return instructions.map(({ data }) => ('image' in data ? data.image : data.style.texture));
}

/** A mask, a cache and a filter may use a picture at any size. */
function walk(container: Container, density: number, see: See<TextureSource>): void {
  if (!container.visible) return;
  const { scale, children, effects } = container;
  const isPlain = !effects?.length && !container.isCachedAsTexture && container.includeInBuild && container.renderable;
  const own = isPlain ? density * Math.max(Math.abs(scale.x), Math.abs(scale.y)) : Infinity;
  if (container.renderPipeId === 'sprite') {
    const { source, frame } = (container as Sprite).texture;
    if (source) see(source, frame, own / source.resolution, source.resolution);
  } else if (container.renderPipeId) {
    for (const texture of texturesOf(container)) if (texture?.source) see(texture.source);
  }
  for (let index = 0; index < children.length; index++) walk(children[index]!, own, see);
}

/** Returns what to call before each draw, with what is drawn and whether that is to the canvas. */
export function measurePictures(
  renderer: Renderer,
  scaling: ContextScaling,
): (root: Container, isShown: boolean) => void {
  const meter = meterPictures<TextureSource>(scaling, {
    imageOf: ({ resource }) => resource,
    textureOf: (source) => (renderer as WebGLRenderer).texture.getGlSource(source).texture,
  });
  return (root, isShown) => meter.measure((see) => walk(root, isShown ? renderer.resolution : Infinity, see));
}
