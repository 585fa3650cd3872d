import type { AbstractEngine } from '@babylonjs/core';
import { intercept } from '../../kernel/support/index.ts';
import { governPixelRatio, undoAll, type Quality, type Undo } from '../kit/index.ts';
import { keepGuiSizes } from './gui.ts';

/** Scales the engine's hardware scaling level, which is one over a pixel ratio. Picking goes by it, and so stays right. */
export function governRatio(quality: Quality, engine: AbstractEngine): Undo {
  const canvas = engine.getRenderingCanvas();
  if (!canvas) return () => {};
  const setSize = engine.setSize.bind(engine);
  /** The game's own level and pixels, kept as it gave them, since dividing twice may not give them back. */
  const own = { level: engine._hardwareScalingLevel, width: canvas.width, height: canvas.height };
  const size = { width: own.width * own.level, height: own.height * own.level };
  const keepsPicture = (engine.getCreationOptions() as WebGLContextAttributes).preserveDrawingBuffer;
  const keepGuis = keepGuiSizes(engine);
  let ratio = 1 / own.level;
  let isResizing = false;
  let isBlank = true;

  const scale = (): number => ratio / pixelRatio.own;

  function setRatio(wanted: number, force?: boolean): boolean {
    ratio = wanted;
    engine._hardwareScalingLevel = own.level / scale();
    const scaled = (side: number): number => (scale() === 1 ? side : Math.max(1, Math.round(side * scale())));
    return setSize(scaled(own.width), scaled(own.height), force);
  }

  const pixelRatio = governPixelRatio(quality, { canvas, size: () => size, ratio: () => ratio, setRatio });

  function fit(): void {
    // A headset and the engine's views set sizes of their own, and a game that paints over its picture would lose it.
    const isOurs = !engine.customAnimationFrameRequester && !engine.views?.length;
    if (isOurs && (isBlank || !keepsPicture || engine.scenes.some(({ autoClear }) => autoClear))) pixelRatio.fit();
    isBlank = false;
    keepGuis(scale());
  }

  return undoAll(
    quality.frames.watch({ begin: fit, end() {} }),
    intercept(engine, 'getHardwareScalingLevel', (get) => (pixelRatio.read(), get())),
    intercept(engine, 'setHardwareScalingLevel', (_, level) => {
      const chosen = level === engine._hardwareScalingLevel ? ratio : 1 / level;
      const before = pixelRatio.own;
      ratio = pixelRatio.choose(size.width, size.height, chosen);
      if (pixelRatio.own !== before) own.level = pixelRatio.own === chosen ? level : 1 / pixelRatio.own;
      engine.resize();
    }),
    intercept(engine, 'resize', (resize, force) => {
      // The engine works out the game's own size, and may follow a new display by changing the level.
      engine._hardwareScalingLevel = own.level;
      isResizing = true;
      resize(force);
    }),
    intercept(engine, 'setSize', (_, width, height, force) => {
      const level = isResizing ? engine._hardwareScalingLevel : own.level;
      const chosen = level === own.level ? undefined : 1 / level;
      isResizing = false;
      Object.assign(own, { level, width, height });
      Object.assign(size, { width: width * level, height: height * level });
      const hasResized = setRatio(pixelRatio.choose(size.width, size.height, chosen), force);
      isBlank ||= hasResized;
      return hasResized;
    }),
    pixelRatio.dispose,
    () => keepGuis(1),
  );
}
