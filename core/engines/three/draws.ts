// The draws that the WebGL renderer has listed, and the objects that the adapter puts among them.
import type {
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  Material,
  Mesh,
  Object3D,
  Scene,
  WebGLRenderer,
} from 'three';
import { baseOf } from '../kit/index.ts';
import { capacityFor } from '../meshes/index.ts';
import type { View } from './scaler.ts';

export interface Range {
  start: number;
  count: number;
}

/** A draw that has passed three's culling. */
export interface Draw {
  object: Mesh;
  geometry: BufferGeometry;
  material: Material;
  group: Range | null;
}

/** A draw in a render list. */
export interface ListedDraw extends Draw {
  id: number;
  groupOrder: number;
  renderOrder: number;
  z: number;
}

export interface RenderList {
  opaque: ListedDraw[];
  transmissive: ListedDraw[];
  transparent: ListedDraw[];
  sort(this: void, opaqueOrder: unknown, ...more: unknown[]): void;
}

/** What rewrites the draws of one view. */
export interface Stage {
  view: View;
  renderer: WebGLRenderer;
  /** `Object3D.prototype`, whose callbacks do nothing. */
  base: Object3D;
  /** three visits these next: it uploads their buffers, and draws those whose material is visible. */
  visitors: Object3D[];
}

/** The material of a mesh that is visited only for its buffers. */
export const UNSEEN = { visible: false } as Material;

/** three's `DynamicDrawUsage`, `NormalBlending` and `LessEqualDepth`. */
const DYNAMIC = 35048;
const NORMAL_BLENDING = 1;
const LESS_EQUAL = 3;

/** The material that a listed draw will be made with. */
export const drawnWith = (material: Material, { scene }: View): Material =>
  (material.allowOverride !== false && (scene as Scene).overrideMaterial) || material;

/** Whether a material's draws give the same picture in any order, if they are in the opaque list. */
export const isUnordered = (material: Material): boolean =>
  !material.transparent &&
  material.depthTest &&
  material.depthWrite &&
  material.depthFunc === LESS_EQUAL &&
  material.blending <= NORMAL_BLENDING &&
  !material.stencilWrite;

export const hasOwn = (material: Material, hook: 'onBeforeRender' | 'onBeforeCompile'): boolean =>
  material[hook] !== baseOf(material, hook)[hook];

/** Whether a mesh's vertices are its geometry's, with no bones and no batching. */
export const isRigid = (object: Object3D): boolean =>
  (object as Mesh).isMesh && !('isSkinnedMesh' in object) && !('isBatchedMesh' in object);

export const hasCustomShadow = (mesh: Mesh): boolean => !!(mesh.customDepthMaterial ?? mesh.customDistanceMaterial);

export const isMorphed = ({ morphAttributes: morphs }: BufferGeometry): boolean =>
  !!(morphs.position ?? morphs.normal ?? morphs.color);

export const hasInstancedAttributes = (geometry: BufferGeometry): boolean =>
  'isInstancedBufferGeometry' in geometry ||
  Object.values(geometry.attributes).some((one) => 'meshPerAttribute' in ('data' in one ? one.data : one));

// This entry loads without three, so its classes are taken from the game's objects.
const classOf = <Thing extends object>(thing: Thing, method: string) =>
  baseOf(thing, method).constructor as new (...args: unknown[]) => Thing;

export const newObject = (like: Object3D): Object3D => new (classOf(like, 'traverse'))();

export const newGeometry = (like: BufferGeometry): BufferGeometry => new (classOf(like, 'setIndex'))();

export function newAttribute(like: BufferGeometry, array: ArrayLike<number>, size: number): BufferAttribute {
  const Attribute = classOf(newGeometry(like).setIndex([]).index!, 'copyAt');
  return new Attribute(array, size);
}

export function newVisitor(like: Mesh, geometry: BufferGeometry): Mesh {
  const mesh = new (classOf(like, 'updateMorphTargets'))(geometry, UNSEEN);
  mesh.layers.mask = -1;
  return Object.assign(mesh, { frustumCulled: false, castShadow: true });
}

/** An instanced mesh in no scene, with room for some instances. */
export function newInstanced(like: Mesh, count: number, colourSize = 0): InstancedMesh {
  const perInstance = (size: number): BufferAttribute =>
    Object.assign(newAttribute(like.geometry, new Float32Array(capacityFor(count) * size), size), {
      isInstancedBufferAttribute: true,
      meshPerAttribute: 1,
      usage: DYNAMIC,
    });
  return Object.assign(newVisitor(like, like.geometry), {
    isInstancedMesh: true,
    instanceMatrix: perInstance(16),
    instanceColor: colourSize ? perInstance(colourSize) : null,
    morphTexture: null,
  }) as InstancedMesh;
}

/** Has the values of the first instances uploaded at the mesh's next visit. */
export function markWritten(attribute: BufferAttribute, count: number): void {
  const length = count * attribute.itemSize;
  // Before r159 an attribute had one range.
  if (attribute.updateRanges) attribute.updateRanges.splice(0, Infinity, { start: 0, count: length });
  else Object.assign(Reflect.get(attribute, 'updateRange'), { offset: 0, count: length });
  attribute.needsUpdate = true;
}

export const freeInstanced = (mesh: InstancedMesh): void => mesh.dispatchEvent({ type: 'dispose' });
