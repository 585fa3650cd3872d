// What a draw reads: notes how each target is used, and tells the program the sizes that it has to convert.
import { readsData, type Program } from './programs.ts';
import type { Resampler } from './resampler.ts';
import { MAX_SIZES } from './shaders.ts';
import { isFreshScreen, noteRead } from './sizing.ts';
import { isSameSize, type Sampler, type State, type Surface } from './state.ts';

export interface Inputs {
  /** Says whether the draw reads this frame's picture of the whole screen. */
  note(program: Program, target: Surface): boolean;
  setUniforms(program: Program, target: Surface): void;
}

export function watchInputs(state: State, { restore }: Resampler): Inputs {
  const { raw, textures } = state;
  const sizes = new Int32Array(4 * MAX_SIZES);

  const textureOf = ({ unit, isCube }: Sampler): Surface | undefined => textures[2 * unit + (isCube ? 1 : 0)];

  /** The texture of a sampler whose size the shader depends on. */
  function measuredBy(sampler: Sampler): Surface | undefined {
    const texture = sampler.isCube ? undefined : textureOf(sampler);
    return sampler.countsTexels || (sampler.picksMipmaps && texture?.hasMipmaps) ? texture : undefined;
  }

  /** A shader knows a texture only by its real size. */
  function isAmbiguous(texture: Surface, samplers: Sampler[]): boolean {
    for (let index = 0; index < samplers.length; index++) {
      const other = measuredBy(samplers[index]!);
      if (other && isSameSize(other.real, texture.real) && !isSameSize(other, texture)) return true;
    }
    return false;
  }

  function listSizes(samplers: Sampler[]): void {
    sizes.fill(0);
    for (let index = 0; index < samplers.length; index++) {
      const texture = measuredBy(samplers[index]!);
      if (!texture?.isScaled) continue;
      let at = 0;
      while (sizes[at] && (sizes[at] !== texture.real.width || sizes[at + 1] !== texture.real.height)) at += 4;
      if (at < sizes.length && !isAmbiguous(texture, samplers)) writeSizes(sizes, at, texture);
      else {
        texture.keep('cannot be told from another in a shader');
        state.onSample?.(texture, { ...samplers[index]!, isData: true });
        restore(texture);
      }
    }
  }

  return {
    note({ samplers, uniforms }, target) {
      let readsScreen = false;
      state.dataUnits = 0;
      for (let index = 0; index < samplers.length; index++) {
        const sampler = samplers[index]!;
        const texture = textureOf(sampler);
        if (readsData(sampler)) state.dataUnits |= 1 << sampler.unit;
        if (!texture || !(texture.isWatched || readsData(sampler))) continue;
        if (state.filters[sampler.unit]?.isNearest) texture.isNearest = true;
        state.onSample?.(texture, sampler);
        noteRead(state, texture, target, sampler);
        readsScreen ||= !sampler.isBatched && isFreshScreen(state, texture);
        if (sampler.isData && texture.writtenAt >= 0) restore(texture);
      }
      if (uniforms.sizes) listSizes(samplers);
      return readsScreen;
    },
    setUniforms({ uniforms, setFor }, target) {
      if (uniforms.sizes && adopt(setFor.textures, sizes)) raw.uniform4iv(uniforms.sizes, sizes);
      if (!uniforms.pixel && !uniforms.point) return;
      if (target.isScaled) writeSizes(sizes, 0, target);
      else sizes.fill(0);
      if (!adopt(setFor.surface, sizes)) return;
      const across = target.width / target.real.width || 1;
      raw.uniform4f(uniforms.pixel, across - 1, (target.height / target.real.height || 1) - 1, 0, 0);
      raw.uniform1f(uniforms.point, 1 / across - 1);
    },
  };
}

function writeSizes(list: Int32Array, at: number, { real, width, height }: Surface): void {
  list[at] = real.width;
  list[at + 1] = real.height;
  list[at + 2] = width;
  list[at + 3] = height;
}

/** Copies as many values as `held` has room for, and says whether any was new. */
function adopt(held: Int32Array, values: Int32Array): boolean {
  let isNew = false;
  for (let at = 0; at < held.length; at++) {
    isNew ||= held[at] !== values[at];
    held[at] = values[at]!;
  }
  return isNew;
}
