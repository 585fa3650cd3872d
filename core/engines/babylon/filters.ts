import type {
  AbstractEngine,
  Camera,
  EffectLayer,
  PostProcess,
  PostProcessRenderEffect,
  PostProcessRenderPipeline,
  Scene,
} from '@babylonjs/core';
import type { Cvar } from '../../runtime/index.ts';
import type { Undo } from '../adapter.ts';
import { holdOff, type Loans } from '../loans.ts';
import { createTags, type Tags } from '../tags.ts';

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

export function createFilters(level: Cvar<number>, engine: AbstractEngine): Filters {
  const off = new WeakSet<object>();
  const flags = new Map<string, Tags<Record<string, boolean>>>();
  let offCount = 0;

  /** The first of a chain needs a depth buffer, and the pre-pass serves only those that run. */
  function rebuildChains(): void {
    for (const { cameras, prePassRenderer } of engine.scenes) {
      for (const camera of cameras) for (const process of camera._postProcesses) process?.markTextureDirty();
      prePassRenderer?.markAsDirty();
    }
  }

  function switchOff(filter: Filter): Undo {
    if ('renderingGroupId' in filter) return holdOff(filter, 'isEnabled');
    off.add(filter);
    offCount++;
    rebuildChains();
    return () => {
      off.delete(filter);
      offCount--;
      rebuildChains();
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
  return {
    tag: tags.tag,
    tagFlag(pipeline, flag, min, max) {
      if (!flags.has(flag)) flags.set(flag, createTags(level, (target) => holdOff(target, flag)));
      return flags.get(flag)!.tag(pipeline, min, max);
    },
    skip(scene, loans) {
      if (!offCount) return;
      for (const camera of scene.cameras) {
        const ofPipelines = processesOfPipelines(scene, camera);
        // A gap is how Babylon.js itself leaves one out, and it keeps the order of the rest.
        camera._postProcesses.forEach((process, index, chain) => {
          if (process && (off.has(process) || ofPipelines.includes(process))) loans.lend(chain, index, null);
        });
      }
    },
    dispose() {
      for (const { dispose } of [tags, ...flags.values()]) dispose();
    },
  };
}
