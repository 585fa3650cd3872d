import type {
  Camera,
  DirectionalLight,
  Light,
  LightShadow,
  Material,
  Object3D,
  Scene,
  ShadowMapType,
  Texture,
} from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import type { Undo } from '../kit/index.ts';
import type { ThreeCvars } from './cvars.ts';
import { Pass } from './pass.ts';
import { isWebGlRenderer, revisionOf, type ThreeRenderer } from './renderer.ts';

/** three's `BasicShadowMap`, `PCFShadowMap` and `VSMShadowMap`. */
const TYPES = { basic: 0, pcf: 1, vsm: 3 } as const;

/** How far a filter reaches for its samples, in texels, and the steepest slope to the light that is worth clearing. */
const FILTER_REACH = 2.5;
const STEEPEST_SLOPE = 8;

/** Before this revision, three's CSM lights a scene once for each cascade when shadows are off. */
const CSM_MENDED = 160;

type Caster = Light & { shadow: LightShadow };

/** What the adapter has put in place of the game's own kind of shadow. Shaders are built for it. */
export type ShadowOverride = ShadowMapType | 'off' | undefined;

export interface Shadows {
  override: ShadowOverride;
  noteLight(light: Caster): void;
  /** These two look for what would be wrong without shadows, in which case they stay on. */
  noteMaterial(material: Material): void;
  noteTexture(texture: Texture): void;
  scaleNoted(camera: Camera): void;
  dispose: Undo;
}

export const isCaster = (object: Object3D): object is Caster => object.castShadow && 'shadow' in object;

/** For a game that draws its shadows only once. */
export function redrawShadow({ shadow }: Caster, renderer: ThreeRenderer): void {
  shadow.needsUpdate = true;
  if ('needsUpdate' in renderer.shadowMap) renderer.shadowMap.needsUpdate = true;
}

/**
 * The author's biases keep surfaces from shadowing themselves at the author's size of texel, so they grow with the
 * texel. They grow no further than it needs where that is known, since a bias also parts a shadow from its caster.
 */
function lendBiases(pass: Pass, light: Caster, growth: number): void {
  const { shadow } = light;
  let [enoughBias, enoughNormalBias] = [Infinity, Infinity];
  if ((light as DirectionalLight).isDirectionalLight) {
    const { left, right, top, bottom, near, far, zoom } = (light as DirectionalLight).shadow.camera;
    const texel = Math.max((right - left) / shadow.mapSize.x, (top - bottom) / shadow.mapSize.y) / zoom;
    enoughNormalBias = texel * FILTER_REACH * Math.max(1, shadow.radius);
    enoughBias = (enoughNormalBias * STEEPEST_SLOPE) / (far - near);
  }
  const grown = (own: number, enough: number): number => Math.max(own, Math.min(own * growth, enough));
  if (shadow.bias < 0) pass.lend(shadow, 'bias', -grown(-shadow.bias, enoughBias));
  pass.lend(shadow, 'normalBias', grown(shadow.normalBias, enoughNormalBias));
}

/** Resizes a WebGL renderer's map, which frees it. It stays the same object, in case the game holds on to it. */
function resizeMap(shadow: LightShadow, { x, y }: { x: number; y: number }, extents = shadow.getFrameExtents()): void {
  const isCube = !!shadow.map && 'isWebGLCubeRenderTarget' in shadow.map;
  for (const map of [shadow.map, shadow.mapPass]) {
    map?.setSize(isCube ? x : x * extents.x, isCube ? x : y * extents.y);
    map?.dispose();
  }
}

function dropMap(shadow: LightShadow): void {
  shadow.dispose();
  shadow.map = shadow.mapPass = null;
}

