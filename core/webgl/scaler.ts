// Scales a WebGL context under its engine. The game goes on seeing its own sizes. Beneath them the canvas, and each
// target that follows the screen, has fewer pixels, and whatever is measured in pixels is converted.
//
// A surface is resized just before a frame first writes to it. So a picture that is not drawn again stays as it is.
import { watchBoxes } from './boxes.ts';
import { scaleCanvas } from './canvas.ts';
import { hookDraws, hookExtensionDraws } from './draws.ts';
import { watchInputs } from './inputs.ts';
import { addLayer, beneath } from './layer.ts';
import { watchPrograms } from './programs.ts';
import { createResampler, type Resampler } from './resampler.ts';
import { watchResources } from './resources.ts';
import { noteFirstWrite, whyWhole } from './sizing.ts';
import { invalidate, isSameSize, Surface, type Gl, type Size, type State } from './state.ts';
import { createTargets } from './targets.ts';
import { convertTransfers } from './transfers.ts';

/** Whoever decides the scale. Without one, everything goes back to its own size. */
export interface Driver {
  /** How many pixels a canvas of this size is to have. It is asked for each pass. */
  sceneFor(canvas: Size): Size;
  maxSamples: number;
  /** While this is set, the driver will call `endFrame`. Otherwise a frame ends with its task. */
  isInFrame: boolean;
  /** Told before a frame's first write, and before its first to the canvas. */
  open(): void;
  present(): void;
  /** Why the canvas keeps its size whatever the settings are. Empty if it does not. */
  whyUnscaled(): string;
}

export interface Scaler {
  driver: Driver | undefined;
  /** A program that measures in pixels was made before the scaler came, so nothing can be scaled rightly. */
  readonly cameLate: boolean;
  /** Whether the game has asked for a target with samples. */
  readonly hasSamples: boolean;
  readonly state: State;
  readonly resampler: Resampler;
  endFrame(this: void): void;
  /** Calls the listener before each frame's first write. Returns how to stop. */
  onOpen(listener: () => void): () => void;
  /** Whether this frame or the last has drawn to a target of this size. */
  hasDrawnAt(size: Size): boolean;
  /** The targets that the last frame drew at full size though the canvas was scaled, each with why. */
  wholeTargets(): (Size & { why: string })[];
}

/** Two triangles. A pass that draws no more only works on another's picture. */
const QUAD = 6;
/** A context that only computes never ends a frame, and must not gather its targets for ever. */
const MAX_LISTED = 256;
const SAMPLE_ALPHA_TO_COVERAGE = 0x809e;

