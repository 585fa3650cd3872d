// Gives far meshes a coarser index. Only the listed draws change, never the game's geometry.
import type {
  BufferGeometry,
  Camera,
  InstancedMesh,
  Material,
  Mesh,
  MeshPhysicalMaterial,
  Scene,
  Vector4,
} from 'three';
import type { Quality } from '../kit/index.ts';
import {
  allowedError,
  createLevelStore,
  emptySphere,
  eyeOf,
  findLayered,
  GLOSSY_ROUGHNESS,
  GLOSSY_SHARE,
  InstanceLevels,
  levelAt,
  MIN_INDICES,
  pixelsDown,
  placeSphere,
  Pool,
  type Eye,
  type Part,
  type Sphere,
} from '../meshes/index.ts';
import { hasRenderCallback, hasShadowCallback } from './callbacks.ts';
import {
  drawnWith,
  freeInstanced,
  hasCustomShadow,
  hasInstancedAttributes,
  hasOwn,
  isMorphed,
  isRigid,
  isUnordered,
  markWritten,
  newInstanced,
  newVisitor,
  type Draw,
  type ListedDraw,
  type RenderList,
  type Stage,
} from './draws.ts';
import { accessGeometries } from './lod-geometry.ts';
import { hasMaps } from './material-textures.ts';
import { revisionOf } from './renderer.ts';
import { isScreenShaped } from './scaler.ts';
import { placementOf } from './shaders.ts';

/** Before this revision, a Lambert material is lit at its vertices. */
const LAMBERT_PER_PIXEL = 144;
const FACETED_SHARE = 0.25;

/** What is drawn in place of each mesh, for each of its groups. */
export type Substitutes = Map<Mesh, Map<Draw['group'], Draw[]>>;

export interface Lods {
  /** Returns what it has changed, for the shadows to do the same. */
  simplifyList(stage: Stage, list: RenderList, pixelError: number): Substitutes;
  clear(this: void): void;
  dispose(this: void): void;
}

/** The instances of one draw, each at its own level. */
interface Spread {
  levels: InstanceLevels;
  /** Changes whenever the copies of the instances have to. */
  stamp: object;
  /** The attributes that they were copied from, and their versions. */
  sources: unknown[];
}

/** What a camera last allowed. */
interface Memory {
  errors: WeakMap<Mesh, number>;
  spreads: WeakMap<Part<BufferGeometry>, WeakMap<Mesh, Spread>>;
}

const totalOf = ({ index, attributes }: BufferGeometry): number => (index ?? attributes.position)?.count ?? 0;

/** three complains when it is asked for the bounds of what has no places to read. */
const hasBounds = ({ object, geometry: { attributes } }: Draw): boolean =>
  object.isMesh && attributes.position?.itemSize === 3 && !!attributes.position.array;

function boundsOf(geometry: BufferGeometry): Sphere {
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const { center, radius } = geometry.boundingSphere!;
  return { x: center.x, y: center.y, z: center.z, radius };
}

const placedBoundsOf = ({ object, geometry }: Draw): Sphere =>
  placeSphere(boundsOf(geometry), object.matrixWorld.elements, 0, emptySphere());

const isDecal = ({ material }: Draw): boolean =>
  material.polygonOffset && (material.polygonOffsetFactor < 0 || material.polygonOffsetUnits < 0);

function isLeftAlone({ object, geometry }: Draw, { base }: Stage): boolean {
  const { start, count } = geometry.drawRange;
  if (start > 0 || count < totalOf(geometry) || 'isInstancedBufferGeometry' in geometry || isMorphed(geometry))
    return true;
  return (
    !isRigid(object) || hasRenderCallback(object, base) || hasShadowCallback(object, base) || hasCustomShadow(object)
  );
}

