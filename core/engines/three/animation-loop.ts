import type { WebGLRenderer } from 'three';
import { intercept, type Quality } from '../adapter.ts';
import type { ThreeRenderer } from './pass.ts';

type Loop = Parameters<WebGLRenderer['setAnimationLoop']>[0];

/** Makes each call of the renderer's animation loop a frame, and holds the loop to `t.MaxFPS`. Returns how to stop. */
export function paceAnimationLoop(quality: Quality, renderer: ThreeRenderer): () => void {
  const target = renderer as WebGLRenderer;
  let own: Loop = null;

  const paced: Loop = (now, xrFrame) => {
    // A headset needs every frame.
    if (!renderer.xr.isPresenting && !quality.shouldRender(now)) return;
    quality.beginFrame();
    try {
      own?.(now, xrFrame);
    } finally {
      quality.endFrame();
    }
  };

  const release = intercept(target, 'setAnimationLoop', (setLoop, loop) => setLoop((own = loop) && paced));
  // Only the WebGPU renderer tells of a loop that is already running.
  const running = 'getAnimationLoop' in renderer && renderer.initialized && renderer.getAnimationLoop();
  if (running) target.setAnimationLoop(running);
  return () => {
    release();
    if (own) target.setAnimationLoop(own);
  };
}
