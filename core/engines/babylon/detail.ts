import type { AbstractMesh, InstancedMesh, Mesh, Node, Scene } from '@babylonjs/core';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { createTags, hasFields, undoAll, type Loans, type Quality, type Tags } from '../kit/index.ts';
import { listen } from './listen.ts';

export interface Detail extends Tags<Node> {
  hide(scene: Scene, loans: Loans): void;
}

const meshesOf = (node: Node): AbstractMesh[] => [
  ...node.getChildMeshes(),
  ...('subMeshes' in node ? [node as AbstractMesh] : []),
];

/** `isVisible` is only lent, since picking reads it too. */
export function createDetail(quality: Quality, level: Cvar<number>): Detail {
  const hidden = new Set<Node>();

  /** A frozen mesh, as all are under an aggressive `performancePriority`, is drawn as it last was. */
  function thaw(mesh: AbstractMesh): void {
    const source = (mesh as InstancedMesh).sourceMesh ?? (mesh as Mesh);
    if (source._instanceDataStorage?.isFrozen && hasFields(quality, 'Hiding frozen meshes', source, '_unFreeze'))
      source._unFreeze();
  }

  return {
    ...createTags(level, (node: Node) => {
      const forget = (): void => void hidden.delete(node);
      if (!node.isDisposed()) hidden.add(node);
      return undoAll(forget, () => meshesOf(node).forEach(thaw), listen(node.onDisposeObservable, forget));
    }),
    hide(scene, loans) {
      for (const node of hidden) {
        if (node.getScene() !== scene) continue;
        for (const mesh of meshesOf(node)) {
          loans.lend(mesh, 'isVisible', false);
          thaw(mesh);
        }
      }
    },
  };
}
