import type { Material, Mesh, Points, ShaderMaterial, Texture } from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import type { Undo } from '../kit/index.ts';
import type { ThreeCvars } from './cvars.ts';
import { Met, type Pass } from './pass.ts';
import type { PixelUnits } from './pixel-units.ts';
import type { ShadowOverride, Shadows } from './shadows.ts';
import { evict, isColour, isTexture, type Textures } from './textures.ts';

/** Cheaper materials to draw in place of one. Without `low`, `medium` serves for both. */
export interface Variants {
  low?: Material;
  medium?: Material;
}

export interface Materials {
  setVariants(this: void, material: Material, variants: Variants): void;
  hasVariants(this: void): boolean;
  scale(mesh: Mesh | Points, material: Material | Material[]): void;
  /** Has the shaders of those scaled built again if shadows have changed. The WebGL renderer does not notice. */
  endWalk(): void;
  dispose: Undo;
}

/** What is known of a material that has been drawn. */
interface Drawn {
  material: Material;
  pass: number;
  shadows: ShadowOverride;
  /** Those of its maps that were filled at this version. */
  slots: string[];
  version: number;
  passesLeft: number;
}

/**
 * Filling an empty map takes `needsUpdate`, unless the material has yet to be drawn. So maps are also looked over
 * after this many passes, or up to twice as many.
 */
const SLOTS_LIFETIME = 32;

const slotsOf = new WeakMap<Material, string[]>();

function filledSlots(material: Material): string[] {
  let slots = slotsOf.get(material);
  if (!slots) slotsOf.set(material, (slots = Object.keys(material).filter((key) => /(map|matcap)$/i.test(key))));
  return slots.filter((slot) => material[slot as keyof Material]);
}

/** A texture is data, and no picture, if it shapes the mesh or if the game's own shader may count its texels. */
function forEachTexture(
  material: Material,
  visit: (texture: Texture, isData: boolean) => void,
  slots = filledSlots(material),
): void {
  for (const slot of slots) {
    const value: unknown = material[slot as keyof Material];
    if (isTexture(value)) visit(value, slot === 'displacementMap');
  }
  const { uniforms, fragmentShader = '' } = material as Partial<ShaderMaterial>;
  for (const name in uniforms) {
    const value: unknown = uniforms[name]?.value;
    if (isTexture(value)) visit(value, !isColour(value) || fragmentShader.includes('texelFetch'));
  }
}

/** Frees a material's shaders, and the textures that its successor has no use for. */
function retire(material: Material, successor: Material): void {
  const kept = new Set<Texture>();
  forEachTexture(successor, (texture) => kept.add(texture));
  forEachTexture(material, (texture) => kept.has(texture) || evict(texture));
  material.dispose();
}

export function createMaterials(
  { cvar }: Extension<ThreeCvars>,
  pass: Pass,
  { shadows, textures, pixelUnits }: { shadows: Shadows; textures: Textures; pixelUnits: PixelUnits },
): Materials {
  const level = cvar('r.MaterialQualityLevel');
  const choices = new IterableWeakMap<Material, Variants & { inUse: Material }>();
  const drawn = new IterableWeakMap<Material, Drawn>();
  const prepared: Drawn[] = [];
  /** Prepared in this walk, and with no variant in their place. */
  const metMaterials = new Met<Material>();
  const metTextures = new Met<Texture>();

  function choose(material: Material, wanted: number): Material {
    const choice = choices.get(material);
    if (!choice) return material;
    const chosen = (wanted === 0 && choice.low) || (wanted <= 1 && choice.medium) || material;
    if (chosen !== choice.inUse) retire(choice.inUse, chosen);
    return (choice.inUse = chosen);
  }

  function noteTexture(texture: Texture, isData: boolean): void {
    if (!isData && metTextures.has(texture)) return;
    metTextures.add(texture);
    shadows.noteTexture(texture);
    textures.note(texture, isData);
  }

  function prepare(own: Material, object: Mesh | Points): Material {
    const material = choose(own, level.value);
    if (material === own) metMaterials.add(own);
    const last =
      drawn.get(material) ??
      drawn.set(material, { material, pass: -1, shadows: undefined, slots: [], version: -1, passesLeft: 0 });
    if (last.pass === pass.id) return material;
    // Materials take turns, so that no one pass looks at them all.
    if (last.version !== material.version || --last.passesLeft < 0) {
      last.passesLeft = SLOTS_LIFETIME + (prepared.length % SLOTS_LIFETIME);
      last.slots = filledSlots(material);
      last.version = material.version;
    }
    last.pass = pass.id;
    prepared.push(last);
    shadows.noteMaterial(material);
    forEachTexture(material, noteTexture, last.slots);
    pixelUnits.convert(material, object);
    return material;
  }

  return {
    setVariants(material, variants) {
      choices.set(material, { ...variants, inUse: choices.get(material)?.inUse ?? material });
    },
    hasVariants: () => choices.keys().length > 0,
    scale(mesh, material) {
      if (metMaterials.has(material as Material)) return;
      if (!Array.isArray(material)) return pass.lend(mesh, 'material', prepare(material, mesh));
      // An array may have gaps, and may be shared between meshes.
      const chosen = material.map((own) => own && prepare(own, mesh));
      if (chosen.some((one, index) => one !== material[index])) pass.lend(mesh, 'material', chosen);
    },
    endWalk() {
      metMaterials.clear();
      metTextures.clear();
      for (const last of prepared) {
        if (last.shadows !== shadows.override) last.material.needsUpdate = true;
        last.shadows = shadows.override;
      }
      prepared.length = 0;
    },
    dispose() {
      choices.forEach((_, material) => choose(material, Infinity));
      drawn.forEach((last, material) => {
        if (last.shadows !== undefined) material.needsUpdate = true;
      });
    },
  };
}
