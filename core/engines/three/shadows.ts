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
  WebGLRenderer,
} from 'three';
import { cvar } from '../../kernel/cvars/index.ts';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import { levelsOf, type Loans, undoAll, type shadowFeature, type Undo } from '../kit/index.ts';
import { forEachTexture } from './material-textures.ts';
import { Pass } from './pass.ts';
import { isWebGlRenderer, revisionOf, type ThreeRenderer } from './renderer.ts';
import { isScreenShaped, type Context, type Scaler, type View } from './scaler.ts';

export const shadowTypeFeature = {
  cvars: {
    'r.Shadow.Type': cvar.enum('game', {
      values: ['game', 'basic', 'pcf', 'vsm'],
      help: 'How shadows are filtered; game keeps renderer.shadowMap.type',
    }),
  },
  levels: levelsOf('ShadowQuality', { 'r.Shadow.Type': ['game', 'game', 'game', 'game'] }),
};

/** three's `BasicShadowMap`, `PCFShadowMap` and `VSMShadowMap`. */
const TYPES = { basic: 0, pcf: 1, vsm: 3 } as const;

/** How far a filter reaches for its samples, in texels, and the steepest slope to the light that is worth clearing. */
const FILTER_REACH = 2.5;
const STEEPEST_SLOPE = 8;

/** Before this revision, three's CSM lights a scene once for each cascade when shadows are off. */
const CSM_MENDED = 160;

type Caster = Light & { shadow: LightShadow };

/** What the adapter has put in place of the game's own kind of shadow. Shaders are built for it. */
type ShadowOverride = ShadowMapType | 'off' | undefined;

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
function lendBiases(loans: Loans, light: Caster, growth: number): void {
  const { shadow } = light;
  let [enoughBias, enoughNormalBias] = [Infinity, Infinity];
  if ((light as DirectionalLight).isDirectionalLight) {
    const { left, right, top, bottom, near, far, zoom } = (light as DirectionalLight).shadow.camera;
    const texel = Math.max((right - left) / shadow.mapSize.x, (top - bottom) / shadow.mapSize.y) / zoom;
    enoughNormalBias = texel * FILTER_REACH * Math.max(1, shadow.radius);
    enoughBias = (enoughNormalBias * STEEPEST_SLOPE) / (far - near);
  }
  const grown = (own: number, enough: number): number => Math.max(own, Math.min(own * growth, enough));
  if (shadow.bias < 0) loans.lend(shadow, 'bias', -grown(-shadow.bias, enoughBias));
  loans.lend(shadow, 'normalBias', grown(shadow.normalBias, enoughNormalBias));
}

/** Resizes a WebGL renderer's map, which frees it. It stays the same object, in case the game holds on to it. */
function resizeMap(shadow: LightShadow, { x, y }: { x: number; y: number }, extents = shadow.getFrameExtents()): void {
  const isCube = !!shadow.map && 'isWebGLCubeRenderTarget' in shadow.map;
  for (const map of [shadow.map, shadow.mapPass]) {
    map?.setSize(isCube ? x : x * extents.x, isCube ? x : y * extents.y);
    map?.dispose();
  }
}