export function createScaler(gl: Gl): Scaler {
  const native = Object.getPrototypeOf(gl) as Gl;
  const raw = beneath(gl);
  const canvas = new Surface(null, 0);
  canvas.real.samples = Number(!!raw.getContextAttributes()?.antialias);
  const screen = { object: null, attachments: new Map(), surfaces: [canvas], hasDepth: false, isForeign: false };
  const state: State = {
    raw,
    isWebGl2: 'texStorage2D' in native,
    canvas,
    surfaces: new WeakMap(),
    frame: 0,
    drawTo: screen,
    readFrom: screen,
    textures: [],
    filters: [],
    dataUnits: 0,
    isPassStale: true,
    areInputsStale: true,
  };
  const resampler = createResampler(state);
  const resources = watchResources(gl, state, resampler);
  const programs = watchPrograms(gl, state);
  const inputs = watchInputs(state, resampler);
  const targets = createTargets(state, resampler);
  const boxes = watchBoxes(state);

  /** Where geometry is noted in a pass that has no depth buffer, and so draws no scene. */
  const nowhere = new Surface(null, 0);
  let sceneTarget = nowhere;
  const drawn = { now: [] as Surface[], count: 0, last: [] as Surface[], lastCount: 0 };
  const openListeners = new Set<() => void>();
  let isOpen = false;
  let isPresented = false;
  let maxSamples = Infinity;
  /** Cut-outs that are made of samples would be solid without them. */
  let needsSamples = false;

  const scene = (): Size => scaler.driver?.sceneFor(canvas) ?? canvas;

  function openFrame(): void {
    isOpen = true;
    if (openListeners.size) for (const listener of openListeners) listener();
    scaler.driver?.open();
    maxSamples = needsSamples ? Infinity : (scaler.driver?.maxSamples ?? Infinity);
    if (!scaler.driver?.isInFrame) queueMicrotask(endFrame);
  }

  function endFrame(): void {
    isOpen = false;
    invalidate(state);
    // Work that shows nothing, such as a bake in steps, is part of the next frame that does.
    if (!isPresented) return;
    isPresented = false;
    state.frame++;
    const { now, last, count } = drawn;
    drawn.now = last;
    drawn.last = now;
    drawn.lastCount = count;
    drawn.count = 0;
    resampler.sweep();
    state.onFrameEnd?.();
  }

  const covers = (target: Surface, isDraw: boolean): boolean =>
    boxes.cover(target, isDraw) && !(isDraw && raw.isEnabled(raw.BLEND));

  function beginCanvasPass(fillsColour: boolean, isDraw: boolean): void {
    if (!isPresented) scaler.driver?.present();
    isPresented = true;
    if (canvas.writtenAt !== state.frame) element.fit(scene(), fillsColour && covers(canvas, isDraw));
    canvas.writtenAt = state.frame;
  }

  function beginTargetPass(target: Surface, replaces: boolean, isDraw: boolean): void {
    if (target.writtenAt !== state.frame) {
      noteFirstWrite(state, target, replaces && covers(target, isDraw));
      if (drawn.count < MAX_LISTED) drawn.now[drawn.count++] = target;
    }
    scaler.hasSamples ||= target.samples > 0;
    targets.fit(state.drawTo, scene(), maxSamples);
    for (const surface of state.drawTo.surfaces) {
      surface.writtenAt = state.frame;
      surface.isWatched = true;
    }
  }

  function beginPass(replaces: boolean, fillsColour: boolean, isDraw: boolean): void {
    if (!isOpen) openFrame();
    element.refresh();
    const target = state.drawTo.surfaces[0] ?? nowhere;
    if (target === canvas) beginCanvasPass(fillsColour, isDraw);
    else if (target !== nowhere) beginTargetPass(target, replaces, isDraw);
    sceneTarget = state.drawTo.hasDepth ? target : nowhere;
    boxes.send(target);
    state.isPassStale = false;
  }

  function prepareDraw(): void {
    const program = programs.current();
    const target = state.drawTo.surfaces[0] ?? nowhere;
    scaler.cameLate ||= !!program?.isUnconverted;
    const readsScreen = !!program && inputs.note(program, target);
    // What the draw reads may have shown that its target is no picture.
    if (state.isPassStale || (target.keptUntil >= state.frame && target.isScaled)) beginPass(true, readsScreen, true);
    if (program) inputs.setUniforms(program, target);
    state.areInputsStale = false;
  }

  function onDraw(vertices: number): void {
    if (state.isPassStale || state.areInputsStale) prepareDraw();
    if (vertices > QUAD) sceneTarget.hasGeometry = true;
  }

  function onClear(isColour: boolean): void {
    if (state.isPassStale) beginPass(true, isColour, false);
  }

  const layer = addLayer(gl, {
    ...resources.methods,
    ...programs.methods,
    ...boxes.methods,
    ...hookDraws(gl, onDraw, onClear),
    ...convertTransfers(state, resampler, targets, (isWhole) => beginPass(isWhole, isWhole, false)),
    enable(capability: number) {
      native.enable.call(this, capability);
      if (capability === SAMPLE_ALPHA_TO_COVERAGE) needsSamples = true;
    },
  });
  const element = scaleCanvas(gl, layer, state);

  function meetContext(): void {
    resources.readBindings();
    hookExtensionDraws(gl, onDraw);
  }

  function onRestored(): void {
    resampler.forget();
    boxes.reset();
    scaler.cameLate = false;
    meetContext();
  }

  const lastTargets = (): Surface[] => drawn.last.slice(0, drawn.lastCount);

  const scaler = {
    driver: undefined as Driver | undefined,
    cameLate: !!programs.current()?.isUnconverted,
    hasSamples: false,
    state,
    resampler,
    endFrame,
    onOpen: (listener: () => void) => (openListeners.add(listener), () => void openListeners.delete(listener)),
    hasDrawnAt: (size: Size) =>
      [...drawn.now.slice(0, drawn.count), ...lastTargets()].some((one) => isSameSize(one, size)),
    wholeTargets: () =>
      lastTargets()
        .filter(({ isScaled }) => canvas.isScaled && !isScaled)
        .map((target) => ({ width: target.width, height: target.height, why: whyWhole(state, target, canvas.real) })),
  };
  meetContext();
  // In the capture phase, since the engine starts to rebuild from its own listener.
  gl.canvas.addEventListener('webglcontextrestored', onRestored, true);
  return scaler;
}
