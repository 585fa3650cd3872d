import { UtilityLayerRenderer } from '@babylonjs/core/Rendering/utilityLayerRenderer.js';
import { AdvancedDynamicTexture } from '@babylonjs/gui/2D/advancedDynamicTexture.js';
import { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';
import { kept, scene } from './babylon.page.ts';

export * from './babylon.page.ts';

const button = Object.assign(new Rectangle(), { width: '64px', height: '48px', background: 'lime', left: '48px' });
button.onPointerDownObservable.add(() => (kept.isClicked = true));

export function addGui(isOnUtilityLayer: boolean) {
  const host = isOnUtilityLayer ? new UtilityLayerRenderer(scene).utilityLayerScene : scene;
  kept.gui = AdvancedDynamicTexture.CreateFullscreenUI('ui', true, host);
  kept.gui.addControl(button);
}
