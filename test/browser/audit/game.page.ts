// A game whose draws are known: 2 calls of 2 triangles on Low, and 5 on the other tiers. The query varies it.
import { createScalability, cvar } from 'cvarcade';
import { startMeter } from 'cvarcade/figures';

const query = new URLSearchParams(location.search);
const meter = query.has('meter') ? startMeter() : undefined;

const CONFIG = `[EffectsQuality@0]
r.Draws=2
[EffectsQuality@1]
r.Draws=5
[Mobile Budget]
DrawCalls=4
[Mobile_Low+Boss Budget]
Triangles=10
[Web+Boss DeviceProfile]
+CVars=r.Draws=6
[Kiosk DeviceProfile]
BaseProfileName=Desktop_Low
+CVars=r.Draws=9
+CVars=g.Title=<img src=x onerror=alert(1)>
`;

let extraDraws = 0;
const create = (draws: (count: number) => void) =>
  createScalability({
    id: '<b>known</b>',
    config: CONFIG + (query.get('ini') ?? ''),
    cvars: { 'r.Draws': cvar.int(1), 'g.Title': cvar.string('') },
    commands: { 'game.More': { run: (count) => draws(Number(count)) } },
    devtools: !query.has('hidden'),
    logger: false,
  });
const quality = create((count) => (extraDraws += count));
// React's strict mode makes a second instance, and keeps the first.
if (query.has('strict')) create(() => {});
const isLow = quality.tier().tier === 'low';

// All that is read once, at load, goes into the canvas's size.
const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.width = (screen.width * devicePixelRatio) / 10;
canvas.height = quality.cvar('r.Draws').value * (navigator.maxTouchPoints ? 20 : 10);
document.body.append('Score: 0');

const gl = canvas.getContext('webgl2')!;
const VERTEX = 'void main() { gl_Position = vec4(gl_VertexID % 2, gl_VertexID / 2 % 2, 0, 1); }';
const FRAGMENT = 'uniform sampler2D shadowMap; out lowp vec4 c; void main() { c = texture(shadowMap, vec2(0)) + 1.; }';
function compile(type: number, source: string) {
  const shader = gl.createShader(type)!;
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  return shader;
}
function link() {
  const program = gl.createProgram();
  gl.attachShader(program, compile(gl.VERTEX_SHADER, VERTEX));
  gl.attachShader(program, compile(gl.FRAGMENT_SHADER, FRAGMENT));
  gl.linkProgram(program);
  gl.useProgram(program);
}
link();

// 1 MiB of depth, and 4 of a target that the shader reads.
gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
const [depth, target] = [gl.createRenderbuffer(), gl.createTexture()];
gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH24_STENCIL8, 512, 512);
gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
gl.bindTexture(gl.TEXTURE_2D, target);
gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1024, 1024);
gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
gl.bindFramebuffer(gl.FRAMEBUFFER, null);

if (query.has('image')) {
  const bitmap = await createImageBitmap(await (await fetch('/hud.png?v=2')).blob(), 0, 0, 64, 32);
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
}

function draw() {
  if (query.has('strict')) quality.beginFrame();
  gl.clearColor(0, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  const mode = query.has('blank') && isLow ? gl.POINTS : gl.TRIANGLES;
  const vertices = mode === gl.POINTS ? 0 : 6;
  for (let left = quality.cvar('r.Draws').value + extraDraws; left--;) gl.drawArrays(mode, 0, vertices);
  quality.endFrame();
}

const loops: Record<string, () => void> = {
  frames: () => requestAnimationFrame(() => (loops.frames(), draw())),
  timer: () => setInterval(draw, 16),
  once: draw,
  splash() {
    extraDraws = -1;
    setTimeout(() => (extraDraws = 0), 4000);
    loops.frames();
  },
  never() {},
  // What it draws depends on its clock and on chance, and `?slow` stands for a slow machine.
  chance: () =>
    requestAnimationFrame((now) => {
      loops.chance();
      extraDraws = 200 + Math.floor(Math.random() * 5) + 5 * Math.round((now - (started ??= now)) / 100);
      draw();
      if (!query.has('slow')) return;
      const request = new XMLHttpRequest();
      request.open('POST', '/', false);
      request.send();
    }),
};
let started: number | undefined;
if (query.has('throws') && isLow) throw new Error('No <i>Low</i> here');
if (query.has('alerts')) setInterval(() => alert('Again'), 200);
loops[query.get('loop') ?? 'frames']();

Object.assign(globalThis, { quality, meter, link });
