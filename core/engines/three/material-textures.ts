import type { Material, ShaderMaterial, Texture } from 'three';
import { isColour, isTexture } from './textures.ts';

/** Those of a material's maps that were filled at a version. */
interface Slots {
  all: string[];
  filled: string[];
  version: number;
  usesLeft: number;
}

/**
 * Filling an empty map takes `needsUpdate`, unless the material has yet to be drawn. So maps are also looked over
 * after this many uses, or up to twice as many.
 */
const SLOTS_LIFETIME = 32;

const known = new WeakMap<Material, Slots>();

function filledSlots(material: Material): string[] {
  let slots = known.get(material);
  if (!slots) {
    const all = Object.keys(material).filter((key) => /(map|matcap)$/i.test(key));
    known.set(material, (slots = { all, filled: [], version: -1, usesLeft: 0 }));
  }
  if (slots.version !== material.version || --slots.usesLeft < 0) {
    // Materials take turns, so that no one frame looks at them all.
    slots.usesLeft = SLOTS_LIFETIME + ((material as Material & { id: number }).id % SLOTS_LIFETIME);
    slots.filled = slots.all.filter((slot) => material[slot as keyof Material]);
    slots.version = material.version;
  }
  return slots.filled;
}

/** Whether a material has a texture that follows the UVs. */
export const hasMaps = (material: Material): boolean =>
  filledSlots(material).some((slot) => !/^(envMap|gradientMap|matcap)$/.test(slot));

/** A texture is data, and no picture, if it shapes the mesh or if the game's own shader may count its texels. */
export function forEachTexture(material: Material, visit: (texture: Texture, isData: boolean) => void): void {
  for (const slot of filledSlots(material)) {
    const value: unknown = material[slot as keyof Material];
    if (isTexture(value)) visit(value, slot === 'displacementMap');
  }
  const { uniforms, fragmentShader = '' } = material as Partial<ShaderMaterial>;
  for (const name in uniforms) {
    const value: unknown = uniforms[name]?.value;
    if (isTexture(value)) visit(value, !isColour(value) || fragmentShader.includes('texelFetch'));
  }
}
