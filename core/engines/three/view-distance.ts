import type { Fog, FogExp2, PerspectiveCamera, Scene } from 'three';
import { cvar } from '../../kernel/cvars/index.ts';
import { levelsOf } from '../kit/index.ts';
import { isScreenSized, type Context, type Scaler, type View } from './scaler.ts';

export const viewDistanceFeature = {
  cvars: {
    'r.ViewDistanceScale': cvar.float(1, { min: 0.01, max: 10, help: 'Multiplies the far plane and the reach of fog' }),
  },
  levels: levelsOf('ViewDistanceQuality', { 'r.ViewDistanceScale': [1, 1, 1, 1] }),
};

/** Every probe and environment bake draws the six faces of a cube. */
const isCubeFace = ({ fov, aspect }: PerspectiveCamera): boolean => Math.abs(fov) === 90 && aspect === 1;

/** A projection that the game has written itself, as for a portal, would be lost if it were computed again. */
function hasPlainProjection(camera: PerspectiveCamera): boolean {
  const own = camera.projectionMatrix.clone();
  camera.updateProjectionMatrix();
  if (camera.projectionMatrix.equals(own)) return true;
  camera.projectionMatrix.copy(own);
  camera.projectionMatrixInverse.copy(own).invert();
  return false;
}

function moveFarPlane(view: View, camera: PerspectiveCamera, scale: number): void {
  view.drawing.lend(camera, 'far', camera.near + (camera.far - camera.near) * scale);
  camera.updateProjectionMatrix();
  view.onReturn.push(() => camera.updateProjectionMatrix());
}

/** Fog that hid the edge of the world still does. */
function moveFog({ drawing }: View, fog: Fog | FogExp2, scale: number): void {
  if ('density' in fog) return drawing.lend(fog, 'density', fog.density / scale);
  drawing.lend(fog, 'near', fog.near * scale);
  drawing.lend(fog, 'far', fog.far * scale);
}

export function scaleViewDistance(context: Context<typeof viewDistanceFeature>): Scaler {
  const { renderer } = context;
  const scale = context.cvar('r.ViewDistanceScale');
  const moved = new WeakSet<View>();

  return {
    isIdle: () => scale.value === 1 || renderer.xr.isPresenting,
    lend(view) {
      const camera = view.camera as PerspectiveCamera;
      const { fog, isScene } = view.scene as Scene;
      // In an orthographic view, far things are as large as near ones.
      if (!isScene || view.isCompiling || !camera.isPerspectiveCamera || isCubeFace(camera)) return;
      const movesPlane = isScreenSized(view, renderer) && hasPlainProjection(camera);
      // A mirror shows the same fog as the view that it hangs in.
      const isReflection = view.outer?.scene === view.scene && moved.has(view.outer);
      if (!movesPlane && !isReflection) return;
      moved.add(view);
      if (movesPlane) moveFarPlane(view, camera, scale.value);
      if (fog) moveFog(view, fog, scale.value);
    },
  };
}
