// What the HUD, the panel's timeline and the price list see of the probe.
import type { Breakdown, Resource } from '../../core/devtools/protocol/index.ts';

/** A frame's work. A figure that cannot be seen is `NaN`, never 0. */
export interface Counts {
  draws: number;
  triangles: number;
  /** These three are `NaN` unless a watcher asks for `details`. */
  textureSwitches: number;
  programSwitches: number;
  uploadedBytes: number;
  /** Shader programs linked, and pipelines made. */
  compiles: number;
  /** There were more draws than `draws`, as on a canvas in a worker. */
  moreDraws: boolean;
  /** There were more triangles than `triangles`, as in an indirect draw. */
  moreTriangles: boolean;
}

/** An animation frame in which the page drew, or a game called `beginFrame()`. Times are in milliseconds. */
export interface FrameSample extends Counts {
  /** On the clock of `performance.now()`. */
  start: number;
  /** Since the start of the frame before; `NaN` for the first, and for the first after the page was hidden. */
  interval: number;
  /** In the page's animation frame callbacks, or else between `beginFrame()` and `endFrame()`. */
  cpu: number;
  /** Of the latest frame whose timer queries have finished, a few frames back; `NaN` if none did during this one. */
  gpu: number;
  /** Estimated bytes of textures, render targets and buffers. */
  memory: number;
  /** Of all its passes together. */
  pixels: number;
  /** In real pixels, of the pass that draws the scene. `NaN` if nothing was drawn to a canvas. */
  sceneWidth: number;
  sceneHeight: number;
}

/** Estimated bytes. */
export interface Memory {
  textures: number;
  renderTargets: number;
  buffers: number;
  /** There is more than this: it is in a worker, or was allocated before the probe came. */
  more: boolean;
}

/** What costs the page something, and so is measured only while someone asks. */
export interface Wants {
  /** Runs timer queries. */
  gpu?: boolean;
  /** Counts switches and uploads. */
  details?: boolean;
}

export interface Recorder {
  /** The frame that a watcher is being told of. It must be called for each. */
  take(): Breakdown;
  stop(this: void): void;
}

export interface Probe {
  /**
   * Calls the listener for each frame, as the next begins. The sample is one object, reused: copy what you keep.
   * Returns how to stop.
   */
  watch(this: void, listener: (sample: Readonly<FrameSample>) => void, wants?: Wants): () => void;
  memory(this: void): Memory;
  /** What holds the memory of this thread, largest first. */
  resources(this: void): Resource[];
  /** Learns what shaders call the resources that they read, which slows a few draws. Returns how to stop. */
  learnNames(this: void): () => void;
  /** Starts taking note of each draw's pass and mesh, which slows it. */
  recordBreakdowns(this: void): Recorder;
  /** Whether the page renders with WebGL or WebGPU, or has handed a canvas to a worker. */
  seesRenderer(this: void): boolean;
  /** The largest canvas that the page is known to render to. */
  canvas(this: void): HTMLCanvasElement | OffscreenCanvas | undefined;
  /** Takes in the frames that a worker reports on the other end of this port. Returns how to forget its last one. */
  listenTo(this: void, port: MessagePort): () => void;
}
