import './babylon.page.ts';
import { AdvancedDynamicTexture } from '@babylonjs/gui/2D/advancedDynamicTexture.js';
import { Rectangle } from '@babylonjs/gui/2D/controls/rectangle.js';

Object.assign(window, { AdvancedDynamicTexture, Rectangle });
