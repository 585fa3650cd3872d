import type { Object3D } from 'three';
import type { BundleGroup } from 'three/webgpu';
import type { Extension } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { threeCvars, type ThreeCvars } from './cvars.ts';
import type { ThreeRenderer } from './renderer.ts';
import { isCaster, redrawShadow } from './shadows.ts';

/** What three may draw once and then reuse: a light's shadow, and a bundle of WebGPU draws. */
export interface Recordings {
  /** Has the object drawn again, if it is such a thing and a cvar has moved since it last was. */
  refresh(object: Object3D): void;
  dispose(this: void): void;
}

const isBundle = (object: Object3D): object is BundleGroup => (object as BundleGroup).isBundleGroup;

export function watchRecordings({ cvar }: Extension<ThreeCvars>, renderer: ThreeRenderer): Recordings {
  const drawnAt = new IterableWeakMap<Object3D, number>();
  const own = Object.entries(threeCvars.cvars).filter(([name]) => name !== 'r.FilterQuality');
  // Where nothing is taken away, a shadow that the game has baked stays as it is.
  let revision = own.every(([name, declared]) => cvar(name as keyof ThreeCvars).value === declared.default) ? 0 : 1;
  const names = [...own.map(([name]) => name), 'r.MaxAnisotropy', 'r.MaxTextureSize'] as (keyof ThreeCvars)[];
  const subscriptions = names.map((name) => cvar(name).subscribe(() => revision++));

  function redraw(object: Object3D): void {
    if (isBundle(object)) object.needsUpdate = true;
    else if (isCaster(object)) redrawShadow(object, renderer);
  }

  return {
    refresh(object) {
      if (!(isCaster(object) || isBundle(object)) || drawnAt.get(object) === revision) return;
      drawnAt.set(object, revision);
      if (revision || isBundle(object)) redraw(object);
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      drawnAt.forEach((at, object) => (at || isBundle(object)) && redraw(object));
    },
  };
}
