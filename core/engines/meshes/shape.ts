// What the simplifier is given, and what it returns.

/** One attribute of a mesh's vertices. */
export interface Stream {
  array: ArrayLike<number>;
  /** From one vertex to the next, in elements. */
  stride: number;
  size: number;
  /** Turns an element into its value, as for a normalized integer. */
  scale: number;
}

/** Triangles, with all that the look of their vertices depends on. */
export interface Shape {
  indices: Uint32Array;
  position: Stream;
  normals: Stream[];
  colours: Stream[];
  uvs: Stream[];
}

/** A range of an index. */
export interface Level {
  start: number;
  count: number;
  /** How far it strays from the mesh, in the mesh's own units. */
  error: number;
}

/** The levels of a shape, from the finest, in one index into the shape's own vertices. */
export interface Levels {
  indices: Uint16Array | Uint32Array;
  levels: Level[];
}

/** A copy of a range of an index, or the same for a mesh that has none. */
export function indicesOf(index: ArrayLike<number> | undefined, start: number, count: number): Uint32Array {
  const indices = new Uint32Array(count - (count % 3));
  for (let at = 0; at < indices.length; at++) indices[at] = index ? index[start + at]! : start + at;
  return indices;
}
