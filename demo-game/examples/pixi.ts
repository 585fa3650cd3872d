import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachPixi } from 'cvarcade/pixi';
import { Application } from 'pixi.js';
import { addControls, drawnSize } from './controls.ts';
import { createNight, NIGHT_SIZE } from './night.ts';

// Before the context is made, so that the HUD counts all of its memory.
if (import.meta.env.DEV) mountOverlay();

async function start(): Promise<void> {
  const app = new Application();
  await app.init({ resizeTo: window, resolution: devicePixelRatio, autoDensity: true, antialias: true });
  document.body.prepend(app.canvas);

  const quality = createScalability({ id: 'cvarcade-pixi', development: import.meta.env.DEV });
  const adapter = attachPixi(quality, app);

  const night = app.stage.addChild(createNight(adapter, app.ticker));
  app.ticker.add(() => {
    const { width, height } = app.screen;
    night.scale.set(Math.max(width / NIGHT_SIZE.width, height / NIGHT_SIZE.height));
    night.position.set((width - NIGHT_SIZE.width * night.scale.x) / 2, height - NIGHT_SIZE.height * night.scale.y);
  });

  addControls(quality, () => `${drawnSize(quality)}, ${Math.round(app.ticker.FPS)} fps`);
}

// PixiJS loads its renderer from a chunk that imports this one, which an await at the top would keep waiting.
void start();
