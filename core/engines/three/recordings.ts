import type { Object3D } from 'three';
import type { BundleGroup } from 'three/webgpu';
import type { Extension } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { threeCvars, type ThreeCvars } from './cvars.ts';
import type { ThreeRenderer } from './renderer.ts';
import type { Scaler } from './scaler.ts';
import { isCaster, redrawShadow } from './shadows.ts';

const isBundle = (object: Object3D): object is BundleGroup => (object as BundleGroup).isBundleGroup;

/** three may draw a light's shadow or a bundle of WebGPU draws once and then reuse it, so each is drawn again after a change. */
export function refreshRecordings({ cvar }: Extension<ThreeCvars>, renderer: ThreeRenderer): Scaler {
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
    visitNode(object) {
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
