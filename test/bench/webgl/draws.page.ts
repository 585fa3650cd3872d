// 2,000 draws a frame into a target that is then shown. Each has its own uniform and texture, and every 20th a new program.
import { createRig } from '../../browser/webgl/rig.ts';

const DRAWS = 2000;
const percentage = Number(location.search.slice(1));
const rig = createRig({ isScaled: percentage > 0, settings: { 'r.ScreenPercentage': percentage || 100 } });
const { gl, quality, screen } = rig;
const scene = rig.target(screen.width, screen.height, { hasDepth: true });
const textures = Array.from({ length: 8 }, () => {
  const texture = rig.texture();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(4, 4));
  return texture;
});
const programs = ['value * texture2D(map, uv)', 'value + texture2D(map, gl_FragCoord.xy)'].map((colour) => {
  rig.use(`gl_FragColor = ${colour};`);
  const program = gl.getParameter(gl.CURRENT_PROGRAM);
  return { program, value: gl.getUniformLocation(program, 'value') };
});

function drawScene() {
  rig.clear(scene);
  for (let draw = 0; draw < DRAWS; draw++) {
    const { program, value } = programs[Math.floor(draw / 20) % 2];
    if (draw % 20 === 0) gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, textures[draw % 8]);
    gl.uniform4f(value, draw & 1, 0, 0, 1);
    // These cover no pixel, so that the GPU never holds the main thread up.
    gl.drawArrays(gl.TRIANGLES, 3, 9);
  }
  rig.drawTo(screen);
  gl.bindTexture(gl.TEXTURE_2D, scene.map);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.bindTexture(gl.TEXTURE_2D, null);
}

let litter: unknown;

function drawFrame(litterSlots: number) {
  quality.beginFrame();
  drawScene();
  quality.endFrame();
  if (litterSlots) litter = Array(litterSlots);
}

/** Resolves to each frame's milliseconds. `litterSlots` allocates 4 bytes each, to prove the heap profiler. */
export async function play(frames: number, litterSlots = 0) {
  const times: number[] = [];
  while (times.length < frames) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    drawFrame(litterSlots);
    times.push(performance.now() - start);
  }
  return { times, size: rig.realSize(), hasLitter: !!litter };
}
