// PixiJS draws a container that is cached as a texture only when it is told to.
import type { Container, RenderGroup } from 'pixi.js';

export function refreshCachesAbove(container: Container): void {
  for (let above = container.parent; above; above = above.parent) {
    if (above.isCachedAsTexture) above.updateCacheTexture();
  }
}

/** A filter does not know which containers have it, so they have to be searched for. */
export function refreshFilteredCaches(container: Container): void {
  if (container.filters?.length) refreshCachesAbove(container);
  for (const child of container.children) refreshFilteredCaches(child);
}

/** Has each cache that follows the canvas's resolution, and was drawn at another, drawn again. Returns whether any was. */
export function refreshCoarseCaches(group: RenderGroup, resolution: number): boolean {
  const { isCachedAsTexture, texture, textureOptions } = group;
  let isStale = isCachedAsTexture && !textureOptions.resolution && texture?.source.resolution !== resolution;
  for (const child of group.renderGroupChildren) isStale = refreshCoarseCaches(child, resolution) || isStale;
  if (isStale && isCachedAsTexture) group.updateCacheTexture();
  return isStale;
}
