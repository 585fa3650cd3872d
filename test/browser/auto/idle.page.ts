import { createScalability } from 'cvarcade';
import { startAuto } from 'cvarcade/auto';
import { LEVELS } from '../../support/config.ts';

const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2')!;
const quality = createScalability({
  id: 'idle',
  config: LEVELS,
  device: { renderer: 'NVIDIA GeForce GTX 1060' },
  development: true,
  store: false,
  logger: false,
});
const auto = startAuto(quality, { gpu: gl });
const idle = {
  frames: 0,
  lowered: [] as (string | undefined)[],
  status: auto.status,
  draw: Function.prototype,
};

quality.onApply((changes) => {
  for (const { name, from, to, cause } of changes)
    if (name !== 't.MaxFPS' && to! < from!) idle.lowered.push(cause?.reason);
});
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  if (!quality.shouldRender(now)) return;
  quality.beginFrame();
  idle.frames++;
  idle.draw(gl);
  quality.endFrame();
});
Object.assign(window, { idle });
