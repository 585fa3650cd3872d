import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { attachPixi } from 'cvarcade/pixi';
import * as PIXI from 'pixi.js';
import { pictureOf, pixelsOf } from './picture.ts';

const square = (x: number, color: string) => new PIXI.Graphics().rect(x, 70, 30, 30).fill(color);

async function start(options: Partial<PIXI.ApplicationOptions>) {
  const app = new PIXI.Application();
  await app.init({ width: 161, height: 121, autoStart: false, preference: 'webgl', ...options });
  document.body.append(app.canvas);
  const blurred = app.stage.addChild(square(10, 'red'));
  const blur = new PIXI.BlurFilter();
  blurred.filters = blur;
  const trinket = app.stage.addChild(square(60, 'lime'));

  // PixiJS counts no draws itself, so these are the calls of its own geometry system.
  let draws = 0;
  const { geometry } = app.renderer as PIXI.WebGLRenderer;
  const drawGeometry = geometry.draw.bind(geometry);
  geometry.draw = (...args) => (draws++, drawGeometry(...args));

  function draw() {
    draws = 0;
    app.render();
    const instructions = app.stage.renderGroup.instructionSet.instructionSize;
    return { ...pictureOf(app.canvas), draws, instructions, resolution: app.renderer.resolution };
  }

  const untouched = draw();
  const adapter = attachPixi(quality, app);
  adapter.filter(blur, 2);
  adapter.detail(trinket, 2);
  Object.assign(window, { app, adapter, blur, trinket, draw });
  return untouched;
}

const quality = createScalability({ id: 'pixi', store: false, logger: false, device: { renderer: 'RTX 4090' } });
mountOverlay();
Object.assign(window, { PIXI, pixelsOf, quality, square, start });
