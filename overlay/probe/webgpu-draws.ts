import type { Counts } from './api.ts';
import { each, observe, observeResults, prototypeOf, wrap } from './hook.ts';
import type { Surfaces } from './surfaces.ts';
import { addCounts, createCounts, tally } from './tally.ts';

/** A render pass, which counts at once, or a bundle, which counts each time it is executed. */
interface Recording {
  counts: Counts;
  pipeline?: GPURenderPipeline;
  /** Unknown for a pipeline that is older than the probe. */
  topology?: GPUPrimitiveTopology;
  groups: (GPUBindGroup | null)[];
}

export function countWebGpuDraws(surfaces: Surfaces): void {
  const topologies = new WeakMap<GPURenderPipeline, GPUPrimitiveTopology>();
  const withTextures = new WeakSet<GPUBindGroup>();
  const recordings = new WeakMap<object, Recording>();
  const bundles = new WeakMap<GPURenderBundle, Counts>();

  function recordingOf(encoder: object): Recording {
    if (!recordings.has(encoder)) {
      recordings.set(encoder, { counts: encoder instanceof GPURenderPassEncoder ? tally : createCounts(), groups: [] });
    }
    return recordings.get(encoder)!;
  }

  const noteTopology = (pipeline: GPURenderPipeline, { primitive }: GPURenderPipelineDescriptor): void =>
    void topologies.set(pipeline, primitive?.topology ?? 'triangle-list');

  observeResults(prototypeOf('GPUDevice'), {
    createRenderPipeline: noteTopology,
    createRenderPipelineAsync(coming: Promise<GPURenderPipeline>, descriptor: GPURenderPipelineDescriptor) {
      // Engines reuse a descriptor, so it is read now. A rejection is for the page to handle.
      const now = { ...descriptor, primitive: { ...descriptor.primitive } };
      coming.then((pipeline) => noteTopology(pipeline, now)).catch(() => {});
    },
    createBindGroup(group: GPUBindGroup, { entries }: GPUBindGroupDescriptor) {
      const kinds = [GPUTextureView, GPUTexture];
      if (entries.some(({ resource }) => kinds.some((kind) => resource instanceof kind))) withTextures.add(group);
    },
  });

  // The asynchronous forms hold up no frame.
  observe(
    prototypeOf('GPUDevice'),
    each('createRenderPipeline createComputePipeline', () => tally.compiles++),
  );

  const observers = {
    ...each('draw drawIndexed', function (this: object, vertices: number, copies = 1) {
      const { counts, topology } = recordingOf(this);
      counts.draws++;
      if (topology === 'triangle-list') counts.triangles += Math.floor(vertices / 3) * copies;
      else if (topology === 'triangle-strip') counts.triangles += Math.max(0, vertices - 2) * copies;
      else if (!topology) counts.moreTriangles = true;
    }),
    ...each('drawIndirect drawIndexedIndirect', function (this: object) {
      const { counts } = recordingOf(this);
      counts.draws++;
      counts.moreTriangles = true;
    }),
    setPipeline(this: object, pipeline: GPURenderPipeline) {
      const recording = recordingOf(this);
      if (pipeline !== recording.pipeline) recording.counts.programSwitches++;
      recording.pipeline = pipeline;
      recording.topology = topologies.get(pipeline);
    },
    setBindGroup(this: object, index: number, group: GPUBindGroup | null) {
      const { counts, groups } = recordingOf(this);
      if (group !== groups[index] && withTextures.has(group!)) counts.textureSwitches++;
      groups[index] = group;
    },
  };
  observe(prototypeOf('GPURenderPassEncoder'), observers);
  observe(prototypeOf('GPURenderBundleEncoder'), observers);
  observeResults(prototypeOf('GPURenderBundleEncoder'), {
    finish(this: object, bundle: GPURenderBundle) {
      bundles.set(bundle, recordingOf(this).counts);
    },
  });

  observe(prototypeOf('GPURenderPassEncoder'), {
    executeBundles(executed: GPURenderBundle[]) {
      for (let index = 0; index < executed.length; index++) {
        const counts = bundles.get(executed[index]!);
        if (counts) addCounts(tally, counts);
        else tally.moreDraws = tally.moreTriangles = true;
      }
    },
    end: () => void (surfaces.worked = surfaces.everWorked = true),
  });
  // An iterator can be read only once, and both the browser and the observer above need it.
  wrap(
    prototypeOf('GPURenderPassEncoder'),
    'executeBundles',
    (original) =>
      function (executed) {
        const isIterable = !Array.isArray(executed) && Symbol.iterator in Object(executed);
        return original.call(this, isIterable ? [...(executed as Iterable<unknown>)] : executed);
      },
  );
  observe(prototypeOf('GPUCanvasContext'), {
    getCurrentTexture(this: GPUCanvasContext) {
      surfaces.present(this.canvas);
    },
  });
}
