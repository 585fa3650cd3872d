import { createScalability } from 'cvarcade';
import { startAuto } from 'cvarcade/auto';
import { LEVELS } from '../../support/config.ts';

export const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2')!;
const quality = createScalability({
  id: 'idle',
  config: LEVELS,
  settings: { 'sg.EffectsQuality': 1, 'sg.ShadowQuality': 1 },
  device: { renderer: 'NVIDIA GeForce GTX 1060' },
  development: true,
  store: false,
  logger: false,
});
export const auto = startAuto(quality, { gpu: location.search.includes('timed') ? gl : undefined });
export const idle = { frames: 0, lowered: [] as unknown[], raised: [] as string[], draw() {} };

quality.onApply((changes) => {
  for (const { name, from, to, cause } of changes) {
    if (name !== 't.MaxFPS' && to! < from!) idle.lowered.push(cause?.reason);
    else if (name.startsWith('sg.')) idle.raised.push(name);
  }
});
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  if (!quality.shouldRender(now)) return;
  quality.beginFrame();
  idle.frames++;
  idle.draw();
  quality.endFrame();
});
