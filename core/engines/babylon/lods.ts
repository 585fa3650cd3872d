// Chooses a coarser index for each far mesh and instance.
import type { AbstractMesh, Camera, DataBuffer, Engine, Geometry, Mesh, Scene } from '@babylonjs/core';
import { undoAll, type Quality, type Undo } from '../kit/index.ts';
import {
  allowedError,
  createLevelStore,
  emptySphere,
  eyeOf,
  findLayered,
  indicesOf,
  InstanceLevels,
  levelAt,
  MIN_INDICES,
  pixelsDown,
  placeSphere,
  type GeometryAccess,
  type Part,
  type Sphere,
  type Stream,
} from '../meshes/index.ts';
import { rangeOf, type Coarser, type Draw, type Look } from './draws.ts';
import { listen } from './listen.ts';

/** The choices for one camera's picture, and for the shadows in it. */
export interface LodView {
  /** The levels of a draw's range, once it has any. */
  partOf(draw: Draw, look: Look, instances: number): Part<DataBuffer> | undefined;
  levelOf(draw: Draw, look: Look, part: Part<DataBuffer>): number;
  levelsOfThinInstances(draw: Draw, look: Look, part: Part<DataBuffer>): InstanceLevels;
}

export interface Lods {
  open(camera: Camera, pixelError: number): LodView;
  clear(this: void): void;
  dispose: Undo;
}

const UVS = ['uv', 'uv2', 'uv3', 'uv4', 'uv5', 'uv6'];
const SHAPING = ['position', 'normal', 'color', ...UVS];

export const coarserAt = (part: Part<DataBuffer>, level: number): Coarser | undefined =>
  level < 0 ? undefined : { index: part.index, level: part.levels[level]! };

function streamsOf(geometry: Geometry, kinds: string[]): Stream[] {
  return kinds.flatMap((kind) => {
    const array = geometry.getVerticesData(kind, true, true);
    const size = geometry.getVertexBuffer(kind)?.getSize();
    return array && size ? { array, size, stride: size, scale: 1 } : [];
  });
}

const accessGeometries = (engine: Engine): GeometryAccess<Geometry, DataBuffer> => ({
  stateOf: (geometry) => [geometry.getIndexBuffer(), ...SHAPING.map((kind) => geometry.getVertexBuffer(kind))],
  read(geometry, start, count) {
    // A buffer that can be updated may be so with no notice.
    const kinds = SHAPING.filter((kind) => geometry.getVertexBuffer(kind));
    if (
      Reflect.get(geometry, '_indexBufferIsUpdatable') ||
      kinds.some((kind) => geometry.isVertexBufferUpdatable(kind))
    )
      return undefined;
    const [normals, colours, uvs] = [['normal'], ['color'], UVS].map((some) => streamsOf(geometry, some)) as [
      Stream[],
      Stream[],
      Stream[],
    ];
    const [position] = streamsOf(geometry, ['position']);
    const index = geometry.getIndexBuffer() ? geometry.getIndices()! : undefined;
    // The game may have dropped its copies. With no normals, a mesh shows its triangles.
    const isWhole =
      1 + normals.length + colours.length + uvs.length === kinds.length && (index?.length ?? Infinity) >= start + count;
    if (position?.size !== 3 || !normals.length || !isWhole) return undefined;
    return { indices: indicesOf(index, start, count), position, normals, colours, uvs };
  },
  upload: (_, indices) => engine.createIndexBuffer(indices),
  free: (index) => void engine._releaseBuffer(index),
});

function boundsOf({ extend: { minimum: min, maximum: max } }: Geometry): Sphere {
  const radius = Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z) / 2;
  return { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2, radius };
}

const placeOf = (own: Sphere, mesh: AbstractMesh): Sphere =>
  placeSphere(own, mesh.getWorldMatrix().m, 0, emptySphere());

function findLayeredMeshes(scene: Scene): Set<AbstractMesh> {
  const dense = new Map<AbstractMesh, Sphere>();
  const decals: Sphere[] = [];
  scene.getActiveMeshes().forEach((mesh) => {
    const { geometry, material } = mesh as Mesh;
    if (!geometry?.extend) return;
    if (material && (material.zOffset < 0 || material.zOffsetUnits < 0)) decals.push(placeOf(boundsOf(geometry), mesh));
    if ((geometry.getTotalIndices() || geometry.getTotalVertices()) >= MIN_INDICES)
      dense.set(mesh, placeOf(boundsOf(geometry), mesh));
  });
  return findLayered(dense, decals);
}

export function createLods(quality: Quality, scene: Scene): Lods {
  const engine = scene.getEngine() as Engine;
  const store = createLevelStore(quality, accessGeometries(engine));
  /** What each camera last allowed. */
  const memories = new WeakMap<Camera, { errors: WeakMap<object, number>; thin: WeakMap<object, InstanceLevels> }>();

  return {
    open(camera, pixelError) {
      store.beginView();
      if (!memories.has(camera)) memories.set(camera, { errors: new WeakMap(), thin: new WeakMap() });
      const { errors, thin } = memories.get(camera)!;
      const height = engine.getRenderHeight(true);
      const pixels = pixelsDown(engine.getRenderingCanvas()!, camera.viewport.height * height, height);
      const eye = eyeOf(camera.getWorldMatrix().m, camera.getProjectionMatrix().m, pixels, pixelError);
      let layered: Set<AbstractMesh> | undefined;

      return {
        partOf({ mesh, subMesh }, { isTextured }, instances) {
          const { start, count } = rangeOf(subMesh);
          return count < MIN_INDICES
            ? undefined
            : store.partOf(mesh.geometry!, { start, count, isTextured }, instances);
        },
        levelOf({ mesh, placed }, { share }, { levels }) {
          if ((layered ??= findLayeredMeshes(scene)).has(placed)) return -1;
          const own = boundsOf(mesh.geometry!);
          const allowed = allowedError(eye, own, placeOf(own, placed), errors.get(placed));
          errors.set(placed, allowed);
          return levelAt(levels, share * allowed);
        },
        levelsOfThinInstances({ mesh, subMesh }, { share }, { levels }) {
          const chosen = thin.get(subMesh) ?? new InstanceLevels();
          thin.set(subMesh, chosen);
          const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
          chosen.choose(
            eye,
            share,
            levels,
            boundsOf(mesh.geometry!),
            mesh.getWorldMatrix().m,
            matrixData!,
            instancesCount,
          );
          return chosen;
        },
      };
    },
    clear: store.release,
    dispose: undoAll(listen(scene.onGeometryRemovedObservable, store.forget), store.dispose),
  };
}
