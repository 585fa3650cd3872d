import { attachPixi } from 'cvarcade/pixi';
import * as PIXI from 'pixi.js';
import { attachTooLate, quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';
export { realSizeOf } from './picture.ts';
export { PIXI };

export let app, adapter, blur, trinket;
let draws = 0;

export const square = (x: number, color: string) => new PIXI.Graphics().rect(x, 70, 30, 30).fill(color);

export async function start({ isLate = false, ...options }: Partial<PIXI.ApplicationOptions> & { isLate?: boolean }) {
  app = new PIXI.Application();
  await app.init({ width: 161, height: 121, autoStart: false, preference: 'webgl', ...options });
  document.body.append(app.canvas);
  const blurred = app.stage.addChild(square(10, 'red'));
  blur = new PIXI.BlurFilter();
  blurred.filters = blur;
  trinket = app.stage.addChild(square(60, 'lime'));

  // PixiJS counts no draws itself, so these are the calls of its own geometry system.
  const { geometry } = app.renderer as PIXI.WebGLRenderer;
  const drawGeometry = geometry.draw.bind(geometry);
  geometry.draw = (...args) => (draws++, drawGeometry(...args));

  if (!isLate) adapter = attachPixi(quality, app);
  const untouched = draw();
  if (isLate) adapter = attachTooLate(app.renderer.gl, () => attachPixi(quality, app));
  adapter.filter(blur, 2);
  adapter.detail(trinket, 2);
  return untouched;
}

export function draw() {
  draws = 0;
  app.render();
  const instructions = app.stage.renderGroup.instructionSet.instructionSize;
  return { ...pictureOf(app.canvas), draws, instructions, resolution: app.renderer.resolution };
}

/** A cached container inside another. */
export function addCache() {
  const [outer, inner] = [new PIXI.Container(), new PIXI.Container()];
  outer.addChild(inner).addChild(new PIXI.Graphics().circle(120, 30, 21).stroke('white'));
  inner.cacheAsTexture(true);
  outer.cacheAsTexture({ resolution: 1 });
  return app.stage.addChild(outer);
}
