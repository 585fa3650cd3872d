import type { Camera, Fog, FogExp2, LOD, Mesh, Object3D, PerspectiveCamera, Scene } from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import type { Canvas } from './canvas.ts';
import type { ThreeCvars } from './cvars.ts';
import type { Pass } from './pass.ts';
import type { ThreeRenderer } from './renderer.ts';

type Render = (scene: Object3D, camera: Camera) => unknown;

export interface ViewDistance {
  /** Makes a call of `render`, with the far plane and the fog moved if it draws the player's view. */
  draw(scene: Object3D, camera: Camera, render: Render): unknown;
}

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

export function createViewDistance(
  { cvar }: Extension<ThreeCvars>,
  renderer: ThreeRenderer,
  pass: Pass,
  canvas: () => Canvas,
): ViewDistance {
  const scale = cvar('r.ViewDistanceScale');
  const movedIn = new WeakMap<Camera, number>();
  const ownFogs = new WeakMap<Fog | FogExp2, { pass: number; values: object }>();

  /** The canvas, or a composer's target, which is the canvas's size at some pixel ratio. Any other may be a bake. */
  function drawsTheView(): boolean {
    const target = renderer.getRenderTarget();
    if (!target) return true;
    const { width, height } = canvas().size();
    return [1, canvas().ratio(), canvas().ownRatio()].some(
      (ratio) => Math.abs(target.width - width * ratio) <= 1 && Math.abs(target.height - height * ratio) <= 1,
    );
  }

  function moveFarPlane(camera: PerspectiveCamera): void {
    movedIn.set(camera, pass.id);
    pass.lend(camera, 'far', camera.near + (camera.far - camera.near) * scale.value);
    camera.updateProjectionMatrix();
    pass.afterwards(() => camera.updateProjectionMatrix());
  }

  /** Fog that hid the edge of the world still does. */
  function moveFog(fog: Fog | FogExp2): void {
    ownFogs.set(fog, { pass: pass.id, values: fog.clone() });
    if ('density' in fog) return pass.lend(fog, 'density', fog.density / scale.value);
    pass.lend(fog, 'near', fog.near * scale.value);
    pass.lend(fog, 'far', fog.far * scale.value);
  }

  return {
    draw(scene, viewer, render) {
      const camera = viewer as PerspectiveCamera;
      const { fog, isScene } = scene as Scene;
      // In an orthographic view, far things are as large as near ones.
      if (scale.value === 1 || !isScene || !camera.isPerspectiveCamera) return render(scene, camera);
      const ownFog = fog && ownFogs.get(fog)?.pass === pass.id ? ownFogs.get(fog)!.values : undefined;

      if (isCubeFace(camera)) {
        if (!ownFog) return render(scene, camera);
        // A probe that is drawn from inside the view's pass.
        const lent = fog!.clone();
        Object.assign(fog!, ownFog);
        render(scene, camera);
        return Object.assign(fog!, lent);
      }
      const isView = !renderer.xr.isPresenting && movedIn.get(camera) !== pass.id && !ownFog && drawsTheView();
      if (isView && hasPlainProjection(camera)) {
        moveFarPlane(camera);
        if (fog) moveFog(fog);
      }
      return render(scene, camera);
    },
  };
}

/** An impostor is a card or two, and a solid has more corners than that. */
const MOST_CORNERS_OF_CARDS = 8;

/** An LOD shows and hides the root of each level itself, so only what is beneath that has a say. */
function drawsASolid(object: Object3D): boolean {
  const { isMesh, geometry, material } = object as Mesh;
  const isSolid = isMesh && (geometry.attributes.position?.count ?? 0) > MOST_CORNERS_OF_CARDS;
  if (isSolid && (Array.isArray(material) || material.visible)) return true;
  return object.children.some((child) => child.visible && drawsASolid(child));
}

/** A level that starts at no distance leaves none for those before it. An empty or flat one stands in for nothing. */
export function skipLevels(pass: Pass, { levels }: LOD, first: number): void {
  for (let index = 1; index <= first && index < levels.length && drawsASolid(levels[index]!.object); index++) {
    pass.lend(levels[index]!, 'distance', 0);
  }
}
