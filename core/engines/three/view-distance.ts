import type { Camera, LOD, PerspectiveCamera, Scene } from 'three';
import type { Pass } from './pass.ts';

/** A projection that the game has written itself, as for a portal, would be lost if it were computed again. */
function hasPlainProjection(camera: PerspectiveCamera): boolean {
  const own = camera.projectionMatrix.clone();
  camera.updateProjectionMatrix();
  if (camera.projectionMatrix.equals(own)) return true;
  camera.projectionMatrix.copy(own);
  camera.projectionMatrixInverse.copy(own).invert();
  return false;
}

/** Moves the far plane, and the fog with it, so that fog that hid the edge of the world still does. */
export function scaleViewDistance(pass: Pass, { fog }: Scene, viewer: Camera, scale: number): void {
  const camera = viewer as PerspectiveCamera;
  // In an orthographic view, far things are as large as near ones.
  if (scale === 1 || !camera.isPerspectiveCamera || !hasPlainProjection(camera)) return;
  pass.lend(camera, 'far', camera.near + (camera.far - camera.near) * scale);
  camera.updateProjectionMatrix();
  pass.afterwards(() => camera.updateProjectionMatrix());

  if (!fog) return;
  if ('density' in fog) return pass.lend(fog, 'density', fog.density / scale);
  pass.lend(fog, 'near', fog.near * scale);
  pass.lend(fog, 'far', fog.far * scale);
}

/** A level that starts at no distance leaves none for those before it. */
export function skipLevels(pass: Pass, { levels }: LOD, first: number): void {
  for (let index = 1; index <= first && index < levels.length; index++) pass.lend(levels[index]!, 'distance', 0);
}
