// The draws of a rendering group, and what has to be true of them before the adapter may change how they are made.
import type { AbstractMesh, DataBuffer, Material, Mesh, PBRMaterial, SubMesh } from '@babylonjs/core';
import { GLOSSY_ROUGHNESS, GLOSSY_SHARE, type Level } from '../meshes/index.ts';

/** A coarser range to draw in place of a sub-mesh's own. */
export interface Coarser {
  index: DataBuffer;
  level: Level;
}

/** One mesh or instance that has passed the engine's culling. */
export interface Draw {
  subMesh: SubMesh;
  /** The mesh that is drawn, and the mesh or the instance that gives it its place. */
  mesh: Mesh;
  placed: AbstractMesh;
  material: Material;
  coarser?: Coarser;
}

/** What a material allows. */
export interface Look {
  /** Its shaders are the engine's own, and use a mesh's matrix only to place it. */
  isStock: boolean;
  /** Its draws give the same picture in any order, if they are opaque. */
  isUnordered: boolean;
  isTextured: boolean;
  /** The share of the allowed error that it can hide. */
  share: number;
}

type Observed = Record<string, { hasObservers(): boolean } | undefined>;

const STOCK_MATERIALS = /^(Standard|PBR|PBRMetallicRoughness|PBRSpecularGlossiness)Material$/;
const MESH_OBSERVABLES = ['BeforeRender', 'BeforeBind', 'BeforeDraw', 'BetweenPass', 'AfterRender'].map(
  (event) => `_on${event}Observable`,
);
const MATERIAL_OBSERVABLES = ['_onBindObservable', '_onUnBindObservable'];
/** `Material.TriangleFillMode`. */
export const TRIANGLES = 0;

// Their public getters would create them.
const isObserved = (owner: object, observables: string[]): boolean =>
  observables.some((name) => (owner as Observed)[name]?.hasObservers());

function hasOwnCode(material: Material): boolean {
  const plugins = material.pluginManager?._plugins ?? [];
  return (
    !!material.customShaderNameResolve ||
    !!material.shadowDepthWrapper ||
    isObserved(material, MATERIAL_OBSERVABLES) ||
    plugins.some((plugin) => plugin.getCustomCode('vertex') ?? plugin.getCustomCode('fragment'))
  );
}

function isGlossy(material: PBRMaterial): boolean {
  const { reflectionTexture, refractionTexture } = material;
  if (!('clearCoat' in material)) return !!(reflectionTexture ?? refractionTexture);
  const roughness = material._roughness ?? 1 - material._microSurface;
  const isSmooth = roughness < GLOSSY_ROUGHNESS || !!material._metallicTexture || material.clearCoat.isEnabled;
  return isSmooth && !!(material._reflectionTexture ?? material.getScene().environmentTexture);
}

export function lookOf(material: Material): Look {
  const { subSurface, useObjectSpaceNormalMap } = material as PBRMaterial;
  // These measure by the mesh's own matrix.
  const needsMatrix = useObjectSpaceNormalMap || subSurface?.isRefractionEnabled || subSurface?.isTranslucencyEnabled;
  const isStock =
    STOCK_MATERIALS.test(material.getClassName()) &&
    material.fillMode === TRIANGLES &&
    !material.needDepthPrePass &&
    !needsMatrix &&
    !hasOwnCode(material);
  return {
    isStock,
    isUnordered: !material.disableDepthWrite && !material.depthFunction && !material.stencil.enabled,
    isTextured: isStock && material.getActiveTextures().some(({ isCube }) => !isCube),
    share: isStock && isGlossy(material as PBRMaterial) ? GLOSSY_SHARE : 1,
  };
}

/** Whether the game runs code of its own as the mesh is drawn. */
export const isWatched = (mesh: Mesh): boolean =>
  isObserved(Reflect.get(mesh, '_internalMeshDataInfo'), MESH_OBSERVABLES);

/** Whether a mesh is drawn as its geometry is, once, and with no code of the game's in between. */
export function isPlainMesh(mesh: Mesh, subMesh: SubMesh): boolean {
  const kind = mesh.getClassName();
  return (
    (kind === 'Mesh' || kind === 'GroundMesh') &&
    subMesh.getMesh() === mesh &&
    !!mesh.geometry &&
    !(mesh.skeleton ?? mesh.morphTargetManager ?? mesh.bakedVertexAnimationManager ?? mesh.decalMap) &&
    !(mesh.renderOutline || mesh.renderOverlay || mesh.edgesRenderer) &&
    !(mesh.forcedInstanceCount || mesh.occlusionType || mesh.ignoreCameraMaxZ || mesh.overrideRenderingFillMode) &&
    !mesh._instanceDataStorage.overridenInstanceCount &&
    !isWatched(mesh)
  );
}

/** The part of its geometry that a sub-mesh draws. */
export const rangeOf = (subMesh: SubMesh): { start: number; count: number } =>
  subMesh.getRenderingMesh().isUnIndexed
    ? { start: subMesh.verticesStart, count: subMesh.verticesCount }
    : { start: subMesh.indexStart, count: subMesh.indexCount };
