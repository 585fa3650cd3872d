import type { Resource } from '../../../devtools/protocol/index.ts';
import { showBytes } from '../../../kernel/support/index.ts';
import { bytesOf, MIB, sidesOf, type Check } from './finding.ts';

const FEWEST_BYTES = 24 * MIB;

function isEnvironment(resource: Resource): boolean {
  const [width, height, faces] = sidesOf(resource);
  const isPanorama = resource.kind === 'texture' && /(16|32)F|float/.test(resource.format) && width === 2 * height!;
  return (
    isPanorama || faces === 6 || /env(ironment)?_?map|reflection(Cube)?Sampler|\.(hdr|exr|env)$/i.test(resource.name)
  );
}

/** With the buffers that they were filtered through, which have no name but the same size. */
export function environmentIn(resources: Resource[]): Resource[] {
  const maps = resources.filter((one) => isEnvironment(one) && !/shadow/i.test(one.name));
  const filtered = maps.filter(({ kind }) => kind === 'target').map((map) => sidesOf(map).slice(0, 2).join());
  return resources.filter(
    (one) => maps.includes(one) || (one.kind === 'target' && filtered.includes(sidesOf(one).join())),
  );
}

export const environmentMaps: Check = ({ resources, breakdown }) => {
  const maps = environmentIn(resources);
  if (bytesOf(maps) < FEWEST_BYTES) return undefined;
  return {
    share: (0.75 * bytesOf(maps)) / bytesOf(resources),
    message: `Environment maps hold ${showBytes(bytesOf(maps))}. The largest is ${maps[0]!.size}, in ${maps[0]!.format}.`,
    fix: `Load a source of half the width at Low, which needs a quarter of that.${breakdown.engine === 'three' ? ' three.js sizes all its copies by the source.' : ''}`,
    code: "const sky = quality.tier().tier === 'low' ? 'sky_512.hdr' : 'sky.hdr';",
  };
};
