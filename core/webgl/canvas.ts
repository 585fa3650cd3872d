// The canvas reads as large as the game made it, and has as many pixels as the scene.
import { holdLayout } from './layout.ts';
import { convertSnapshots } from './snapshots.ts';
import { invalidate, isSameSize, type Gl, type Size, type State } from './state.ts';

export interface Canvas {
  /** Takes up a size that the game has set by an attribute. */
  refresh(): void;
  /** Call before a frame's first write. A new size clears the canvas, so a picture that is painted over keeps the old. */
  fit(scene: Size, isCleared: boolean): void;
}

const SIDES = ['width', 'height'] as const;

export function scaleCanvas(gl: Gl, layer: object, state: State): Canvas {
  const { canvas } = gl;
  const own = state.canvas;
  const { real } = own;
  const element = 'style' in canvas ? canvas : undefined;
  const native = Object.getPrototypeOf(canvas) as Size;
  const keepsPicture = !!gl.getContextAttributes()?.preserveDrawingBuffer;
  let isBlank = !gl.getParameter(gl.CURRENT_PROGRAM);
  let layout: { release(): void; contain: string } | undefined;

  const realSide = (side: keyof Size): number => Reflect.get(native, side, canvas);

  function setReal({ width, height }: Size): void {
    if (width !== realSide('width')) Reflect.set(native, 'width', width, canvas);
    if (height !== realSide('height')) Reflect.set(native, 'height', height, canvas);
    Object.assign(real, { width, height });
    invalidate(state);
  }

  function unscale(): void {
    setReal(own);
    layout?.release();
    layout = undefined;
  }

  function refresh(): void {
    const width = realSide('width');
    const height = realSide('height');
    if (width === real.width && height === real.height) return;
    if (width !== real.width) own.width = width;
    if (height !== real.height) own.height = height;
    unscale();
    isBlank = true;
    own.writtenAt = -Infinity;
  }

  refresh();
  for (const side of SIDES) {
    Object.defineProperty(canvas, side, {
      configurable: true,
      enumerable: true,
      get: () => (refresh(), own[side]),
      set(length: number) {
        refresh();
        // Many games set the same size before every frame, which only clears the canvas.
        const isSame = Math.trunc(length) === own[side];
        if (!isSame) unscale();
        Reflect.set(native, side, isSame ? real[side] : length, canvas);
        refresh();
        isBlank = true;
      },
    });
    const name = side === 'width' ? 'drawingBufferWidth' : 'drawingBufferHeight';
    const inherited = Object.getPrototypeOf(layer) as Gl;
    Object.defineProperty(layer, name, {
      enumerable: true,
      get: () => (own.isScaled && !gl.isContextLost() ? canvas[side] : Reflect.get(inherited, name, gl)),
    });
  }

  return {
    refresh,
    fit(scene, isCleared) {
      const canResize = isCleared || isBlank || !keepsPicture;
      isBlank = false;
      if (!canResize) return;
      // The game may have replaced the whole of its style.
      if (isSameSize(scene, own) ? own.isScaled : layout && layout.contain !== element!.style.contain) unscale();
      if (isSameSize(scene, real)) return;
      if (element) layout ??= { release: holdLayout(element), contain: element.style.contain };
      convertSnapshots(canvas, own);
      setReal(scene);
    },
  };
}
