import type { Node, Scene } from '@babylonjs/core';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { createTags, undoAll, type Loans, type Tags } from '../kit/index.ts';
import { listen } from './listen.ts';

export interface Detail extends Tags<Node> {
  hide(scene: Scene, loans: Loans): void;
}

/** `isVisible` is only lent, since picking reads it too. */
export function createDetail(level: Cvar<number>): Detail {
  const hidden = new Set<Node>();
  return {
    ...createTags(level, (node: Node) => {
      const forget = (): void => void hidden.delete(node);
      if (!node.isDisposed()) hidden.add(node);
      return undoAll(forget, listen(node.onDisposeObservable, forget));
    }),
    hide(scene, loans) {
      for (const node of hidden) {
        if (node.getScene() !== scene) continue;
        for (const mesh of node.getChildMeshes()) loans.lend(mesh, 'isVisible', false);
        if ('isVisible' in node) loans.lend(node, 'isVisible', false);
      }
    },
  };
}
