import type { AbstractEngine } from '@babylonjs/core';
import { hold, type Undo } from '../kit/index.ts';

/** An `AdvancedDynamicTexture`. */
type Gui = { renderScale: number; adjustToEngineHardwareScalingLevel?: boolean };

/** The GUI sizes itself by a field behind the setter, so the game can read its own value. */
const holdScale = (gui: Gui, scale: number): Undo =>
  hold(
    gui,
    'renderScale',
    (own) => own / scale,
    (own) => own,
  );

/**
 * A full-screen GUI is laid out in the engine's pixels, and would grow with them. Returns how to keep each as the game
 * made it, given the engine's pixel ratio over the game's own.
 */
export function keepGuiSizes(engine: AbstractEngine): (scale: number) => void {
  const held = new WeakMap<Gui, { scale: number; release: Undo }>();
  return (scale) => {
    // A utility layer's scene is virtual.
    for (const { layers = [] } of [...engine.scenes, ...engine._virtualScenes]) {
      for (const { texture } of layers) {
        const gui = texture as Gui | null;
        if (!gui?.renderScale || gui.adjustToEngineHardwareScalingLevel) continue;
        if ((held.get(gui)?.scale ?? 1) === scale) continue;
        held.get(gui)?.release();
        if (scale === 1) held.delete(gui);
        else held.set(gui, { scale, release: holdScale(gui, scale) });
      }
    }
  };
}
