import type { Renderer } from 'pixi.js';
import { intercept } from '../../kernel/support/index.ts';
import { Loans, type Undo } from '../kit/index.ts';

/**
 * A filter has a resolution of its own. While the canvas is scaled, none runs finer than what it is drawn to. One that
 * blends with the picture behind it runs at just that resolution, or the two would not line up.
 */
export function fitFilters(renderer: Renderer, isScaled: () => boolean): Undo {
  const loans = new Loans();
  return intercept(renderer.filter, 'push', (push, instruction) => {
    if (!isScaled()) return push(instruction);
    const { resolution } = renderer.renderTarget.renderTarget.colorTexture.source;
    for (const filter of instruction.filterEffect.filters ?? []) {
      const isFiner = filter.resolution !== 'inherit' && filter.resolution > resolution;
      if (isFiner || filter.blendRequired) loans.lend(filter, 'resolution', resolution);
    }
    try {
      push(instruction);
    } finally {
      loans.takeBack();
    }
  });
}
