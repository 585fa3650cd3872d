import type { Material, Texture } from 'three';
import { cvar } from '../../kernel/cvars/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { levelsOf } from '../kit/index.ts';
import { standIns } from './callbacks.ts';
import { forEachTexture } from './material-textures.ts';
import type { Context, Scaler } from './scaler.ts';
import { evict } from './textures.ts';

const ORIGINAL = 2;

export const variantFeature = {
  cvars: {
    'r.MaterialQualityLevel': cvar.int(ORIGINAL, {
      min: 0,
      max: ORIGINAL,
      help: 'Material variants: 0 low, 1 medium, 2 the original',
    }),
  },
  levels: levelsOf('ShadingQuality', { 'r.MaterialQualityLevel': [0, 1, 2, 2] }),
};

/** Cheaper materials to draw in place of one. Without `low`, `medium` serves for both. */
export interface Variants {
  low?: Material;
  medium?: Material;
}

export interface VariantScaler extends Scaler {
  set(this: void, material: Material, variants: Variants): void;
  hasAny(this: void): boolean;
}

/** Frees a material's shaders, and the textures that its successor has no use for. */
function retire(material: Material, successor: Material): void {
  const kept = new Set<Texture>();
  forEachTexture(successor, (texture) => kept.add(texture));
  forEachTexture(material, (texture) => kept.has(texture) || evict(texture));
  material.dispose();
}

export function scaleVariants(context: Context<typeof variantFeature>): VariantScaler {
  const level = context.cvar('r.MaterialQualityLevel');
  const choices = new IterableWeakMap<Material, Variants & { inUse: Material }>();
  let wasEverSet = false;

  function choose(material: Material, wanted = level.value): Material {
    const choice = choices.get(material);
    if (!choice) return material;
    const chosen = (wanted === 0 && choice.low) || (wanted <= 1 && choice.medium) || material;
    if (chosen !== choice.inUse) retire(choice.inUse, chosen);
    return (choice.inUse = chosen);
  }

  const restore = (): void => choices.forEach((_, material) => choose(material, ORIGINAL));
  const unsubscribe = level.subscribe(() => level.value === ORIGINAL && restore());
  return {
    set(material, variants) {
      wasEverSet = true;
      for (const variant of [variants.low, variants.medium]) if (variant) standIns.add(variant);
      choices.set(material, { ...variants, inUse: choices.get(material)?.inUse ?? material });
    },
    hasAny: () => choices.keys().length > 0,
    isIdle: () => !wasEverSet || level.value === ORIGINAL,
    visitMesh(mesh, { listing }) {
      const { material } = mesh;
      if (!Array.isArray(material)) return listing.lend(mesh, 'material', choose(material));
      // An array may have gaps, and may be shared between meshes.
      const chosen = material.map((own) => own && choose(own));
      if (chosen.some((one, index) => one !== material[index])) listing.lend(mesh, 'material', chosen);
    },
    dispose() {
      unsubscribe();
      restore();
    },
  };
}