/** The share of the allowed error that a material can hide. It is 0 if it shows its edges, or moves its vertices. */
function shareOf(own: Material, { view, renderer }: Stage): number {
  const material = drawnWith(own, view) as MeshPhysicalMaterial;
  const { wireframe, flatShading, displacementMap, envMap, roughness, clearcoat, transmission } = material;
  if (wireframe || displacementMap || 'isShaderMaterial' in material) return 0;
  if (hasOwn(material, 'onBeforeCompile') || hasOwn(material, 'onBeforeRender')) return 0;
  const isLambert = 'isMeshLambertMaterial' in material;
  // These work out their reflections, or their light, at the vertices.
  if (envMap && (isLambert || 'isMeshBasicMaterial' in material)) return 0;
  if (isLambert && revisionOf(renderer) < LAMBERT_PER_PIXEL) return 0;
  if (!placementOf(renderer, material)?.isStock) return 0;
  // Each facet has one colour, which changes as a whole.
  if (flatShading) return FACETED_SHARE;
  // Their bands and pictures slide as a reflection does.
  if ('isMeshToonMaterial' in material || 'isMeshMatcapMaterial' in material) return GLOSSY_SHARE;
  const reflects = envMap ?? (view.scene as Scene).environment;
  const isSmooth = !(roughness >= GLOSSY_ROUGHNESS) || material.roughnessMap || clearcoat > 0;
  return transmission > 0 || (reflects && isSmooth && (envMap || roughness !== undefined)) ? GLOSSY_SHARE : 1;
}

