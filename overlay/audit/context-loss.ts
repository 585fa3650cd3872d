import { observe, observeResults, prototypeOf, type Gl } from '../probe/index.ts';

/** Returns a test of whether a canvas has lost its WebGL context or its WebGPU device, and not got one back. */
export function watchContextLoss(): (canvas: object | undefined) => boolean {
  const contexts = new WeakMap<object, Pick<Gl, 'isContextLost'>>();
  function getContext(this: object, context: Gl, type: string): void {
    if (type.includes('webgl')) contexts.set(this, context);
  }
  for (const name of ['HTMLCanvasElement', 'OffscreenCanvas']) observeResults(prototypeOf(name), { getContext });
  observe(prototypeOf('GPUCanvasContext'), {
    configure(this: GPUCanvasContext, { device }: GPUCanvasConfiguration) {
      let isLost = false;
      void device.lost.then(() => (isLost = true));
      contexts.set(this.canvas, { isContextLost: () => isLost });
    },
  });
  return (canvas) => !!canvas && !!contexts.get(canvas)?.isContextLost();
}
