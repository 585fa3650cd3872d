export { createHud, type Hud } from './hud.ts';
export { HudView } from './view.tsx';
