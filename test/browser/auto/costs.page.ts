// A WebGL game whose levels cost known amounts, on the stepped clock if the page has one.
import { createScalability, cvar } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';

export { startAuto } from 'cvarcade/auto';
export { measureCosts } from '../../../overlay/costs/measure.ts';

const flags = new URLSearchParams(location.search);
if (flags.has('untimed')) {
  const getExtension = Reflect.get(WebGL2RenderingContext.prototype, 'getExtension');
  Reflect.set(WebGL2RenderingContext.prototype, 'getExtension', function (this: unknown, name: string) {
    return name.includes('timer') ? null : Reflect.apply(getExtension, this, [name]);
  });
}
mountOverlay();

export const gl = document.body
  .appendChild(document.createElement('canvas'))
  .getContext('webgl2', { antialias: false })!;
const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }'],
  [gl.FRAGMENT_SHADER, 'precision highp float; out vec4 color; void main() { color = sin(gl_FragCoord); }'],
] as const) {
  const shader = gl.createShader(type)!;
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.enable(gl.BLEND);
gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);

export const quality = createScalability({
  id: 'priced',
  gpu: gl,
  cvars: { 'r.Draws': cvar.int(1), 'r.Map': cvar.int(1), 'r.Think': cvar.int(0) },
  config: `[ShadowQuality@0]\nr.Draws=1\nr.Map=512\n[ShadowQuality@1]\nr.Draws=40\nr.Map=1024
[CrowdQuality@0]\nr.Think=0\n[CrowdQuality@1]\nr.Think=30`,
});
let map: WebGLTexture | null = null;
quality.cvar('r.Map').watch((size) => {
  gl.deleteTexture(map);
  gl.bindTexture(gl.TEXTURE_2D, (map = gl.createTexture()));
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, size, size);
});

function draw() {
  quality.beginFrame();
  for (let count = quality.cvar('r.Draws').value; count--;) gl.drawArrays(gl.TRIANGLES, 0, 3);
  globalThis.clock?.spend(quality.cvar('r.Draws').value / 4 + quality.cvar('r.Think').value);
  quality.endFrame();
  // So that timer queries finish within a frame or two, however busy the machine is.
  if (!flags.has('untimed')) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  loop.frames++;
}

/** It draws in one of every `every` animation frames. */
export const loop = { frames: 0, every: 1 };
let turns = 0;
requestAnimationFrame(function turn() {
  requestAnimationFrame(turn);
  if (turns++ % loop.every === 0) draw();
});
