import { grouped } from '../../../kernel/support/index.ts';
import { entryFor, type Check } from './finding.ts';

const FEWEST_SAVED = 50;
const INSTANCING = 'r.MeshDrawCommands.DynamicInstancing';

const BY_HAND = {
  three: 'const trees = new THREE.InstancedMesh(geometry, material, count);',
  babylon: "const copy = tree.createInstance('tree');",
};

export const repeatedMeshes: Check = (run) => {
  const { singles, engine, objects } = run.breakdown;
  const { meshes, pairs } = singles;
  if (!engine || meshes - pairs < FEWEST_SAVED || pairs > meshes / 2) return undefined;
  const [most] = objects.toSorted((a, b) => b.meshes - a.meshes);
  const found = {
    share: (meshes - pairs) / Math.max(meshes, run.figures.drawCalls ?? 0),
    message: `${grouped(meshes)} meshes are only ${grouped(pairs)} ${pairs === 1 ? 'pair' : 'pairs'} of geometry and material. ${grouped(most!.meshes)} are like "${most!.name}".`,
  };
  return run.values.get(INSTANCING) === false
    ? {
        ...found,
        fix: 'Give like meshes one material, not a clone each, and let the adapter draw them together.',
        code: entryFor(run, INSTANCING, 1),
      }
    : {
        ...found,
        fix: 'Give like meshes one material, not a clone each, and draw them as instances.',
        code: BY_HAND[engine],
      };
};
