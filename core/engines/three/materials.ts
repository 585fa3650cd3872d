import type { Material, Mesh, ShaderMaterial, Texture } from 'three';
import type { Extension } from '../../runtime/api.ts';
import { Ledger } from '../ledger.ts';
import type { ThreeCvars } from './cvars.ts';
import type { Pass, ThreeRenderer } from './pass.ts';
import { evict, type Textures } from './textures.ts';

/** Cheaper materials to draw in place of one. Without `low`, `medium` serves for both. */
export interface Variants {
  low?: Material;
  medium?: Material;
}

export interface Materials {
  setVariants(this: void, material: Material, variants: Variants): void;
  scale(mesh: Mesh): void;
  dispose(this: void): void;
}

const slotsOf = new WeakMap<Material, string[]>();
const isTexture = (value: unknown): value is Texture => (value as Texture | null)?.isTexture === true;

function forEachTexture(material: Material, visit: (texture: Texture) => void): void {
  let slots = slotsOf.get(material);
  if (!slots) slotsOf.set(material, (slots = Object.keys(material).filter((key) => /(map|matcap)$/i.test(key))));
  for (const slot of slots) {
    const value: unknown = material[slot as keyof Material];
    if (isTexture(value)) visit(value);
  }
  const { uniforms } = material as ShaderMaterial;
  for (const name in uniforms) {
    const value: unknown = uniforms[name]?.value;
    if (isTexture(value)) visit(value);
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
  renderer: ThreeRenderer,
  pass: Pass,
  textures: Textures,
): Materials {
  const level = cvar('r.MaterialQualityLevel');
  const choices = new Ledger<Material, Variants & { inUse: Material }>();
  const drawn = new WeakMap<Material, { pass: number; shadowType: number }>();

  function choose(material: Material, wanted: number): Material {
    const choice = choices.get(material);
    if (!choice) return material;
    const chosen = (wanted === 0 && choice.low) || (wanted <= 1 && choice.medium) || material;
    if (chosen !== choice.inUse) retire(choice.inUse, chosen);
    return (choice.inUse = chosen);
  }

  function prepare(own: Material): Material {
    const material = choose(own, level.value);
    const shadowType = renderer.shadowMap.type;
    let last = drawn.get(material);
    if (!last) drawn.set(material, (last = { pass: -1, shadowType }));
    if (last.pass === pass.id) return material;
    // The WebGL renderer sees to this only in the first scene that it draws after the change.
    if (last.shadowType !== shadowType) material.needsUpdate = true;
    last.pass = pass.id;
    last.shadowType = shadowType;
    forEachTexture(material, textures.scale);
    return material;
  }

  return {
    setVariants(material, variants) {
      choices.set(material, { ...variants, inUse: choices.get(material)?.inUse ?? material });
    },
    scale(mesh) {
      const { material } = mesh;
      if (!Array.isArray(material)) return pass.lend(mesh, 'material', prepare(material));
      // An array may have gaps, and may be shared between meshes.
      const chosen = material.map((own) => own && prepare(own));
      if (chosen.some((one, index) => one !== material[index])) pass.lend(mesh, 'material', chosen);
    },
    dispose: () => choices.forEach((_, material) => choose(material, Infinity)),
  };
}
