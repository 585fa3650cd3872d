// Has a mesh drawn with a coarser index, or many times over, while its material does all that it would do anyway.
import type { Buffer, Effect, Engine, Geometry, Mesh, ShadowGenerator, SubMesh, VertexBuffer } from '@babylonjs/core';
import { patchMethod } from '../../kernel/support/index.ts';
import { undoAll, type Undo } from '../kit/index.ts';
import { capacityFor, Pool } from '../meshes/index.ts';
import { rangeOf, TRIANGLES, type Coarser, type Draw } from './draws.ts';

type VertexBuffers = Record<string, VertexBuffer>;

/** A sub-mesh that belongs to no mesh, and is drawn as instances of whichever leads its batch. */
interface StandIn {
  subMesh: SubMesh;
  matrices: Float32Array;
  buffer: Buffer;
  attributes: VertexBuffers;
  count: number;
  coarser?: Coarser;
  /** Its shader was made while the leader had this one. */
  madeFor?: Effect | null;
}

export interface StandIns {
  /** A sub-mesh that draws `count` instances like `leader`, or nothing while its shader is being compiled. */
  make(
    leader: Draw,
    count: number,
    write: (matrices: Float32Array) => void,
    shadows?: ShadowGenerator,
  ): SubMesh | undefined;
  /** The game's own sub-meshes that are to be drawn coarser, until this is cleared. */
  readonly coarser: Map<SubMesh, Coarser>;
  nextPass(): void;
  clear(this: void): void;
  dispose: Undo;
}

/** The id of every stand-in. A mesh knows its sub-meshes by theirs. */
const STAND_IN = -1;
const AS_INSTANCES = {
  mustReturn: false,
  renderSelf: { [STAND_IN]: true },
  visibleInstances: { [STAND_IN]: [] },
  hardwareInstancedRendering: { [STAND_IN]: true },
};

export const MESH_FIELDS = [
  '_draw',
  '_getWorldMatrixDeterminant',
  '_processRendering',
  '_getInstancesRenderList',
  '_instanceDataStorage',
  '_internalMeshDataInfo',
];

function drawRange(subMesh: SubMesh, effect: Effect, more?: object, coarser?: Coarser, instances?: number): void {
  const mesh = subMesh.getRenderingMesh();
  const engine = mesh.getEngine() as Engine;
  const { start, count } = coarser?.level ?? rangeOf(subMesh);
  const index = coarser?.index ?? (mesh.isUnIndexed ? null : mesh.geometry!.getIndexBuffer());
  engine.bindBuffers({ ...mesh.geometry!.getVertexBuffers(), ...more }, index, effect);
  if (index) engine.drawElementsType(TRIANGLES, start, count, instances);
  else engine.drawArraysType(TRIANGLES, start, count, instances);
}

function createStandIn({ mesh, subMesh: like }: Draw, count: number): StandIn {
  // This entry loads without Babylon.js, so its classes are taken from the game's objects.
  const SubMeshClass = like.constructor as typeof SubMesh;
  const BufferClass = mesh.getVertexBuffer('position')!._buffer.constructor as typeof Buffer;
  const subMesh = Object.assign(new SubMeshClass(0, 0, 0, 0, 0, mesh, mesh, false, false), { _id: STAND_IN });
  const matrices = new Float32Array(16 * capacityFor(count));
  const buffer = new BufferClass(mesh.getEngine(), matrices, true, 16, false, true);
  const rows = [0, 1, 2, 3].map((row) => [`world${row}`, buffer.createVertexBuffer(`world${row}`, 4 * row, 4)]);
  return { subMesh, matrices, buffer, attributes: Object.fromEntries(rows), count };
}

function isReady(standIn: StandIn, { mesh, subMesh, material }: Draw, shadows?: ShadowGenerator): boolean {
  if (shadows) return shadows.isReady(standIn.subMesh, true, false);
  // The engine tells only a mesh's own sub-meshes that their shaders are out of date.
  if (!material.isReadyForSubMesh(mesh, subMesh, mesh.hasInstances || mesh.hasThinInstances)) return false;
  if (standIn.madeFor !== subMesh.effect) standIn.subMesh.resetDrawCache();
  standIn.madeFor = subMesh.effect;
  return material.isReadyForSubMesh(mesh, standIn.subMesh, true);
}

/** `meshes` is `Mesh.prototype`. */
export function createStandIns(meshes: Mesh): StandIns {
  const standIns = new WeakMap<SubMesh, StandIn>();
  const coarser = new Map<SubMesh, Coarser>();
  const pool = new Pool<Geometry, StandIn>(({ subMesh, buffer }) => (subMesh.resetDrawCache(), buffer.dispose()));

  return {
    make(leader, count, write, shadows) {
      const { mesh, subMesh: like } = leader;
      const standIn = pool.take(
        mesh.geometry!,
        ({ matrices }) => matrices.length >= 16 * count,
        () => createStandIn(leader, count),
      );
      const { materialIndex, verticesStart, verticesCount, indexStart, indexCount } = like;
      const own = { materialIndex, verticesStart, verticesCount, indexStart, indexCount };
      Object.assign(standIn.subMesh, own, { _mesh: mesh, _renderingMesh: mesh });
      standIns.set(standIn.subMesh, Object.assign(standIn, { count, coarser: leader.coarser }));
      if (!isReady(standIn, leader, shadows)) return undefined;
      write(standIn.matrices);
      standIn.buffer.updateDirectly(standIn.matrices, 0, count);
      return standIn.subMesh;
    },
    coarser,
    nextPass: () => pool.nextPass(),
    clear: () => pool.clear(),
    dispose: undoAll(
      () => pool.clear(),
      patchMethod(
        meshes,
        '_getInstancesRenderList',
        (list) =>
          function (id, isReplacement) {
            return id === STAND_IN ? AS_INSTANCES : list.call(this, id, isReplacement);
          },
      ),
      patchMethod(
        meshes,
        '_processRendering',
        (process) =>
          function (...args) {
            const [, subMesh, effect] = args;
            const standIn = subMesh._id === STAND_IN && standIns.get(subMesh);
            if (!standIn) return process.apply(this, args);
            drawRange(subMesh, effect, standIn.attributes, standIn.coarser, standIn.count);
            this.getScene()._activeIndices.addCount(
              (standIn.coarser?.level ?? rangeOf(subMesh)).count * standIn.count,
              false,
            );
            (this.getEngine() as Engine).unbindInstanceAttributes();
            return this;
          },
      ),
      patchMethod(
        meshes,
        '_draw',
        (draw) =>
          function (subMesh, fillMode, instances) {
            const range = coarser.size && coarser.get(subMesh);
            if (!range) return draw.call(this, subMesh, fillMode, instances);
            const perInstance =
              instances && !this.hasThinInstances ? this._userInstancedBuffersStorage?.vertexBuffers : undefined;
            drawRange(subMesh, Reflect.get(this.getEngine(), '_currentEffect'), perInstance, range, instances);
            this.getScene()._activeIndices.addCount((range.level.count - subMesh.indexCount) * (instances ?? 1), false);
            return this;
          },
      ),
    ),
  };
}
