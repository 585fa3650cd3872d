import { createScalability } from 'cvarcade';
import { startAuto } from 'cvarcade/auto';
import { GpuTimer } from '../../../core/kernel/frames/gpu-timer.ts';

const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2')!;
const nextFrame = () => new Promise(requestAnimationFrame);
const event = (type: string) => new Promise((resolve) => gl.canvas.addEventListener(type, resolve, { once: true }));

export let left: WeakRef<object>;

/** Plays a few frames under Auto, and disposes of the game without stopping it. */
export async function playAndLeave() {
  const quality = createScalability({ id: 'brief', gpu: gl, logger: false });
  startAuto(quality, { gpu: gl });
  for (let frame = 0; frame < 3; frame++) {
    await nextFrame();
    quality.beginFrame();
    quality.endFrame();
  }
  quality.dispose();
  left = new WeakRef(quality.runtime);
}

/** Ends once a frame has been timed before the context is lost, and another after it is restored. */
export async function timeAcrossLoss() {
  const timer = new GpuTimer(gl);
  async function timeFrame() {
    do {
      await nextFrame();
      timer.resume();
      gl.clear(gl.COLOR_BUFFER_BIT);
      timer.suspend();
    } while (Number.isNaN(timer.endFrame(true)));
  }
  await timeFrame();
  const switcher = gl.getExtension('WEBGL_lose_context')!;
  gl.canvas.addEventListener('webglcontextlost', (lost) => lost.preventDefault());
  switcher.loseContext();
  await event('webglcontextlost');
  await nextFrame();
  switcher.restoreContext();
  await event('webglcontextrestored');
  await timeFrame();
  timer.dispose();
  return gl.getError();
}
