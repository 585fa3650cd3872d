import { CylinderGeometry, SphereGeometry } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import { expect, it } from 'vitest';
import { indicesOf } from '../../../core/engines/meshes/shape.ts';
import { simplify } from '../../../core/engines/meshes/simplify.ts';

const streamOf = ({ array, itemSize }) => ({ array, stride: itemSize, size: itemSize, scale: 1 });

const levelsOf = ({ index, attributes: { position, normal } }) =>
  simplify({
    indices: indicesOf(index.array, 0, index.count),
    position: streamOf(position),
    normals: [streamOf(normal)],
    colours: [],
    uvs: [],
  });

it('a wire beside a ball is in every level, and each level is smaller and strays further', async () => {
  const ball = new SphereGeometry(1, 64, 32);
  const wire = new CylinderGeometry(0.002, 0.002, 2, 4).translate(1.5, 0, 0);
  const { indices, levels } = await levelsOf(mergeGeometries([ball, wire]));
  expect(levels.length).toBeGreaterThan(3);
  levels.forEach(({ start, count, error }, at) => {
    const ofWire = indices.subarray(start, start + count).filter((vertex) => vertex >= ball.attributes.position.count);
    expect(ofWire.length).toBeGreaterThanOrEqual(3 * 6);
    expect(count).toBeLessThan(levels[at - 1]?.count ?? ball.index.count);
    expect(error).toBeGreaterThan(levels[at - 1]?.error ?? 0);
  });
});

it('a mesh with a vertex that is no number gets no levels', async () => {
  const ball = new SphereGeometry();
  ball.attributes.position.setX(40, NaN);
  expect((await levelsOf(ball)).levels).toEqual([]);
});
