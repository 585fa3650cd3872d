import type { AbstractEngine, Node, Scene } from '@babylonjs/core';
import type { Extension } from '../../kernel/runtime/index.ts';
import { intercept } from '../../kernel/support/index.ts';
import {
  attachTo,
  followLoop,
  Loans,
  reportUnsupported,
  scaleContext,
  undoAll,
  untagged,
  type Quality,
  type Tag,
  type Undo,
} from '../kit/index.ts';
import { babylonCvars, type BabylonCvars } from './cvars.ts';
import { createDetail } from './detail.ts';
import { scaleDrawLists } from './draw-lists.ts';
import { createFilters, type Filter, type Filters } from './filters.ts';
import { listen } from './listen.ts';
import { createParticles } from './particles.ts';
import { governRatio } from './pixel-ratio.ts';
import { scaleShadows } from './shadows.ts';

export { babylonCvars, type Filter };

export interface BabylonAdapter extends Extension<BabylonCvars> {
  /** Draws a mesh, or those under a node, only from this `r.DetailMode` up, and no higher than `max`. Returns it. */
  detail: Tag<Node>;
  /** Runs a post-process, a pipeline or an effect layer only from this `r.FilterQuality` up to `max`. Returns it. */
  filter: Tag<Filter>;
  /** As `filter`, for one switch of a pipeline, such as `bloomEnabled`. */
  filterFlag: Filters['tagFlag'];
  /** Exempts a particle system from `r.ParticleDensity`. Returns it. */
  keepParticles<System extends object>(this: void, system: System): System;
}

/** Where both the WebGL and the WebGPU engine hand a texture's anisotropy to the GPU. */
type Sampling = { _setAnisotropicLevel(target: number, texture: object, level: number): void };

const OLDEST = 6;

/** Scales every scene of an engine, present or to come, until either is disposed. */
export function attachBabylon(quality: Quality, engine: AbstractEngine): BabylonAdapter {
  return attachTo(quality, engine, babylonCvars, (extension, detach) => {
    const version = String(Reflect.get(engine.constructor, 'Version'));
    if (parseInt(version) < OLDEST) {
      reportUnsupported(quality, `Babylon.js ${version}`, `Babylon.js ${OLDEST}`);
      return { detail: untagged, filter: untagged, filterFlag: untagged, keepParticles: untagged, dispose() {} };
    }

    const { cvar } = extension;
    const maxAnisotropy = cvar('r.MaxAnisotropy');
    const loop = followLoop(quality);
    const scaling = scaleContext(quality, extension, loop, (engine as { _gl?: WebGL2RenderingContext })._gl, {
      pixelRatio: () => 1 / engine.getHardwareScalingLevel(),
      whyUnscaled: () => !!engine.customAnimationFrameRequester && 'a headset has its own resolution',
      fallBack: () =>
        undoAll(
          governRatio(quality, engine),
          intercept(engine as unknown as Sampling, '_setAnisotropicLevel', (set, target, texture, level) =>
            set(target, texture, Math.min(level, maxAnisotropy.value || 1)),
          ),
        ),
    });
    const detail = createDetail(quality, cvar('r.DetailMode'));
    const filters = createFilters(quality, cvar('r.FilterQuality'), engine);
    const particles = createParticles(cvar('r.ParticleDensity'));
    const drawLists = scaleDrawLists(quality, extension, engine);
    const scenes = new Set<Undo>();

    function scaleScene(scene: Scene): void {
      const loans = new Loans();
      const shadows = scaleShadows(quality, extension, scene, loans);
      let isLent = false;

      // A game updates and picks from inside `scene.render()`, so the loans last only while a camera draws.
      function lend(): void {
        if (isLent) return;
        isLent = true;
        shadows.scale();
        detail.hide(scene, loans);
        filters.skip(scene, loans);
        particles.thin(scene, loans);
        drawLists.open(scene, loans);
      }

      function takeBack(): void {
        isLent = false;
        loans.takeBack();
      }

      function draw(render: () => void): void {
        try {
          render();
        } finally {
          takeBack();
        }
      }

      const release: Undo = undoAll(
        intercept(scene, 'render', (render, ...args) => {
          const work = (): void => draw(() => render(...args));
          // A headset has its own loop, and needs every frame.
          if (engine.customAnimationFrameRequester) work();
          else loop.present(work);
        }),
        listen(scene.onBeforeRenderTargetsRenderObservable, lend),
        listen(scene.onBeforeCameraRenderObservable, lend),
        listen(scene.onAfterCameraRenderObservable, takeBack),
        listen(scene.onDisposeObservable, () => release()),
        takeBack,
        shadows.dispose,
        particles.watchNew(scene),
        () => scenes.delete(release),
      );
      scenes.add(release);
    }

    const hasShadows = (): boolean =>
      engine.scenes.some(({ lights }) => lights.some((light) => light.getShadowGenerators()?.size));

    engine.scenes.forEach(scaleScene);
    return {
      detail: detail.tag,
      filter: filters.tag,
      filterFlag: filters.tagFlag,
      keepParticles: particles.keep,
      // Particle systems come and go with play, so the density always counts.
      uses: {
        ...scaling.uses,
        'r.Shadow.Enable': hasShadows,
        'r.Shadow.MaxResolution': hasShadows,
        'r.DetailMode': detail.hasAny,
        'r.FilterQuality': filters.hasAny,
      },
      dispose: undoAll(
        listen(engine.onNewSceneAddedObservable, scaleScene),
        intercept(engine, 'dispose', (dispose) => (detach(), dispose())),
        () => scenes.forEach((release) => release()),
        detail.dispose,
        filters.dispose,
        particles.dispose,
        drawLists.dispose,
        scaling.dispose,
        loop.dispose,
      ),
    };
  });
}