/** Games read `shadow.map` once they have drawn. Drawing no casters makes it, and freeing it leaves it no memory. */
function makeEmptyMap(renderer: WebGLRenderer, light: Caster, camera: Camera): void {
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

function dropMap(shadow: LightShadow): void {
  shadow.dispose();
  shadow.map = shadow.mapPass = null;
}

/**
 * Tells a bake, which may outlive the level that it was made at, from a picture that is drawn afresh. A target is the
 * latter once it is drawn a second time, of a scene and with lights that the player has seen in between.
 */
function watchBakes(renderer: ThreeRenderer): { screens: number; isBake(view: View, lights: Caster[]): boolean } {
  const lastSeen = new WeakMap<Object3D, Caster[]>();
  const firstDrawn = new WeakMap<object, number>();
  return {
    screens: 0,
    isBake(view, lights) {
      if (view.isCompiling) return false;
      if (isScreenShaped(view, renderer) || renderer.xr.isPresenting) {
        // The passes of a composer draw no scene.
        if ('isScene' in view.scene) this.screens++;
        lastSeen.set(view.scene, lights);
        return false;
      }
      if (!lights.length) return false;
      if (!firstDrawn.has(view.target!)) firstDrawn.set(view.target!, this.screens);
      return (
        firstDrawn.get(view.target!) === this.screens ||
        lights.some((light) => !lastSeen.get(view.scene)?.includes(light))
      );
    },
  };
}

/** What has been done to a light's map. */
interface MapState {
  /** 0 is none. */
  limit: number;
  override: ShadowOverride;
  /** Another renderer draws it too. */
  isShared?: boolean;
  /** How many times the screen had been drawn when a bake last used it. */
  bakedAt?: number;
  /** Under the WebGPU renderer, the map itself. */
  map?: LightShadow['map'];
  unwatch?: Undo;
}

export function scaleShadows(context: Context<typeof shadowFeature & typeof shadowTypeFeature>): Scaler {
  const { renderer } = context;
  const enable = context.cvar('r.Shadow.Enable');
  const type = context.cvar('r.Shadow.Type');
  const maxResolution = context.cvar('r.Shadow.MaxResolution');
  const bakes = watchBakes(renderer);
  const maps = new IterableWeakMap<Caster, MapState>();
  /** What each material's shaders were built for. The WebGL renderer does not notice a change. */
  const builtFor = new IterableWeakMap<Material, ShadowOverride>();
  const mapTextures = new WeakSet<Texture>();
  const views = new WeakMap<View, { lights: Caster[]; isBake: boolean; override: ShadowOverride }>();
  let lights: Caster[] = [];
  const materials: Material[] = [];
  /** The picture would be wrong without shadows, so they stay on. */
  let areNeeded = false;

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

  /** The WebGPU renderer never reads `shadow.map`, so whatever does, as god rays do, needs the shadows in it. */
  function watchReaders(light: Caster): Undo {
    const { shadow } = light;
    const made = Object.assign(maps.get(light)!, { map: shadow.map });
    Object.defineProperty(shadow, 'map', {
      get: () => ((areNeeded ||= Pass.isUnderWay), made.map),
      set(map: LightShadow['map']) {
        made.map = map;
      },
    });
    return () => Object.defineProperty(shadow, 'map', { value: made.map, writable: true });
  }

  function renew(light: Caster, before: ShadowOverride, after: ShadowOverride): void {
    redrawShadow(light, renderer);
    // The WebGPU renderer's nodes own their maps, and resize them by themselves.
    if (!isWebGlRenderer(renderer)) return after === 'off' ? maps.get(light)!.map?.dispose() : undefined;
    const isOfAnotherType = [before, after].some((one) => typeof one === 'number');
    if (isOfAnotherType || renderer.shadowMap.type === TYPES.vsm) dropMap(light.shadow);
    else resizeMap(light.shadow, light.shadow.mapSize);
  }

  function lendSize(loans: Loans, light: Caster, growth: number): void {
    const { shadow } = light;
    const { mapSize } = shadow;
    loans.lend(mapSize, 'x', Math.ceil(mapSize.x / growth));
    loans.lend(mapSize, 'y', Math.ceil(mapSize.y / growth));
    // The radius is in texels, and a blur that was wide already would come apart in bands.
    if (shadow.radius > 1) loans.lend(shadow, 'radius', Math.max(1, shadow.radius / growth));
    lendBiases(loans, light, growth);
  }

  function scaleLight(light: Caster, view: View, override: ShadowOverride, isBake: boolean): void {
    const { shadow } = light;
    // A node of the game's own, such as the WebGPU renderer's CSM, brings lights that are scaled in their turn.
    if (Reflect.get(shadow, 'shadowNode')) return;
    const made = maps.get(light) ?? maps.set(light, { limit: 0, override: undefined });
    if (isBake) made.bakedAt = bakes.screens;
    // A bake that goes on from frame to frame keeps its map in between.
    const isBaking = bakes.screens - (made.bakedAt ?? -Infinity) <= 1;
    if (isBaking && override === 'off') return;

    const growth = Math.max(shadow.mapSize.x, shadow.mapSize.y) / (maxResolution.value || Infinity);
    const limit = growth > 1 && override !== 'off' && !made.isShared && !isBaking ? maxResolution.value : 0;
    if (limit) {
      lendSize(view.drawing, light, growth);
      if (isWebGlRenderer(renderer)) made.unwatch ??= watchOtherRenderers(light);
    }
    if (!isWebGlRenderer(renderer)) made.unwatch ??= watchReaders(light);

    if (made.limit !== limit || made.override !== override) renew(light, made.override, override);
    made.limit = limit;
    made.override = override;
    if (!isWebGlRenderer(renderer)) return;
    if (override === 'off' && !shadow.map) makeEmptyMap(renderer, light, view.camera);
    if (shadow.map?.texture) mapTextures.add(shadow.map.texture);
    if (shadow.map?.depthTexture) mapTextures.add(shadow.map.depthTexture);
  }

  /** The WebGPU renderer makes a light's map only by drawing with it, so a new light has its shadow for one frame. */
  const lacksMap = (light: Caster): boolean =>
    !isWebGlRenderer(renderer) && !maps.has(light) && !Reflect.get(light.shadow, 'shadowNode') && !light.shadow.map;

  function chooseOverride(isBake: boolean): ShadowOverride {
    if (!enable.value) return areNeeded || isBake || lights.some(lacksMap) ? undefined : 'off';
    return type.value === 'game' ? undefined : TYPES[type.value];
  }

  function restore(): void {
    maps.forEach((made, light) => {
      const { limit, override } = made;
      Object.assign(made, { limit: 0, override: undefined });
      if (limit || override !== undefined) renew(light, override, undefined);
    });
    builtFor.forEach((override, material) => {
      if (override !== undefined) material.needsUpdate = true;
      builtFor.set(material, undefined);
    });
  }

  const isAsMade = (): boolean => enable.value && type.value === 'game' && !maxResolution.value;
  const noteTexture = (texture: Texture): void => void (areNeeded ||= mapTextures.has(texture));
  return {
    isIdle: () => isAsMade() || !renderer.shadowMap.enabled,
    visitNode(node) {
      if (isCaster(node)) lights.push(node);
    },
    visitMaterial(material) {
      materials.push(material);
      if (enable.value || areNeeded) return;
      if (material.defines?.USE_CSM) areNeeded = revisionOf(renderer) < CSM_MENDED;
      forEachTexture(material, noteTexture);
    },
    endWalk(view) {
      // A mirror shares its lights' maps with the view that it hangs in.
      const outer = view.outer?.scene === view.scene ? views.get(view.outer) : undefined;
      const isBake = outer?.isBake ?? bakes.isBake(view, lights);
      const override = outer ? outer.override : chooseOverride(isBake);
      views.set(view, { lights, isBake, override });
      lights = [];
      for (const material of materials.splice(0)) {
        if (builtFor.get(material) === override) continue;
        builtFor.set(material, override);
        material.needsUpdate = true;
      }
    },
    lend(view) {
      const { lights, isBake, override } = views.get(view) ?? {};
      for (const light of lights ?? []) scaleLight(light, view, override, isBake!);
      // Taking `castShadow` from the lights instead would light a scene once for each cascade of three's CSM.
      if (override === 'off') view.drawing.lend(renderer.shadowMap, 'enabled', false);
      else if (override !== undefined) view.drawing.lend(renderer.shadowMap, 'type', override);
    },
    dispose: undoAll(
      ...[enable, type, maxResolution].map((one) => one.subscribe(() => isAsMade() && restore())),
      restore,
      () => maps.forEach(({ unwatch }) => unwatch?.()),
    ),
  };
}
