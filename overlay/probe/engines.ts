// Asks an engine which mesh it is drawing.
import type { AbstractEngine, Mesh as BabylonMesh, SubMesh } from '@babylonjs/core';
import type { BufferGeometry, Camera, InstancedMesh, Material, MeshStandardMaterial, Object3D } from 'three';
import type { Breakdown } from '../../core/devtools/protocol/index.ts';
import { intercept, knownEngines } from '../../core/kernel/support/index.ts';

/** A mesh with one of its materials. */
export interface Drawn {
  engine: NonNullable<Breakdown['engine']>;
  mesh: object;
  name: string;
  /** The same for meshes of one geometry whose materials look the same. */
  pair: string;
  instances: number;
  /** Whether it could be an instance, and is none. */
  isSingle: boolean;
  /** The radii of some of its copies on the screen, in shares of its height. */
  radii(): number[];
}

/** Told of each draw of a mesh, which it must make. */
export type MeshListener = (draw: () => unknown, describe: () => Drawn) => unknown;

type Matrix = ArrayLike<number>;
type Sphere = [x: number, y: number, z: number, radius: number];

const SAMPLED_INSTANCES = 32;

/** By a column-major matrix that starts at `at`. */
function moved([x, y, z, radius]: Sphere, m: Matrix, at = 0): Sphere {
  const row = (index: number): number =>
    m[at + index]! * x + m[at + 4 + index]! * y + m[at + 8 + index]! * z + m[at + 12 + index]!;
  const scale = Math.max(
    ...[0, 4, 8].map((column) => Math.hypot(m[at + column]!, m[at + column + 1]!, m[at + column + 2]!)),
  );
  return [row(0), row(1), row(2), radius * scale];
}

function radiusOnScreen(inWorld: Sphere, view: Matrix, projection: Matrix): number {
  const [, , z, radius] = moved(inWorld, view);
  return Math.abs((radius * projection[5]!) / (projection[11]! * z + projection[15]!)) / 2;
}

/** Indices spread evenly below `count`. */
function sampleOf(count: number): number[] {
  const length = Math.min(count, SAMPLED_INSTANCES);
  return Array.from({ length }, (_, index) => Math.floor((index * count) / length));
}

function nameInThree(object: Object3D, geometry: BufferGeometry, material: Material): string {
  let named: Object3D | null = object;
  while (named && !named.name) named = named.parent;
  const kind = `${(object as InstancedMesh).isInstancedMesh ? 'InstancedMesh' : object.type} of ${geometry.name || geometry.type}`;
  return named === object
    ? object.name
    : [kind, material.name && `with ${material.name}`, named && `in ${named.name}`].filter(Boolean).join(' ');
}

/** Games often clone a material for each mesh, and change nothing. */
function lookOf(material: Material): string {
  const { type, color, emissive, map, roughness, metalness, opacity, side, uuid } = material as MeshStandardMaterial;
  return color
    ? [type, color.getHex(), emissive?.getHex(), map?.uuid, roughness, metalness, opacity, side].join()
    : uuid;
}

function describeThree(
  camera: Camera,
  object: Object3D,
  geometry: BufferGeometry,
  drawnWith: Material,
  group?: { materialIndex?: number } | null,
): Drawn {
  const { material: own, isInstancedMesh, count, instanceMatrix, isMesh } = object as InstancedMesh;
  // A shadow is drawn with another material than the mesh's own.
  const material = (Array.isArray(own) ? own[group?.materialIndex ?? 0] : own) ?? drawnWith;
  const { instanceCount } = geometry as { instanceCount?: number };
  const copies = isInstancedMesh ? count : Number.isFinite(instanceCount) ? instanceCount! : 1;
  return {
    engine: 'three',
    mesh: object,
    name: nameInThree(object, geometry, material),
    pair: `${geometry.uuid} ${lookOf(material)}`,
    instances: copies,
    isSingle: isMesh && !isInstancedMesh && !instanceCount && !('isSkinnedMesh' in object || 'isBatchedMesh' in object),
    radii() {
      const { center, radius } = geometry.boundingSphere ?? {};
      // Only a shader knows where it puts the copies of an instanced geometry.
      if (!center || instanceCount || 'isBatchedMesh' in object) return [];
      const sphere: Sphere = [center.x, center.y, center.z, radius!];
      const spheres = isInstancedMesh
        ? sampleOf(count).map((index) => moved(sphere, instanceMatrix.array, 16 * index))
        : [sphere];
      return spheres.map((one) =>
        radiusOnScreen(
          moved(one, object.matrixWorld.elements),
          camera.matrixWorldInverse.elements,
          camera.projectionMatrix.elements,
        ),
      );
    },
  };
}

type ThreeGl = {
  renderBufferDirect(
    camera: Camera,
    scene: never,
    geometry: BufferGeometry,
    material: Material,
    object: Object3D,
    group: never,
  ): void;
};
type ThreeBackend = {
  draw(
    item: { camera: Camera; object: Object3D; geometry: BufferGeometry; material: Material; group: never },
    ...rest: never[]
  ): void;
};

function describeBabylon(mesh: BabylonMesh, subMesh: SubMesh, instances?: number): Drawn {
  return {
    engine: 'babylon',
    mesh,
    name: mesh.name,
    pair: [mesh.geometry?.uniqueId, subMesh.indexStart, subMesh.getMaterial()?.uniqueId].join(),
    instances: instances || 1,
    isSingle: !instances && !mesh.skeleton,
    radii() {
      const scene = mesh.getScene();
      // The bounds of thin instances take in them all.
      const copies = mesh.hasThinInstances ? [] : [mesh, ...mesh.instances];
      return sampleOf(copies.length).map((index) => {
        const { centerWorld: at, radiusWorld } = copies[index]!.getBoundingInfo().boundingSphere;
        return radiusOnScreen([at.x, at.y, at.z, radiusWorld], scene.getViewMatrix().m, scene.getProjectionMatrix().m);
      });
    },
  };
}

function listenTo(engine: object, listener: MeshListener): (() => void)[] {
  if ('renderBufferDirect' in engine) {
    return [
      intercept(engine as ThreeGl, 'renderBufferDirect', (draw, ...args) =>
        listener(
          () => draw(...args),
          () => describeThree(args[0], args[4], args[2], args[3], args[5]),
        ),
      ),
    ];
  }
  if ('backend' in engine) {
    return [
      intercept(engine.backend as ThreeBackend, 'draw', (draw, item, ...rest) =>
        listener(
          () => draw(item, ...rest),
          () => describeThree(item.camera, item.object, item.geometry, item.material, item.group),
        ),
      ),
    ];
  }
  const meshes = ((engine as Partial<AbstractEngine>).scenes ?? []).flatMap((scene) => scene.meshes);
  return (meshes.filter((mesh) => '_draw' in mesh) as BabylonMesh[]).map((mesh) =>
    intercept(mesh, '_draw', (draw, subMesh, fillMode, instances) =>
      listener(
        () => draw(subMesh, fillMode, instances),
        () => describeBabylon(mesh, subMesh, instances),
      ),
    ),
  );
}

/** Listens to three.js and Babylon.js, where an adapter or the page's globals make them known. Returns how to stop. */
export function watchMeshes(listener: MeshListener): () => void {
  const { BABYLON } = globalThis as { BABYLON?: { EngineStore?: { Instances: object[] } } };
  const engines = new Set([...knownEngines().keys(), ...(BABYLON?.EngineStore?.Instances ?? [])]);
  const stops = [...engines].flatMap((engine) => listenTo(engine, listener));
  return () => stops.forEach((stop) => stop());
}
