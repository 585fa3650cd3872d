import { grouped } from '../../../kernel/support/index.ts';
import { entryFor, percent, totalOf, type Check } from './finding.ts';

const FEWEST_TRIANGLES = 50_000;
const SMALLEST_SHARE = 0.2;
/** Below this, a triangle adds nothing that can be seen. Half of them face away. */
const PIXELS_A_TRIANGLE = 2;
/** A mesh with fewer has none to lose, and can only be left out. */
const PLAIN_MESH = 24;

const PIXEL_ERROR = 'r.LODPixelError';

const BY_HAND = {
  three: 'lod.addLevel(coarseMesh, distance);',
  babylon: 'mesh.addLODLevel(distance, coarseMesh);',
};

export const denseMeshes: Check = (run) => {
  const { objects, passes, engine } = run.breakdown;
  const [dense] = objects
    .filter(({ pixelsEach, trianglesEach }) => pixelsEach !== null && pixelsEach < trianglesEach * PIXELS_A_TRIANGLE)
    .sort((a, b) => b.triangles - a.triangles);
  const share = (dense?.triangles ?? 0) / totalOf(passes, 'triangles');
  if (!dense || dense.triangles < FEWEST_TRIANGLES || share < SMALLEST_SHARE) return undefined;
  const { name, instances, trianglesEach, pixelsEach } = dense;
  const size =
    instances > 1
      ? `${grouped(instances)} copies of ${grouped(trianglesEach)}, at about ${grouped(pixelsEach!)} pixels each`
      : `${grouped(trianglesEach)}, in about ${grouped(pixelsEach!)} pixels`;
  const message = `"${name}" is ${percent(share)} of the triangles: ${size}.`;
  if (trianglesEach > PLAIN_MESH && run.values.get(PIXEL_ERROR) === 0)
    return { share, message, fix: 'Let the adapter simplify far meshes.', code: entryFor(run, PIXEL_ERROR, 1) };
  return trianglesEach > PLAIN_MESH
    ? {
        share,
        message,
        fix: 'Give it a coarser geometry, or a level of detail for the distance.',
        code: BY_HAND[engine!],
      }
    : { share, message, fix: 'Draw fewer copies, or leave it out at Low.', code: `${engine}.detail(mesh, 1);` };
};
