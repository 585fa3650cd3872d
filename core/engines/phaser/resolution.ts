// Phaser has no pixel ratio: a game's coordinates are its canvas's pixels. So the canvas shrinks behind its back, and
// the rectangles that it gives WebGL shrink to match. Cameras, input and the scale manager see no change.
import type { Game, Renderer } from 'phaser';
import { intercept } from '../../kernel/support/index.ts';
import { governPixelRatio, undoAll, type Quality, type Undo } from '../kit/index.ts';

type Box = [x: number, y: number, width: number, height: number];
type Size = { width: number; height: number };

const DRAWS = ['drawArrays', 'drawElements', 'drawArraysInstanced'];

/** Gives an object these properties in place of those that it has or inherits. */
function shadow(target: object, properties: object): Undo {
  const before = Object.getOwnPropertyDescriptors(target);
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(properties));
  return () => {
    for (const key of Object.keys(properties)) {
      if (before[key]) Object.defineProperty(target, key, before[key]);
      else Reflect.deleteProperty(target, key);
    }
  };
}

/** Lights, masks and some effects find their place by the pixel. Dithering may use any, and shapes are seen to below. */
const measuresPixels = (gl: WebGLRenderingContext, program: WebGLProgram): boolean =>
  (gl.getAttachedShaders(program) ?? []).some((shader) =>
    /^(?!.*(fract\(|uFragToContext)).*gl_FragCoord(?!\.[zw])/m.test(gl.getShaderSource(shader) ?? ''),
  );

/** Draws what is meant for a canvas of `size` on one that is `ratio` times that. `onDraw` hears of each draw there. */
function shrinkCanvas(
  gl: WebGLRenderingContext,
  size: Size,
  ratio: number,
  onDraw: (program: WebGLProgram) => void,
): Undo {
  const { canvas } = gl;
  // The context's methods as they would be without ours. They are inherited, since the HUD may hook them later.
  const base = Object.create(Object.getPrototypeOf(gl) as object, Object.getOwnPropertyDescriptors(gl)) as typeof gl;
  const own = { ...size };
  const scaled = {
    width: Math.max(1, Math.floor(own.width * ratio)),
    height: Math.max(1, Math.floor(own.height * ratio)),
  };
  const boxes = {
    viewport: [...gl.getParameter(gl.VIEWPORT)] as Box,
    scissor: [...gl.getParameter(gl.SCISSOR_BOX)] as Box,
  };
  let isOnCanvas = !gl.getParameter(gl.FRAMEBUFFER_BINDING);
  let program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;

  function send(call: keyof typeof boxes, box = boxes[call]): void {
    const [x, y, width, height] = (boxes[call] = box);
    const across = (at: number): number => (isOnCanvas ? Math.round((at * scaled.width) / own.width) : at);
    const up = (at: number): number => (isOnCanvas ? Math.round((at * scaled.height) / own.height) : at);
    base[call].call(gl, across(x), up(y), across(x + width) - across(x), up(y + height) - up(y));
  }

  function setTarget(isCanvas: boolean): void {
    isOnCanvas = isCanvas;
    send('viewport');
    send('scissor');
  }

  const watched =
    (name: string) =>
    (...args: number[]) => {
      if (isOnCanvas && program) onDraw(program);
      Reflect.apply(Reflect.get(base, name) as () => void, gl, args);
    };

  Object.assign(canvas, scaled);
  setTarget(isOnCanvas);
  return undoAll(
    shadow(gl, {
      drawingBufferWidth: own.width,
      drawingBufferHeight: own.height,
      viewport: (...box: Box) => send('viewport', box),
      scissor: (...box: Box) => send('scissor', box),
      bindFramebuffer(target: number, framebuffer: WebGLFramebuffer | null) {
        base.bindFramebuffer.call(gl, target, framebuffer);
        if (isOnCanvas !== !framebuffer) setTarget(!framebuffer);
      },
      useProgram: (used: WebGLProgram | null) => base.useProgram.call(gl, (program = used)),
      ...Object.fromEntries(DRAWS.filter((name) => name in gl).map((name) => [name, watched(name)])),
    }),
    () => Object.assign(canvas, own),
    () => setTarget(false),
  );
}

interface ShapeBatch {
  _fragToContext?: [number, number, number, number];
  programManager: { setUniform(name: string, value: number[]): void };
  setupUniforms(context: { useCanvas: boolean }): void;
}

/** Phaser 4 strokes a path by each pixel's place, which a uniform takes back to the game's coordinates. */
function keepStrokes({ renderNodes }: Renderer.WebGL.WebGLRenderer, ratio: number): Undo {
  if (!renderNodes?.hasNode('BatchHandlerShape')) return () => {};
  const shapes = renderNodes.getNode('BatchHandlerShape') as unknown as ShapeBatch;
  return intercept(shapes, 'setupUniforms', (setUp, context) => {
    setUp(context);
    if (!context.useCanvas || !shapes._fragToContext) return;
    const [across, up, left, bottom] = shapes._fragToContext;
    shapes.programManager.setUniform('uFragToContext', [across / ratio, up / ratio, left, bottom]);
  });
}

export function governResolution(quality: Quality, game: Game): Undo {
  const { canvas, config } = game;
  const renderer = game.renderer as Renderer.WebGL.WebGLRenderer | null;
  // Pixel art would come out uneven, and a game that paints over its last picture would lose it.
  if (!renderer?.gl || config.pixelArt || !config.clearBeforeRender) return () => {};
  const { gl } = renderer;
  const size = { width: canvas.width, height: canvas.height };
  const checked = new WeakSet<WebGLProgram>();
  let ratio = 1;
  let needsOwnPixels = false;
  let restore: Undo | undefined;

  function checkProgram(program: WebGLProgram): void {
    if (checked.has(program)) return;
    checked.add(program);
    if (needsOwnPixels || !measuresPixels(gl, program)) return;
    needsOwnPixels = true;
    quality.runtime.log('warn', 'A shader of this Phaser game measures in pixels, so its resolution is not scaled.');
  }

  /** Games lay themselves out by the canvas's size, and the scale manager sets it. */
  function sideOf(side: keyof Size): PropertyDescriptor {
    return {
      configurable: true,
      enumerable: true,
      get: () => size[side],
      set(length: number) {
        setRatio(1);
        canvas[side] = length;
      },
    };
  }

  function setRatio(wanted: number): void {
    restore?.();
    restore = undefined;
    ratio = wanted;
    // Phaser's own buffers are at the game's size, so a larger canvas would show little more.
    if (wanted >= 1) return;
    const grow = shrinkCanvas(gl, size, wanted, checkProgram);
    restore = undoAll(
      shadow(canvas, Object.defineProperties({}, { width: sideOf('width'), height: sideOf('height') })),
      grow,
      keepStrokes(renderer!, wanted),
    );
  }

  const pixelRatio = governPixelRatio(quality, { canvas, size: () => size, ratio: () => ratio, setRatio });

  return undoAll(
    intercept(renderer, 'preRender', (preRender) => {
      Object.assign(size, { width: canvas.width, height: canvas.height });
      pixelRatio.choose(size.width, size.height);
      // A snapshot is read in the game's pixels.
      if (needsOwnPixels || Boolean(renderer.snapshotState.callback)) setRatio(1);
      else pixelRatio.fit();
      preRender();
    }),
    pixelRatio.dispose,
  );
}
