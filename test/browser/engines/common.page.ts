// What the page of every engine has.
import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';

/** For what a test makes in one step and needs in another. */
export const kept = {};

export const warnings: string[] = [];
const logger = { info() {}, warn: (line) => warnings.push(line), error: console.error };
export const quality = createScalability({ id: 'game', store: false, logger, device: { renderer: 'RTX 4090' } });
mountOverlay();

/** As under WebGPU, the adapter then has only the engine's own resolution to go by. */
export function attachTooLate<Adapter>(gl: WebGL2RenderingContext, attach: () => Adapter) {
  const [program, inUse] = [gl.createProgram(), gl.getParameter(gl.CURRENT_PROGRAM)];
  for (const [type, body] of [
    [gl.VERTEX_SHADER, 'gl_PointSize = 1.;'],
    [gl.FRAGMENT_SHADER, ''],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `void main() { ${body} }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const adapter = attach();
  gl.useProgram(inUse);
  return adapter;
}

/** Stops the clock, lets the loop settle, and says by how much the frames and each of `counters` grow in one second. */
export async function perSecond(counters: () => Record<string, number>) {
  clock.isPlaying = false;
  await clock.advance(1000);
  let frames = 0;
  const unwatch = quality.runtime.frames.watch({ begin() {}, end: () => frames++ });
  const before = counters();
  await clock.advance(1000);
  unwatch();
  const growth = Object.entries(counters()).map(([name, count]) => [name, Math.round(count - before[name])]);
  return { frames, ...Object.fromEntries(growth) };
}
