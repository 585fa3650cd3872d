import type { Material, Object3D, WebGLRenderer } from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import { intercept } from '../../kernel/support/index.ts';
import {
  attachTo,
  followLoop,
  reportUnsupported,
  undoAll,
  untagged,
  type Loop,
  type Quality,
  type Tag,
  type Undo,
} from '../kit/index.ts';
import { governCanvas } from './canvas.ts';
import { threeCvars, type ThreeCvars } from './cvars.ts';
import { hasDetailTag, scaleDetail, tagDetail } from './detail.ts';
import { scaleDraws } from './draw-lists.ts';
import { createFilters, type Filter } from './filters.ts';
import { scaleMinLod } from './min-lod.ts';
import { Pass } from './pass.ts';
import { refreshRecordings } from './recordings.ts';
import { isWebGlRenderer, kindOf, OLDEST, revisionOf, supportsThree, type ThreeRenderer } from './renderer.ts';
import { scaleScenes } from './scenes.ts';
import { scaleShadows } from './shadows.ts';
import { scaleTextures } from './texture-limits.ts';
import { scaleVariants, type Variants } from './variants.ts';
import { scaleViewDistance } from './view-distance.ts';

export { threeCvars, type Filter, type Variants };

export interface ThreeOptions {
  /** Told each pixel ratio that the renderer is given. Only under WebGPU do the game's own targets need to follow it. */
  onPixelRatio?: (ratio: number) => void;
}

export interface ThreeAdapter extends Extension<ThreeCvars> {
  /** Draws the object only from this `r.DetailMode` up, and no higher than `max`. Returns it. */
  detail: Tag<Object3D>;
  /** Names what to draw in place of a material, on every mesh that has it, below `r.MaterialQualityLevel` 2. */
  variants(this: void, material: Material, variants: Variants): void;
  /** Runs a pass or an effect only from this `r.FilterQuality` up, and no higher than `max`. Returns it. */
  filter: Tag<Filter>;
}

/** Makes each call of the renderer's animation loop a frame, and holds the loop to `t.MaxFPS`. */
function paceAnimationLoop({ frames }: Quality, loop: Loop, renderer: WebGLRenderer): Undo {
  type Callback = Parameters<WebGLRenderer['setAnimationLoop']>[0];
  let own: Callback = null;

  const paced: Callback = (now, xrFrame) => {
    function turn(): void {
      frames.begin();
      own?.(now, xrFrame);
      frames.end();
    }
    // A headset needs every frame.
    if (renderer.xr.isPresenting) turn();
    else loop.runTurn(now, turn);
  };

  const release = intercept(renderer, 'setAnimationLoop', (setLoop, callback) => setLoop((own = callback) && paced));
  // The WebGPU renderer's callback is the same whether or not it has a loop, and it tells of one that is running.
  const other = renderer as ThreeRenderer;
  const running = !isWebGlRenderer(other) && other.initialized && other.getAnimationLoop();
  if (running) renderer.setAnimationLoop(running);
  return () => {
    release();
    if (own) renderer.setAnimationLoop(own);
  };
}

/** Scales all that a WebGL or WebGPU renderer draws, until either is disposed. */
export function attachThree(quality: Quality, renderer: ThreeRenderer, options: ThreeOptions = {}): ThreeAdapter {
  return attachTo(quality, renderer, threeCvars, (extension, detach) => {
    if (!supportsThree(renderer)) {
      const kind = kindOf(renderer);
      reportUnsupported(quality, `The ${kind} of three.js r${revisionOf(renderer)}`, `r${OLDEST[kind]}`);
      return { detail: untagged, variants() {}, filter: untagged, dispose() {} };
    }

    const loop = followLoop(quality);
    const pass = new Pass();
    const context = { quality, cvar: extension.cvar, renderer, pass };
    const variants = scaleVariants(context);
    // The scenes are wrapped first, so that the canvas has its size and the frame its values before they are scaled.
    const scenes = scaleScenes(renderer, pass, [
      scaleDetail(context),
      scaleMinLod(context),
      variants,
      scaleShadows(context),
      scaleViewDistance(context),
      scaleDraws(context),
      scaleTextures(context, () => canvas.hasScaler()),
      refreshRecordings(extension, renderer),
    ]);
    const canvas = governCanvas(quality, extension, loop, renderer as WebGLRenderer, pass, options.onPixelRatio);
    const filters = createFilters(context);
    const hasShadows = (): boolean => renderer.shadowMap.enabled;
    return {
      detail: tagDetail,
      variants: variants.set,
      filter: filters.tag,
      uses: {
        ...canvas.uses,
        'r.Shadow.Enable': hasShadows,
        'r.Shadow.MaxResolution': hasShadows,
        'r.Shadow.Type': hasShadows,
        'r.DetailMode': () => scenes.some(hasDetailTag),
        'r.MinLOD': () => scenes.some((object) => 'isLOD' in object),
        'r.MaterialQualityLevel': variants.hasAny,
        'r.FilterQuality': filters.hasAny,
      },
      dispose: undoAll(
        paceAnimationLoop(quality, loop, renderer as WebGLRenderer),
        canvas.dispose,
        scenes.dispose,
        filters.dispose,
        loop.dispose,
        intercept(renderer, 'dispose', (dispose) => (detach(), dispose())),
      ),
    };
  });
}
