import { shared } from '../../core/kernel/support/index.ts';
import type { FrameSample, Memory, Probe, Wants } from './api.ts';
import { recordBreakdowns } from './breakdown.ts';
import { findFrames, type Timing } from './frames.ts';
import { createGpuClock } from './gpu-clock.ts';
import { createLedger } from './ledger.ts';
import { traceOrigins } from './origins.ts';
import { createPasses, pixelsOf, scenePassOf } from './passes.ts';
import { watchSurfaces } from './surfaces.ts';
import { addCounts, clearCounts, createCounts, tally } from './tally.ts';
import { countWebGlDetails } from './webgl-details.ts';
import { countWebGlDraws } from './webgl-draws.ts';
import { accountWebGl } from './webgl-memory.ts';
import { describeWebGl, nameByVariables } from './webgl-names.ts';
import { followWebGlTargets } from './webgl-targets.ts';
import { countWebGpuDraws } from './webgpu-draws.ts';
import { accountWebGpu } from './webgpu-memory.ts';
import { followWebGpuTargets } from './webgpu-targets.ts';
import { createWorkers, isFresh } from './workers.ts';

interface Watcher extends Wants {
  listener(sample: Readonly<FrameSample>): void;
}

function createProbe(): Probe {
  const passes = createPasses();
  const surfaces = watchSurfaces(passes);
  const ledger = createLedger();
  const gpu = createGpuClock(surfaces);
  countWebGlDraws(surfaces);
  followWebGlTargets(passes);
  accountWebGl(ledger, surfaces);
  describeWebGl(ledger);
  traceOrigins();
  countWebGpuDraws(surfaces);
  followWebGpuTargets(passes);
  accountWebGpu(ledger);

  const sample: FrameSample = {
    ...createCounts(),
    start: NaN,
    interval: NaN,
    cpu: NaN,
    gpu: NaN,
    memory: NaN,
    pixels: NaN,
    sceneWidth: NaN,
    sceneHeight: NaN,
  };
  // Replaced, never changed, so that a frame can walk it without copying.
  let watchers: Watcher[] = [];
  let hasDetails = false;
  let stopClock: (() => void) | undefined;

  const hasSilentWorker = (): boolean => surfaces.elsewhere() > workers.latest.length;
  const seesNothing = (): boolean => !surfaces.everWorked && !workers.latest.some(Boolean);

  function publish(timing: Readonly<Timing>, drawnHere: boolean): void {
    const { textures, renderTargets, buffers } = ledger.totals;
    clearCounts(sample);
    if (drawnHere) addCounts(sample, tally);
    sample.start = timing.start;
    sample.interval = timing.interval;
    sample.cpu = timing.cpu;
    sample.gpu = timing.gpu;
    sample.memory = textures + renderTargets + buffers;
    passes.flush();
    const scene = drawnHere ? scenePassOf(passes) : undefined;
    sample.pixels = drawnHere ? pixelsOf(passes) : 0;
    sample.sceneWidth = scene?.width ?? NaN;
    sample.sceneHeight = scene?.height ?? NaN;
    for (let index = 0; index < workers.latest.length; index++) {
      const frame = workers.latest[index];
      if (!isFresh(frame, timing.start)) continue;
      addCounts(sample, frame.sample);
      sample.memory += frame.sample.memory || 0;
      sample.pixels += frame.sample.pixels || 0;
      sample.sceneWidth ||= frame.sample.sceneWidth;
      sample.sceneHeight ||= frame.sample.sceneHeight;
      if (Number.isNaN(sample.gpu)) sample.gpu = frame.sample.gpu;
    }

    const blind = seesNothing();
    if (blind || hasSilentWorker()) sample.moreDraws = sample.moreTriangles = true;
    if (sample.moreDraws) sample.draws ||= NaN;
    if (sample.moreDraws) sample.pixels ||= NaN;
    if (sample.moreTriangles) sample.triangles ||= NaN;
    if (blind || surfaces.cameLate) sample.memory ||= NaN;
    if (blind || !hasDetails) sample.textureSwitches = sample.programSwitches = sample.uploadedBytes = NaN;

    const told = watchers;
    for (let index = 0; index < told.length; index++) {
      try {
        told[index]!.listener(sample);
      } catch (error) {
        console.error(error);
      }
    }
  }

  const pageFrame = { start: -Infinity };
  const startClock = findFrames(surfaces, gpu, (timing) => {
    pageFrame.start = timing.start;
    publish(timing, true);
  });
  // Where the page has no frames of its own, the first worker that has sets the pace.
  const workers = createWorkers((frame) => {
    const now = frame.sample.start;
    const pacer = workers.latest.find((other) => isFresh(other, now));
    if (frame === pacer && now - pageFrame.start > 1000) publish(frame.sample, false);
  });

  function setWatchers(next: Watcher[]): void {
    watchers = next;
    const wants = { gpu: next.some((one) => one.gpu), details: next.some((one) => one.details) };
    if (wants.details && !hasDetails) countWebGlDetails();
    hasDetails ||= wants.details;
    gpu.enable(wants.gpu);
    workers.ask(next.length ? wants : null);
    if (!next.length) stopClock?.();
    stopClock = next.length ? (stopClock ?? startClock()) : undefined;
  }

  return {
    watch(listener, wants) {
      const watcher = { ...wants, listener };
      setWatchers([...watchers, watcher]);
      return () => setWatchers(watchers.filter((other) => other !== watcher));
    },
    memory() {
      const isUnknown = seesNothing() && !surfaces.canvases().length;
      const sum: Memory = { ...ledger.totals, more: surfaces.cameLate || hasSilentWorker() || isUnknown };
      for (const { memory } of workers.latest.filter((frame) => frame !== undefined)) {
        sum.textures += memory.textures;
        sum.renderTargets += memory.renderTargets;
        sum.buffers += memory.buffers;
        sum.more ||= memory.more;
      }
      return sum;
    },
    resources: ledger.list,
    learnNames: () => surfaces.watchDraws(nameByVariables(ledger)),
    recordBreakdowns: () => recordBreakdowns(passes, surfaces, ledger),
    seesRenderer: () =>
      surfaces.everWorked ||
      workers.latest.length > 0 ||
      surfaces.canvases().some((canvas) => 'isConnected' in canvas && canvas.isConnected),
    canvas: () =>
      surfaces
        .canvases()
        .filter((canvas) => !('isConnected' in canvas) || canvas.isConnected)
        .sort((a, b) => b.width * b.height - a.width * a.height)[0],
    listenTo: workers.listenTo,
  };
}

/** Hooks WebGL, WebGPU and animation frames, once for all copies of this version in a page or worker. */
export const installProbe = (): Probe => shared('probe', createProbe);
