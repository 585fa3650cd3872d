import type { Node, Scene } from '@babylonjs/core';
import type { Cvar } from '../../runtime/index.ts';
import { undoAll } from '../adapter.ts';
import type { Loans } from '../loans.ts';
import { createTags, type Tags } from '../tags.ts';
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
