// A page that draws 7 times a frame. With `?core` it runs cvarcade, and with `?still` it draws only when told.
import { createScalability, cvar } from 'cvarcade';
import { LEVELS } from '../../support/config.ts';
import { createGl } from './webgl.ts';

const options = new URLSearchParams(location.search);
const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.tabIndex = 0;

const keys: string[] = [];
for (const type of ['keydown', 'keyup', 'keypress']) {
  addEventListener(type, (event) => keys.push(`${type} ${(event as KeyboardEvent).code}`), true);
}

const quality = options.has('core')
  ? createScalability({
      id: 'test',
      cvars: { 'r.DetailMode': cvar.int(2, { min: 0, max: 2, help: 'Scenery' }), 'g.Name': cvar.string('') },
      config: [{ name: 'DefaultScalability.ini', text: LEVELS }],
      device: { renderer: 'NVIDIA GeForce GTX 1060' },
      logger: false,
    })
  : undefined;

const game = { frames: 0, gl: options.has('still') ? undefined : createGl(canvas), onFrame() {} };
function frame() {
  requestAnimationFrame(frame);
  quality?.beginFrame();
  for (let draw = 0; draw < 7; draw++) game.gl!.drawArrays(4, 0, 6);
  game.onFrame();
  game.frames++;
  quality?.endFrame();
}
if (game.gl) requestAnimationFrame(frame);

Object.assign(globalThis, { canvas, createGl, game, keys, quality });