export function createLods(quality: Quality): Lods {
  const store = createLevelStore(
    quality,
    accessGeometries((geometry) => store.forget(geometry)),
  );
  const pool = new Pool<Spread, InstancedMesh & { stamp?: object }>(freeInstanced);
  const memories = new WeakMap<Camera, Memory>();
  /** three frees only a geometry that it has met on a mesh. */
  const visited = new WeakSet<BufferGeometry>();

  function atLevel(draw: ListedDraw, part: Part<BufferGeometry>, level: number): ListedDraw {
    return level < 0 ? draw : { ...draw, geometry: part.index, group: part.levels[level]! };
  }

  /** A copy of the instances that have one level. It is written again only when they have changed. */
  function copyInstances(stage: Stage, mesh: InstancedMesh, spread: Spread, level: number): InstancedMesh {
    const count = spread.levels.counts[level + 1]!;
    const colourSize = mesh.instanceColor?.itemSize ?? 0;
    const copy = pool.take(
      spread,
      (one) => one.instanceMatrix.count >= count && (one.instanceColor?.itemSize ?? 0) === colourSize,
      () => newInstanced(mesh, count, colourSize),
    );
    if (copy.stamp !== spread.stamp) {
      for (const name of ['instanceMatrix', 'instanceColor'] as const) {
        const [from, into] = [mesh[name], copy[name]];
        if (!from || !into) continue;
        spread.levels.gather(level, from.itemSize, from.array, into.array as Float32Array);
        markWritten(into, count);
      }
    }
    copy.matrixWorld.copy(mesh.matrixWorld);
    copy.layers.mask = mesh.layers.mask;
    stage.visitors.push(copy);
    return Object.assign(copy, {
      name: mesh.name,
      count,
      stamp: spread.stamp,
      geometry: mesh.geometry,
      receiveShadow: mesh.receiveShadow,
    });
  }

  function spreadInstances(
    stage: Stage,
    draw: ListedDraw,
    part: Part<BufferGeometry>,
    eye: Eye,
    share: number,
  ): ListedDraw[] {
    const mesh = draw.object as InstancedMesh;
    const { instanceMatrix, instanceColor, matrixWorld, count } = mesh;
    if (!instanceMatrix.array?.length || count > instanceMatrix.count) return [draw];
    const { spreads } = memories.get(stage.view.camera)!;
    if (!spreads.has(part)) spreads.set(part, new WeakMap());
    const spread = spreads.get(part)!.get(mesh) ?? { levels: new InstanceLevels(), stamp: {}, sources: [] };
    spreads.get(part)!.set(mesh, spread);

    const { levels } = spread;
    const bounds = boundsOf(draw.geometry);
    const hasChanged = levels.choose(
      eye,
      share,
      part.levels,
      bounds,
      matrixWorld.elements,
      instanceMatrix.array,
      count,
    );
    const sources = [instanceMatrix, instanceMatrix.version, instanceColor, instanceColor?.version];
    if (hasChanged || sources.some((source, at) => source !== spread.sources[at])) spread.stamp = {};
    spread.sources = sources;

    const hasPlainColours = !instanceColor || instanceColor.array instanceof Float32Array;
    const canSplit =
      hasPlainColours && isUnordered(drawnWith(draw.material, stage.view)) && !hasInstancedAttributes(draw.geometry);
    if (levels.areAlike || !canSplit) return [atLevel(draw, part, levels.finest)];
    return levels.counts.flatMap((some, at) =>
      some ? { ...atLevel(draw, part, at - 1), object: copyInstances(stage, mesh, spread, at - 1) } : [],
    );
  }

  function eyeFor({ view: { camera, target }, renderer }: Stage, pixelError: number): Eye {
    const { w: viewport } = renderer.getCurrentViewport({ copy: (area: Vector4) => area } as Vector4);
    const pixels = pixelsDown(renderer.domElement, viewport, (target ?? renderer.domElement).height);
    return eyeOf(camera.matrixWorld.elements, camera.projectionMatrix.elements, pixels, pixelError);
  }

  return {
    simplifyList(stage, list, pixelError) {
      const { view, renderer } = stage;
      const substitutes: Substitutes = new Map();
      if (!view.outer) pool.nextPass();
      // A bake may be looked at closely, or read as data. A headset's two views have their own sizes.
      const isLive = view.outer?.scene === view.scene || isScreenShaped(view, renderer);
      if (!isLive || renderer.xr.isPresenting || 'isArrayCamera' in view.camera) return substitutes;

      const lists = [list.opaque, list.transmissive, list.transparent];
      const dense = new Map<Mesh, Sphere>();
      const decals: Draw[] = [];
      for (const draws of lists) {
        for (const draw of draws) {
          if (isDecal(draw) && hasBounds(draw)) decals.push(draw);
          if (totalOf(draw.geometry) >= MIN_INDICES && hasBounds(draw)) dense.set(draw.object, placedBoundsOf(draw));
        }
      }
      if (!dense.size) return substitutes;

      store.beginView();
      if (!memories.has(view.camera)) memories.set(view.camera, { errors: new WeakMap(), spreads: new WeakMap() });
      const { errors } = memories.get(view.camera)!;
      const eye = eyeFor(stage, pixelError);
      const layered = findLayered(dense, decals.map(placedBoundsOf));
      const looks = new Map<Material, { share: number; isTextured: boolean }>();

      function simplify(draw: ListedDraw, placed: Sphere): ListedDraw[] | undefined {
        const { object, geometry, material, group } = draw;
        if (!looks.has(material))
          looks.set(material, { share: shareOf(material, stage), isTextured: hasMaps(material) });
        const { share, isTextured } = looks.get(material)!;
        const start = group?.start ?? 0;
        const count = Math.min(group?.count ?? Infinity, totalOf(geometry) - start);
        if (!share || count < MIN_INDICES || isLeftAlone(draw, stage)) return undefined;
        const { isInstancedMesh } = object as InstancedMesh;
        if (!isInstancedMesh && layered.has(object)) return undefined;
        const part = store.partOf(geometry, { start, count, isTextured }, isInstancedMesh ? object.count : 1);
        if (!part) return undefined;
        if (!visited.has(part.index)) stage.visitors.push(newVisitor(object, part.index));
        visited.add(part.index);
        if (isInstancedMesh) return spreadInstances(stage, draw, part, eye, share);
        const allowed = allowedError(eye, boundsOf(geometry), placed, errors.get(object));
        errors.set(object, allowed);
        return [atLevel(draw, part, levelAt(part.levels, share * allowed))];
      }

      for (const draws of lists) {
        // Those that are added meanwhile are not visited.
        draws.forEach((draw, at) => {
          const placed = dense.get(draw.object);
          const coarser = placed && simplify(draw, placed);
          if (!coarser || coarser[0] === draw) return;
          if (draw.object.castShadow)
            substitutes.set(
              draw.object,
              (substitutes.get(draw.object) ?? new Map()).set(
                draw.group,
                coarser.map((one) => ({ ...one })),
              ),
            );
          draws[at] = coarser[0]!;
          draws.push(...coarser.slice(1));
        });
      }
      return substitutes;
    },
    clear() {
      pool.clear();
      store.release();
    },
    dispose() {
      pool.clear();
      store.dispose();
    },
  };
}
