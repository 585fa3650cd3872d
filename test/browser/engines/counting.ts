// For pages that compare what is drawn with a cvar on and off.

export const MERGE = 'r.MeshDrawCommands.DynamicInstancing';

export type Drawn = ReturnType<typeof countDraws>;

const VERTICES_OF = {
  drawArrays: (_mode, _first, count) => count,
  drawElements: (_mode, count) => count,
  drawArraysInstanced: (_mode, _first, count, instances) => count * instances,
  drawElementsInstanced: (_mode, count, _type, _offset, instances) => count * instances,
};

/** Makes a frame, and counts at the context, which sees every pass. */
export function countDraws(gl: WebGL2RenderingContext, frame: () => void) {
  const { width, height } = gl.canvas;
  const seen = { draws: 0, triangles: 0, pixels: new Uint8Array(4 * width * height) };
  const originals = Object.keys(VERTICES_OF).map((name) => [name, gl[name]]);
  for (const [name, original] of originals) {
    gl[name] = (...args) => {
      seen.draws++;
      seen.triangles += VERTICES_OF[name](...args) / 3;
      original.apply(gl, args);
    };
  }
  frame();
  Object.assign(gl, Object.fromEntries(originals));
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, seen.pixels);
  return seen;
}

/** The share of a picture's values that differ by more than rounding. */
export const unlike = (a: Drawn, b: Drawn) =>
  a.pixels.filter((value, at) => Math.abs(value - b.pixels[at]) > 3).length / a.pixels.length;

/** Sets cvars, and applies them at once. */
export const setterOf = (quality) => (values: Record<string, number | boolean>) => {
  for (const [name, value] of Object.entries(values)) quality.cvar(name).set(value);
  quality.beginFrame();
  quality.endFrame();
};