export function createShadows({ cvar }: Extension<ThreeCvars>, renderer: ThreeRenderer, pass: Pass): Shadows {
  const enable = cvar('r.Shadow.Enable');
  const type = cvar('r.Shadow.Type');
  const maxResolution = cvar('r.Shadow.MaxResolution');
  /** What has been done to each light's map. A limit of 0 is none. */
  const maps = new IterableWeakMap<
    Caster,
    { limit: number; override: ShadowOverride; isShared?: boolean; unwatch?: Undo }
  >();
  const mapTextures = new WeakSet<Texture>();
  const noted: Caster[] = [];
  let areNeeded = false;
  let gameHasShadows = false;

  /** Games read `shadow.map` once they have drawn. Drawing no casters makes it, and freeing it leaves it no memory. */
  function makeEmptyMap(light: Caster, camera: Camera): void {
    if (!isWebGlRenderer(renderer)) return;
    const { shadow } = light;
    const loans = new Pass();
    loans.run(() => {
      loans.lend(renderer.shadowMap, 'enabled', true);
      // VSM would go on to blur the map, which takes a scene.
      if (renderer.shadowMap.type === TYPES.vsm) loans.lend(renderer.shadowMap, 'type', TYPES.basic);
      loans.lend(shadow, 'mapSize', shadow.mapSize.clone().set(1, 1));
      loans.lend(light, 'children', []);
      redrawShadow(light, renderer);
      renderer.shadowMap.render([light], light as Object3D as Scene, camera);
    });
    resizeMap(shadow, shadow.mapSize);
  }

  /** A light has one map for all renderers, and one without an adapter would draw it at the game's size. */
  const watchOtherRenderers = (light: Caster): Undo =>
    intercept(light.shadow, 'getFrameExtents', (getExtents) => {
      const made = maps.get(light)!;
      if (made.limit && !Pass.isUnderWay) {
        Object.assign(made, { limit: 0, isShared: true });
        resizeMap(light.shadow, light.shadow.mapSize, getExtents());
      }
      return getExtents();
    });

  function renew(light: Caster, before: ShadowOverride, after: ShadowOverride): void {
    redrawShadow(light, renderer);
    // The WebGPU renderer's nodes own their maps, and resize and free them by themselves.
    if (!isWebGlRenderer(renderer)) return;
    const isOfAnotherType = [before, after].some((one) => typeof one === 'number');
    if (isOfAnotherType || renderer.shadowMap.type === TYPES.vsm) dropMap(light.shadow);
    else resizeMap(light.shadow, light.shadow.mapSize);
  }

  function scaleRenderer(): void {
    const { shadowMap } = renderer;
    if (!enable.value && !areNeeded) shadows.override = 'off';
    else shadows.override = type.value === 'game' ? undefined : TYPES[type.value];
    gameHasShadows = shadowMap.enabled;
    // Taking `castShadow` from the lights instead would light a scene once for each cascade of three's CSM.
    if (shadows.override === 'off') pass.lend(shadowMap, 'enabled', false);
    else pass.lend(shadowMap, 'type', shadows.override ?? shadowMap.type);
  }

  function scaleLight(light: Caster, camera: Camera): void {
    const { shadow } = light;
    const { mapSize } = shadow;
    const { override } = shadows;
    // A node of the game's own, such as the WebGPU renderer's CSM, brings lights that are scaled in their turn.
    if (Reflect.get(shadow, 'shadowNode')) return;
    const made = maps.get(light) ?? maps.set(light, { limit: 0, override: undefined });

    const growth = Math.max(mapSize.x, mapSize.y) / (maxResolution.value || Infinity);
    const limit = growth > 1 && override !== 'off' && !made.isShared ? maxResolution.value : 0;
    if (limit) {
      pass.lend(mapSize, 'x', Math.ceil(mapSize.x / growth));
      pass.lend(mapSize, 'y', Math.ceil(mapSize.y / growth));
      // The radius is in texels, and a blur that was wide already would come apart in bands.
      if (shadow.radius > 1) pass.lend(shadow, 'radius', Math.max(1, shadow.radius / growth));
      lendBiases(pass, light, growth);
      if (isWebGlRenderer(renderer)) made.unwatch ??= watchOtherRenderers(light);
    }
    // Only this has the WebGPU renderer free the map.
    if (override === 'off' && !isWebGlRenderer(renderer)) pass.lend(light, 'castShadow', false);

    if (made.limit !== limit || made.override !== override) renew(light, made.override, override);
    made.limit = limit;
    made.override = override;
    if (override === 'off' && gameHasShadows && !shadow.map) makeEmptyMap(light, camera);
    if (shadow.map?.texture) mapTextures.add(shadow.map.texture);
    if (shadow.map?.depthTexture) mapTextures.add(shadow.map.depthTexture);
  }

  const shadows: Shadows = {
    override: undefined,
    noteLight: (light) => void noted.push(light),
    noteMaterial({ defines }) {
      if (defines?.USE_CSM) areNeeded ||= revisionOf(renderer) < CSM_MENDED;
    },
    noteTexture(texture) {
      areNeeded ||= mapTextures.has(texture);
    },
    scaleNoted(camera) {
      if (pass.depth === 1) scaleRenderer();
      for (const light of noted) scaleLight(light, camera);
      noted.length = 0;
    },
    dispose: () =>
      maps.forEach(({ limit, override, unwatch }, light) => {
        unwatch?.();
        if (limit || override !== undefined) renew(light, override, undefined);
      }),
  };
  return shadows;
}
