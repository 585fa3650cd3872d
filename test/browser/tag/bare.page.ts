// A game on no engine. As one in WebAssembly does, it uploads its texture from memory that it then uses again.
import { findContext } from '../../../core/webgl/index.ts';
import { realSizeOf } from '../engines/picture.ts';
import { createGl } from '../overlay/webgl.ts';

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.getContext('webgl2');
const gl = createGl(canvas);
const texture = gl.createTexture();
const heap = new Uint8Array(new WebAssembly.Memory({ initial: 64 }).buffer, 64, 2048 * 16 * 4);
gl.bindTexture(gl.TEXTURE_2D, texture);
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2048, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, heap);
gl.generateMipmap(gl.TEXTURE_2D);

export const game = { frames: 0 };
function frame() {
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  game.frames++;
  requestAnimationFrame(frame);
}
frame();

export const figures = () => ({
  width: realSizeOf(canvas).width,
  hasSamples: gl.getContextAttributes()!.antialias,
  texture: findContext(canvas)!.scaler.state.surfaces.get(texture)!.real.width,
});
