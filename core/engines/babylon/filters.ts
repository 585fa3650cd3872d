import type {
  AbstractEngine,
  Camera,
  EffectLayer,
  PostProcess,
  PostProcessRenderEffect,
  PostProcessRenderPipeline,
  Scene,
  VolumetricLightScatteringPostProcess,
} from '@babylonjs/core';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { createTags, hasFields, holdOff, type Loans, type Quality, type Tags, type Undo } from '../kit/index.ts';

export type Filter = PostProcess | PostProcessRenderPipeline | EffectLayer;

export interface Filters extends Tags<Filter> {
  tagFlag<Flag extends string, Tagged extends Record<Flag, boolean>>(
    this: void,
    pipeline: Tagged,
    flag: Flag,
    min: number,
    max?: number,
  ): Tagged;
  skip(scene: Scene, loans: Loans): void;
}

type Pipelines = { _renderPipelines: Record<string, { _renderEffects: Record<string, PostProcessRenderEffect> }> };

/** The switches of a `DefaultRenderingPipeline`, but for image processing, which the materials leave to it. */
const OPTIONAL_EFFECTS = ['bloom', 'chromaticAberration', 'depthOfField', 'fxaa', 'grain', 'sharpen'].map(
  (effect) => `${effect}Enabled`,
);

const never = (): boolean => false;

/** The first of a chain needs a depth buffer, and the pre-pass serves only those that run. */
function rebuildChains({ cameras, prePassRenderer }: Scene): void {
  for (const camera of cameras) for (const process of camera._postProcesses) process?.markTextureDirty();
  prePassRenderer?.markAsDirty();
}

export function createFilters(quality: Quality, level: Cvar<number>, engine: AbstractEngine): Filters {
  const off = new WeakSet<object>();
  const flags = new Map<string, Tags<Record<string, boolean>>>();
  let offCount = 0;
  /** The scenes whose chains have been rebuilt since a filter was last switched. */
  let rebuilt = new WeakSet<Scene>();

  function switchOff(filter: Filter): Undo {
    off.add(filter);
    offCount++;
    rebuilt = new WeakSet();
    return () => {
      off.delete(filter);
      offCount--;
      rebuilt = new WeakSet();
      engine.scenes.forEach(rebuildChains);
    };
  }

  /** A pipeline makes its post-processes anew whenever one of its options changes. */
  function processesOfPipelines(scene: Scene, camera: Camera): PostProcess[] {
    const manager = scene._postProcessRenderPipelineManager as unknown as Pipelines | undefined;
    return Object.values(manager?._renderPipelines ?? {})
      .filter((pipeline) => off.has(pipeline))
      .flatMap((pipeline) => Object.values(pipeline._renderEffects))
      .flatMap((effect) => effect.getPostProcesses(camera) ?? []);
  }

  const tags = createTags(level, switchOff);
  const tagFlag: Filters['tagFlag'] = (pipeline, flag, min, max) => {
    if (!flags.has(flag))
      flags.set(
        flag,
        createTags(level, (target) => holdOff(target, flag)),
      );
    return flags.get(flag)!.tag(pipeline, min, max);
  };

  return {
    tag(filter, min, max) {
      if (!('imageProcessingEnabled' in filter)) return tags.tag(filter, min, max);
      for (const flag of OPTIONAL_EFFECTS) tagFlag(filter as unknown as Record<string, boolean>, flag, min, max);
      return filter;
    },
    tagFlag,
    hasAny: () => tags.hasAny() || flags.size > 0,
    skip(scene, loans) {
      if (!offCount || !scene.cameras.every((one) => hasFields(quality, 'Skipping filters', one, '_postProcesses')))
        return;
      for (const layer of scene.effectLayers ?? []) if (off.has(layer)) loans.lend(layer, 'isEnabled', false);
      // Not sooner, or a check of readiness would have the pre-pass go by the chains as they are without the loans.
      if (!rebuilt.has(scene)) rebuildChains(scene);
      rebuilt.add(scene);
      for (const camera of scene.cameras) {
        const ofPipelines = processesOfPipelines(scene, camera);
        // A gap is how Babylon.js itself leaves one out, and it keeps the order of the rest.
        camera._postProcesses.forEach((process, index, chain) => {
          if (!process || !(off.has(process) || ofPipelines.includes(process))) return;
          loans.lend(chain, index, null);
          // A volumetric light draws the scene once more, into a target that only it reads.
          const target = (process as Partial<VolumetricLightScatteringPostProcess>).getPass?.();
          if (target) loans.lend(target, '_shouldRender', never);
        });
      }
    },
    dispose() {
      for (const { dispose } of [tags, ...flags.values()]) dispose();
    },
  };
}
