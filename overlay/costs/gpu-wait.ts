/**
 * Returns a function that waits until the GPU has finished a canvas's work, or nothing if the canvas is not WebGL's.
 * It reads a pixel, since `finish()` does not wait in Chromium.
 */
export function gpuWaitFor(canvas: HTMLCanvasElement | OffscreenCanvas | undefined): (() => void) | undefined {
  const contextOf = (type: string): unknown => {
    try {
      return (canvas as HTMLCanvasElement | undefined)?.getContext(type);
    } catch {
      // It has been handed to a worker.
      return undefined;
    }
  };
  const second = contextOf('webgl2') as WebGL2RenderingContext | undefined;
  const gl = second ?? (contextOf('webgl') as WebGLRenderingContext | undefined);
  if (!gl) return undefined;

  const pixel = new Uint8Array(4);
  const target = second?.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER;
  return () => {
    const framebuffer = gl.getParameter(second?.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer;
    const packBuffer = second?.getParameter(second.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer;
    gl.bindFramebuffer(target, null);
    second?.bindBuffer(second.PIXEL_PACK_BUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    second?.bindBuffer(second.PIXEL_PACK_BUFFER, packBuffer);
    gl.bindFramebuffer(target, framebuffer);
  };
}
