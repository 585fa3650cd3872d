// Small games in bare WebGL, each with one habit. The query's first word picks one.
import { createScalability } from 'cvarcade';

const query = new URLSearchParams(location.search);
const quality = createScalability({ id: 'scenes', config: query.get('ini') ?? '', logger: false });
const isLow = quality.tier().tier === 'low';

const canvas = Object.assign(document.body.appendChild(document.createElement('canvas')), { width: 160, height: 90 });
const gl = canvas.getContext('webgl2', { antialias: false })!;
const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 % 2 * 2 - 1, 0, 1); }'],
  [
    gl.FRAGMENT_SHADER,
    `uniform sampler2D picture; uniform lowp vec3 tint; out lowp vec4 c;
    void main() { c = vec4(gl_FragCoord.x < 20. ? vec3(1) : texelFetch(picture, ivec2(25, 1), 0).rgb + tint, 1); }`,
  ],
] as const) {
  const shader = gl.createShader(type)!;
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);

function createTarget(width: number, height: number) {
  const target = { width, height, texture: gl.createTexture(), framebuffer: gl.createFramebuffer() };
  gl.bindTexture(gl.TEXTURE_2D, target.texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
  return target;
}
type Target = ReturnType<typeof createTarget>;

/** Draws `from` plus a tint, out of 255, beside a white stripe. */
function draw({
  to = undefined as Target | undefined,
  from = undefined as Target | undefined,
  tint = [0, 0, 0],
  draws = 1,
  quads = 1,
} = {}) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, to?.framebuffer ?? null);
  gl.viewport(0, 0, to?.width ?? 160, to?.height ?? 90);
  gl.bindTexture(gl.TEXTURE_2D, from?.texture ?? null);
  gl.uniform3fv(
    gl.getUniformLocation(program, 'tint'),
    tint.map((channel) => channel / 255),
  );
  while (draws--) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads);
}

function loop(each: (frame: number, now: number) => unknown, frames = Infinity, frame = 1) {
  requestAnimationFrame((now) => (each(frame, now), frame < frames && loop(each, frames, frame + 1)));
}

function compose(scene: Target, uiQuads = 0) {
  const shadows = createTarget(512, 512);
  loop(
    () => (draw({ to: shadows, quads: 20 }), draw({ to: scene, quads: 20 }), draw({ from: scene, quads: 1 + uiQuads })),
  );
}

const scenes: Record<string, () => unknown> = {
  scrolled() {
    canvas.style.margin = '400px 0';
    canvas.scrollIntoView();
    loop(() => draw({ tint: [0, 30, 0] }));
  },
  composer: () => compose(createTarget(320, 180)),
  upscaled: () => compose(createTarget(80, 45), 4),

  // Each of these four ends with a green of 30.
  bake() {
    const baked = createTarget(32, 32);
    loop((frame) => (frame <= 30 && draw({ to: baked, tint: [0, frame, 0] }), draw({ from: baked })));
  },
  feedback() {
    let [a, b] = [createTarget(32, 32), createTarget(32, 32)];
    loop((frame) => {
      draw({ from: a, to: b, tint: [0, +(frame <= 30), 0] });
      draw({ from: b });
      [a, b] = [b, a];
    });
  },
  demand: () => loop((frame) => draw({ tint: [0, frame, 0] }), 30),
  readback() {
    const [picked, pixel] = [createTarget(32, 32), new Uint8Array(4)];
    loop((frame) => {
      draw({ to: picked, tint: [0, frame, 0] });
      if (frame === 30) gl.readPixels(25, 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      draw({ tint: [0, pixel[1], 0] });
    });
  },

  /** One draw for each whole second, on which all its clocks must agree. Like Phaser, it takes no long step. */
  clock() {
    const start = { now: Date.now(), date: new Date() };
    let [ticks, played, last] = [0, 0, 0];
    setInterval(() => ticks++, 10);
    loop((frame, now) => {
      played += now - last < 20 ? now - last : 0;
      last = now;
      const clocks = [
        played,
        (frame * 1000) / 60,
        performance.now(),
        Date.now() - start.now,
        +new Date() - +start.date,
        ticks * 10,
      ];
      if (Math.max(...clocks) - Math.min(...clocks) > 20) throw new Error(clocks.join());
      draw({ draws: 1 + Math.floor(played / 1000) });
    });
  },
  /** Its picture depends on chance and on the date, and Low takes one more random number in each frame. */
  chance: () =>
    loop(() => {
      draw({
        tint: [255 * Math.random(), Date.now() % 255, crypto.getRandomValues(new Uint8Array(1))[0]],
        draws: isLow ? 1 : 4,
      });
      if (isLow) Math.random();
    }),
  /** Red on Low, and a green as bright on the other tiers. */
  recoloured: () => loop(() => draw({ tint: isLow ? [255, 0, 0] : [0, 130, 0] })),
  async served() {
    const tint = await (await fetch('/tint')).json();
    loop(() => draw({ tint }));
  },

  /** 1 draw on its title screen, 3 after the button, 5 after a click on the right of the canvas, and 7 after Enter. */
  title() {
    let draws = 1;
    const button = document.createElement('button');
    button.textContent = ' Start  game ';
    button.style.cssText = 'position: fixed; left: 0; top: 0';
    button.onclick = () => (button.remove(), (draws = 3));
    canvas.onclick = ({ clientX }) => draws === 3 && clientX > 100 && (draws = 5);
    onkeydown = ({ key }) => key === 'Enter' && setTimeout(() => (document.title = String((draws = 7))), 500);
    setTimeout(() => document.body.append(button), 300);
    loop(() => draw({ draws }));
  },

  lost: () => loop((frame) => (frame === 20 ? gl.getExtension('WEBGL_lose_context')!.loseContext() : draw())),
  reloads: () =>
    loop((frame) => {
      draw();
      if (frame === 5 && ++sessionStorage.loads <= Number(query.get('reloads'))) location.reload();
    }),
  hangs: () =>
    loop((frame) => {
      draw();
      // oxlint-disable-next-line no-unmodified-loop-condition
      while (frame === 5);
    }),
};
sessionStorage.loads ??= 0;
scenes[[...query.keys()][0]]();
