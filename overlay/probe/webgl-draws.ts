import { DRAW_EXTENSIONS } from '../../core/webgl/index.ts';
import { each, observe, observeResults, webGlPrototypes, type Gl } from './hook.ts';
import type { Surfaces } from './surfaces.ts';
import { tally } from './tally.ts';

const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;
const TRIANGLE_FAN = 6;

function trianglesOf(mode: number, vertices: number): number {
  if (mode === TRIANGLES) return vertices > 0 ? (vertices / 3) | 0 : 0;
  return (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) && vertices > 2 ? (vertices | 0) - 2 : 0;
}

type List = ArrayLike<number>;

/** A multi-draw is one call, as engines count it, with the triangles of all of its parts. */
function multiTriangles(
  mode: number,
  parts: number,
  counts: List,
  from: number,
  copies?: List,
  copiesFrom = 0,
): number {
  let triangles = 0;
  for (let part = 0; part < parts && from + part < counts.length; part++) {
    triangles += trianglesOf(mode, counts[from + part]!) * (copies ? copies[copiesFrom + part]! | 0 : 1);
  }
  return triangles;
}

/** Counts the draw calls of WebGL 1 and 2, and of their extensions. */
export function countWebGlDraws(surfaces: Surfaces): void {
  const contextOf = new WeakMap<object, Gl>();
  const hooked = new WeakSet<object>();

  function count(gl: Gl | undefined, triangles: number): void {
    if (gl !== surfaces.current && gl) surfaces.enter(gl);
    tally.draws++;
    if (triangles > 0) tally.triangles += triangles;
    const told = surfaces.drawListeners;
    for (let index = 0; gl && index < told.length; index++) told[index]!(gl);
  }

  function hookExtension(this: Gl, extension: object): void {
    contextOf.set(extension, this);
    // Extensions have no global class, so their prototype is only found through one of them.
    const prototype = Object.getPrototypeOf(extension) as object;
    if (hooked.has(prototype)) return;
    hooked.add(prototype);
    const multi = (self: object, ...args: Parameters<typeof multiTriangles>): void =>
      count(contextOf.get(self), multiTriangles(...args));
    observe(prototype, {
      ...each(
        'drawArraysInstancedANGLE drawArraysInstancedBaseInstanceWEBGL',
        function (this: object, mode: number, _first: 0, vertices: number, copies: number) {
          count(contextOf.get(this), trianglesOf(mode, vertices) * copies);
        },
      ),
      ...each(
        'drawElementsInstancedANGLE drawElementsInstancedBaseVertexBaseInstanceWEBGL',
        function (this: object, mode: number, vertices: number, _type: 0, _offset: 0, copies: number) {
          count(contextOf.get(this), trianglesOf(mode, vertices) * copies);
        },
      ),
      // These take up to 13 arguments, so they are picked by position.
      multiDrawArraysWEBGL(this: object, ...a: never[]) {
        multi(this, a[0]!, a[5]!, a[3]!, a[4]!);
      },
      multiDrawElementsWEBGL(this: object, ...a: never[]) {
        multi(this, a[0]!, a[6]!, a[1]!, a[2]!);
      },
      ...each(
        'multiDrawArraysInstancedWEBGL multiDrawArraysInstancedBaseInstanceWEBGL',
        function (this: object, ...a: never[]) {
          multi(this, a[0]!, a[a.length > 9 ? 9 : 7]!, a[3]!, a[4]!, a[5], a[6]);
        },
      ),
      ...each(
        'multiDrawElementsInstancedWEBGL multiDrawElementsInstancedBaseVertexBaseInstanceWEBGL',
        function (this: object, ...a: never[]) {
          multi(this, a[0]!, a[a.length > 12 ? 12 : 8]!, a[1]!, a[2]!, a[6], a[7]);
        },
      ),
    });
  }

  for (const prototype of webGlPrototypes()) {
    observeResults(prototype, { getExtension: hookExtension });
    observe(prototype, {
      drawArrays(this: Gl, mode: number, _first: 0, vertices: number) {
        count(this, trianglesOf(mode, vertices));
      },
      drawElements(this: Gl, mode: number, vertices: number) {
        count(this, trianglesOf(mode, vertices));
      },
      drawRangeElements(this: Gl, mode: number, _start: 0, _end: 0, vertices: number) {
        count(this, trianglesOf(mode, vertices));
      },
      drawArraysInstanced(this: Gl, mode: number, _first: 0, vertices: number, copies: number) {
        count(this, trianglesOf(mode, vertices) * copies);
      },
      drawElementsInstanced(this: Gl, mode: number, vertices: number, _type: 0, _offset: 0, copies: number) {
        count(this, trianglesOf(mode, vertices) * copies);
      },
      linkProgram() {
        tally.compiles++;
      },
      // A frame of nothing but these is still a frame. They also reveal a context that draws only through extensions.
      ...each('clear clearBufferfv', function (this: Gl) {
        if (this !== surfaces.current) surfaces.enter(this);
      }),
    });
  }

  // An older context may have been asked for its extensions already.
  surfaces.onContext((gl, late) => {
    if (late) for (const name of DRAW_EXTENSIONS) gl.getExtension(name);
  });
}
