import { IterableWeakMap } from '../../core/kernel/support/index.ts';
import { boundTo, each, observe, webGlPrototypes, type Gl } from '../probe/index.ts';
import type { Lever } from './lever.ts';

const MAX_ANISOTROPY = 0x84fe;

/** What the page asked of a texture or, where there is no target, of a sampler. */
interface Request {
  gl: Gl;
  target?: number;
  value: number;
}

/** Limits the anisotropy of WebGL's textures and samplers, old and new. A limit of 0 is off. */
export function hookAnisotropy(): Lever {
  const requests = new IterableWeakMap<object, Request>();
  let limit = Infinity;
  let isApplying = false;
  let isAsked = false;

  function apply(holder: object, { gl, target, value }: Request): void {
    // Binding a deleted texture would leave an error for the page to find.
    if (!(target ? gl.isTexture(holder) : gl.isSampler(holder))) return;
    isApplying = true;
    if (target) {
      const bound = boundTo(gl, target);
      gl.bindTexture(target, holder);
      gl.texParameterf(target, MAX_ANISOTROPY, Math.min(value, limit));
      gl.bindTexture(target, bound);
    } else gl.samplerParameterf(holder, MAX_ANISOTROPY, Math.min(value, limit));
    isApplying = false;
  }

  function note(holder: object | null, request: Request): void {
    if (!holder) return;
    requests.set(holder, request);
    isAsked ||= request.value > 1;
    if (request.value > limit) apply(holder, request);
  }

  for (const prototype of webGlPrototypes()) {
    observe(prototype, {
      ...each('texParameterf texParameteri', function (this: Gl, target: number, name: number, value: number) {
        if (name === MAX_ANISOTROPY && !isApplying) note(boundTo(this, target), { gl: this, target, value });
      }),
      ...each('samplerParameterf samplerParameteri', function (this: Gl, sampler: object, name: number, value: number) {
        if (name === MAX_ANISOTROPY && !isApplying) note(sampler, { gl: this, value });
      }),
    });
  }

  return {
    pull(next) {
      limit = next || 1;
      requests.forEach((request, holder) => request.value > 1 && apply(holder, request));
    },
    isFollowed: () => isAsked,
    otherwise: 'no WebGL texture has been seen to ask for anisotropic filtering',
  };
}
