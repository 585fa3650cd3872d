// Makes coarser indices for a mesh's own vertices. Runs in a worker.
import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier';
import type { Level, Levels, Shape, Stream } from './shape.ts';

/** How much a change of normal, colour or UV across a triangle counts, beside the triangle's size. */
const NORMAL_WEIGHT = 0.5;
const COLOUR_WEIGHT = 1;
const UV_WEIGHT = 0.15;
const MAX_UV_WEIGHT = 100;
/** No level strays further than this share of the mesh's size. */
const MAX_ERROR = 0.2;
/** A level has to save this share of the triangles of the one before. */
const MIN_SAVING = 0.2;
/** A separate piece keeps this share of its surface, so that a wire does not vanish and a pebble does not shrink. */
const MIN_AREA = 0.8;
/** Vertices are the same if they differ by less than one step in this many. */
const STEPS = 2 ** 17;
/** The most values of a vertex that meshoptimizer weighs. */
const MAX_ATTRIBUTES = 32;

/** Some streams as one array of floats, for the given vertices. */
function interleave(streams: Stream[], vertices: Uint32Array): Float32Array {
  const values = new Float32Array(vertices.length * streams.reduce((sum, { size }) => sum + size, 0));
  let to = 0;
  for (const vertex of vertices) {
    for (const { array, stride, size, scale } of streams) {
      for (let at = 0; at < size; at++) values[to++] = array[vertex * stride + at]! * scale;
    }
  }
  return values;
}

/** Rounding errors would leave the seam of a sphere open, and an open edge is never moved. */
function snap(values: Float32Array, step: number): void {
  // Adding 0 makes one of the two zeros.
  for (let at = 0; at < values.length; at++) values[at] = Math.round(values[at]! / step) * step + 0;
}

/** Gives each vertex the first that is the same in all its values, since a mesh with no index shares none. */
function weld(positions: Float32Array, attributes: Float32Array, size: number): Uint32Array {
  const first = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const next = new Int32Array(first.length).fill(-1);
  function isSame(a: number, b: number): boolean {
    for (let at = 0; at < size; at++) {
      if (Math.abs(attributes[a * size + at]! - attributes[b * size + at]!) > 1 / STEPS) return false;
    }
    return true;
  }
  return first.map((candidate, vertex) => {
    while (!isSame(candidate, vertex) && next[candidate]! >= 0) candidate = next[candidate]!;
    return isSame(candidate, vertex) ? candidate : (next[candidate] = vertex);
  });
}

/** Names each vertex's connected piece by one of its vertices. */
function findPieces(positions: Float32Array, indices: Uint32Array): Uint32Array {
  const parents = MeshoptSimplifier.generatePositionRemap(positions, 3);
  function rootOf(vertex: number): number {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]!]!;
    return vertex;
  }
  indices.forEach((vertex, at) => (parents[rootOf(vertex)] = rootOf(indices[at - (at % 3)]!)));
  return parents.map((_, vertex) => rootOf(vertex));
}

/** Twice the area of the triangle that starts at an index, in two dimensions or three. */
function areaOf(points: Float32Array, size: number, indices: Uint32Array, at: number): number {
  const edge = (corner: number, axis: number): number =>
    axis < size ? points[indices[at + corner]! * size + axis]! - points[indices[at]! * size + axis]! : 0;
  const cross = (a: number, b: number): number => edge(1, a) * edge(2, b) - edge(1, b) * edge(2, a);
  return Math.hypot(cross(0, 1), cross(1, 2), cross(2, 0));
}

function areasOfPieces(positions: Float32Array, indices: Uint32Array, pieces: Uint32Array): Float32Array {
  const areas = new Float32Array(pieces.length);
  for (let at = 0; at < indices.length; at += 3) areas[pieces[indices[at]!]!]! += areaOf(positions, 3, indices, at);
  return areas;
}

/** UVs are measured by the mesh's own triangles, so that the scale of a texture does not matter. */
function uvWeight(uvs: Float32Array, indices: Uint32Array): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) area += areaOf(uvs, 2, indices, at);
  return Math.min(MAX_UV_WEIGHT, UV_WEIGHT / Math.sqrt(area / (indices.length / 3)));
}

function join(arrays: Uint32Array[]): Uint32Array {
  const joined = new Uint32Array(arrays.reduce((sum, { length }) => sum + length, 0));
  arrays.reduce((at, array) => (joined.set(array, at), at + array.length), 0);
  return joined;
}

/** Each level has about half the triangles of the one before. Open edges stay, so neighbouring chunks still meet. */
export async function simplify(shape: Shape): Promise<Levels> {
  await MeshoptSimplifier.ready;
  // Only the vertices that the index uses, numbered afresh.
  const vertices = Uint32Array.from(new Set(shape.indices));
  const numbers = new Uint32Array(vertices.reduce((most, vertex) => Math.max(most, vertex), 0) + 1);
  vertices.forEach((vertex, number) => (numbers[vertex] = number));
  const own = shape.indices.map((vertex) => numbers[vertex]!);

  const positions = interleave([shape.position], vertices);
  const extent = MeshoptSimplifier.getScale(positions, 3);
  const streams = [...shape.normals, ...shape.colours, ...shape.uvs];
  const weights = [
    ...shape.normals.flatMap(({ size }) => Array<number>(size).fill(NORMAL_WEIGHT)),
    ...shape.colours.flatMap(({ size }) => Array<number>(size).fill(COLOUR_WEIGHT)),
    ...shape.uvs.flatMap((uv) => Array<number>(uv.size).fill(uvWeight(interleave([uv], vertices), own))),
  ];
  const attributes = interleave(streams, vertices);
  const isSound = [positions, attributes].every((values) => values.every(Number.isFinite));
  if (!isSound || !extent || weights.length > MAX_ATTRIBUTES) return { indices: new Uint16Array(), levels: [] };
  snap(positions, extent / STEPS);

  const welded = weld(positions, attributes, weights.length);
  let indices: Uint32Array = own.map((vertex) => welded[vertex]!);
  const pieces = findPieces(positions, indices);
  const areas = areasOfPieces(positions, indices, pieces);
  // Vertices that welding has left unused would count as seams. A crease may go, at its price, but no seam of a texture.
  const flags: SimplifierFlags[] = ['LockBorder', 'Sparse', ...(shape.uvs.length ? [] : ['Permissive' as const])];
  const [levels, made]: [Level[], Uint32Array[]] = [[], []];

  for (let [start, error] = [0, 0]; error < MAX_ERROR; start += indices.length) {
    const [coarser, added] = MeshoptSimplifier.simplifyWithAttributes(
      indices,
      positions,
      3,
      attributes,
      weights.length,
      weights,
      null,
      3 * Math.floor(indices.length / 6),
      MAX_ERROR,
      flags,
    );
    const left = areasOfPieces(positions, coarser, pieces);
    const isWhole = (vertex: number): boolean => left[pieces[vertex]!]! >= areas[pieces[vertex]!]! * MIN_AREA;
    const kept = join([coarser.filter(isWhole), indices.filter((vertex) => !isWhole(vertex))]);
    if (!kept.length || kept.length > indices.length * (1 - MIN_SAVING)) break;
    made.push((indices = kept));
    error = Math.hypot(error, added);
    levels.push({ start, count: indices.length, error: error * extent });
  }
  const all = join(made).map((number) => vertices[number]!);
  // The highest number of 16 bits would restart the primitive.
  return { indices: numbers.length < 0xffff ? Uint16Array.from(all) : all, levels };
}
