import { IterableWeakMap } from '../kernel/support/index.ts';
import { addLayer, beneath } from './layer.ts';
import { boundObject, whileBound, type Gl } from './state.ts';

const MAX_ANISOTROPY = 0x84fe;

/** Returns how to set the limit, which holds for textures and samplers, old and new. */
export function capAnisotropy(gl: Gl): (limit: number) => void {
  const below = beneath(gl);
  /** What the game asked of each texture or, where there is no target, of each sampler. */
  const asked = new IterableWeakMap<object, { target: number; value: number }>();
  let limit = Infinity;

  function capped(holder: object | null, target: number, value: number): number {
    if (holder && (value > 1 || asked.has(holder))) asked.set(holder, { target, value });
    return Math.min(value, limit);
  }

  const onTexture = (name: 'texParameterf' | 'texParameteri') => (target: number, key: number, value: number) =>
    below[name](target, key, key === MAX_ANISOTROPY ? capped(boundObject(below, target), target, value) : value);

  const onSampler =
    (name: 'samplerParameterf' | 'samplerParameteri') => (sampler: object, key: number, value: number) =>
      below[name](sampler, key, key === MAX_ANISOTROPY ? capped(sampler, 0, value) : value);

  function apply({ target, value }: { target: number; value: number }, holder: object): void {
    // Using one that has been deleted would leave an error for the game to find.
    if (!(target ? below.isTexture(holder) : below.isSampler(holder))) return;
    if (!target) return below.samplerParameterf(holder, MAX_ANISOTROPY, Math.min(value, limit));
    whileBound(below, { object: holder, kind: target }, () =>
      below.texParameterf(target, MAX_ANISOTROPY, Math.min(value, limit)),
    );
  }

  addLayer(gl, {
    texParameterf: onTexture('texParameterf'),
    texParameteri: onTexture('texParameteri'),
    samplerParameterf: onSampler('samplerParameterf'),
    samplerParameteri: onSampler('samplerParameteri'),
  });
  return (next) => {
    if (next === limit) return;
    limit = next;
    asked.forEach(apply);
  };
}
