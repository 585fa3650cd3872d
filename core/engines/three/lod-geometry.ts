// Reads three's geometries for the simplifier, and keeps each one's levels in a second geometry with the same vertices.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { indicesOf, type GeometryAccess, type Stream } from '../meshes/index.ts';
import { newAttribute, newGeometry } from './draws.ts';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const bufferOf = (attribute: Attribute) => ('data' in attribute ? attribute.data : attribute);

/** Those that shape a vertex or its look. Others are per instance, or of use only to a shader of the game's own. */
const isShaping = (name: string): boolean => /^(position|normal|color|uv\d?)$/.test(name);

/** The game may have dropped its copy after the upload. */
const isReadable = (attribute: Attribute): boolean =>
  !!attribute.array?.length && !('isFloat16BufferAttribute' in attribute);

/** A copy, since a view would take its whole file along to the worker. */
function streamOf(attribute: Attribute, most = 4): Stream {
  const { array, itemSize, count, normalized } = attribute;
  const [offset, stride] = 'data' in attribute ? [attribute.offset, attribute.data.stride] : [0, itemSize];
  const isSigned = array.constructor.name.startsWith('Int');
  const isFraction = normalized && !(array instanceof Float32Array);
  const scale = isFraction ? 1 / (2 ** (8 * array.BYTES_PER_ELEMENT - Number(isSigned)) - 1) : 1;
  return { array: array.slice(offset, offset + stride * count), stride, size: Math.min(itemSize, most), scale };
}

/** `onDispose` is told when the game frees a geometry that has levels. */
export function accessGeometries(
  onDispose: (geometry: BufferGeometry) => void,
): GeometryAccess<BufferGeometry, BufferGeometry> {
  const forget = ({ target }: { target: BufferGeometry }): void => onDispose(target);
  const sources = new WeakMap<BufferGeometry, BufferGeometry>();
  return {
    stateOf({ index, attributes }) {
      const state: unknown[] = [attributes, index, index?.version];
      for (const name in attributes) {
        if (isShaping(name)) state.push(attributes[name], bufferOf(attributes[name]!).version);
      }
      return state;
    },
    read({ index, attributes }, start, count) {
      const shaping = Object.entries(attributes).filter(
        ([name, one]) => isShaping(name) && !('meshPerAttribute' in bufferOf(one)),
      );
      const { position } = attributes;
      if (position?.itemSize !== 3 || (index && !isReadable(index))) return undefined;
      if (!shaping.every(([, attribute]) => isReadable(attribute))) return undefined;
      const streams = (prefix: string, most?: number): Stream[] =>
        shaping.filter(([name]) => name.startsWith(prefix)).map(([, attribute]) => streamOf(attribute, most));
      return {
        indices: indicesOf(index?.array, start, count),
        position: streamOf(position),
        normals: streams('normal'),
        colours: streams('color'),
        uvs: streams('uv', 2),
      };
    },
    upload(geometry, indices) {
      const { attributes, boundingSphere } = geometry;
      const coarser = Object.assign(newGeometry(geometry), { attributes, boundingSphere });
      geometry.addEventListener('dispose', forget);
      sources.set(coarser, geometry);
      return coarser.setIndex(newAttribute(geometry, indices, 1));
    },
    free(coarser) {
      sources.get(coarser)!.removeEventListener('dispose', forget);
      // The vertices are the game's.
      coarser.attributes = {};
      coarser.dispose();
    },
  };
}
