import { counted, grouped, showBytes } from '../../../kernel/support/index.ts';
import { bytesOf, MIB, type Check } from './finding.ts';

const FEWEST_BYTES = 48 * MIB;
/** A triangle has at most three vertices of about this many bytes, and an instance needs less. */
const BYTES_A_TRIANGLE = 100;
/** The rest of a level may be out of sight. */
const MARGIN = 3;

export const largeBuffers: Check = ({ resources, figures: { triangles } }) => {
  const buffers = resources.filter(({ kind }) => kind === 'buffer');
  const needed = (triangles ?? Infinity) * BYTES_A_TRIANGLE;
  if (bytesOf(buffers) < Math.max(FEWEST_BYTES, MARGIN * needed)) return undefined;
  const largest = buffers.filter(({ bytes }) => bytes === buffers[0]!.bytes);
  const name = largest.find((buffer) => buffer.name)?.name ?? 'unnamed';
  return {
    share: (bytesOf(buffers) - needed) / bytesOf(resources),
    message: `Buffers hold ${showBytes(bytesOf(buffers))} for ${grouped(triangles!)} triangles. The largest: ${counted(largest.length, 'buffer')} of ${showBytes(largest[0]!.bytes)} (${name}).`,
    fix: 'Allocate each for the copies or vertices that it really has, and free those of what has gone.',
    code: name === 'instanceMatrix' ? 'new THREE.InstancedMesh(geometry, material, copiesInUse);' : undefined,
  };
};
