import type { Light, LightShadow, Object3D, ShadowMapType } from 'three';
import type { Extension } from '../../runtime/api.ts';
import { Ledger } from '../ledger.ts';
import type { ThreeCvars } from './cvars.ts';
import type { Pass, ThreeRenderer } from './pass.ts';

/** three's `BasicShadowMap`, `PCFShadowMap` and `VSMShadowMap`. */
const TYPES: Record<string, ShadowMapType | undefined> = { basic: 0, pcf: 1, vsm: 3 };

type Caster = Light & { shadow: LightShadow };

export interface Shadows {
  scaleRenderer(): void;
  scale(light: Caster): void;
  dispose(this: void): void;
}

export const isCaster = (object: Object3D): object is Caster => object.castShadow && 'shadow' in object;

/** For a game that draws its shadows only once. */
export function redrawShadow({ shadow }: Caster, renderer: ThreeRenderer): void {
  shadow.needsUpdate = true;
  if ('needsUpdate' in renderer.shadowMap) renderer.shadowMap.needsUpdate = true;
}

export function createShadows({ cvar }: Extension<ThreeCvars>, renderer: ThreeRenderer, pass: Pass): Shadows {
  const enable = cvar('r.Shadow.Enable');
  const type = cvar('r.Shadow.Type');
  const maxResolution = cvar('r.Shadow.MaxResolution');
  /** What each light's map was made for. A width of 0 is no map. */
  const maps = new Ledger<Caster, { width: number; type: ShadowMapType }>();

  function renew(light: Caster): void {
    redrawShadow(light, renderer);
    // The WebGPU renderer's nodes own their maps, and resize and free them by themselves.
    if (!('isWebGLRenderer' in renderer)) return;
    light.shadow.dispose();
    light.shadow.map = light.shadow.mapPass = null;
  }

  return {
    scaleRenderer() {
      pass.lend(renderer.shadowMap, 'type', TYPES[type.value] ?? renderer.shadowMap.type);
    },
    scale(light) {
      const { mapSize } = light.shadow;
      const scale = Math.min(1, (maxResolution.value || Infinity) / Math.max(mapSize.x, mapSize.y));
      pass.lend(mapSize, 'x', Math.ceil(mapSize.x * scale));
      pass.lend(mapSize, 'y', Math.ceil(mapSize.y * scale));
      // Unlike `shadowMap.enabled`, this makes both renderers build their shaders again.
      pass.lend(light, 'castShadow', enable.value);

      const width = enable.value ? mapSize.x : 0;
      const made = maps.get(light);
      if (made?.width === width && made.type === renderer.shadowMap.type) return;
      maps.set(light, { width, type: renderer.shadowMap.type });
      renew(light);
    },
    dispose: () => maps.forEach((_, light) => renew(light)),
  };
}
