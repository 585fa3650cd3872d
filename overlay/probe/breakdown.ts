// Breaks frames down by pass and by object.
import { MAX_OBJECTS, MAX_PASSES, type Breakdown } from '../../core/devtools/protocol/index.ts';
import { sum } from '../../core/kernel/support/index.ts';
import { isSameSize } from '../../core/webgl/index.ts';
import type { Recorder } from './api.ts';
import { effectOf } from './effects.ts';
import { watchMeshes, type Drawn } from './engines.ts';
import type { Ledger } from './ledger.ts';
import { areaOf, scenePassOf, type Pass, type Passes } from './passes.ts';
import type { Surfaces } from './surfaces.ts';
import { tally } from './tally.ts';
import { unscaledIn } from './unscaled.ts';

interface MeshDraw extends Omit<Drawn, 'radii'> {
  pass: Pass;
  radii: number[];
  draws: number;
  triangles: number;
}

const MAX_NAME = 80;

/** A quad or a triangle over the whole target, or a few of them. */
const isFullScreen = ({ draws, triangles }: Pass): boolean => draws <= 3 && triangles > 0 && triangles <= 2 * draws;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))!).push(item);
  return [...groups.values()];
}

function objectOf(draws: MeshDraw[], scene: Pass | undefined): Breakdown['objects'][number] {
  const first = draws[0]!;
  const meshes = groupBy(draws, ({ mesh }) => mesh).map(([draw]) => draw!);
  const radii = draws.flatMap((draw) => (draw.pass.target === scene?.target ? draw.radii : [])).sort((a, b) => a - b);
  const pixels = Math.PI * (radii[radii.length >> 1]! * (scene?.height ?? NaN)) ** 2;
  return {
    name: first.name.slice(0, MAX_NAME),
    meshes: meshes.length,
    instances: sum(meshes.map(({ instances }) => instances)),
    trianglesEach: Math.round(first.triangles / first.draws / (first.instances || 1)),
    pixelsEach: Number.isNaN(pixels) ? null : Math.round(Math.min(pixels, areaOf(scene!))),
    draws: sum(draws.map((draw) => draw.draws)),
    triangles: sum(draws.map((draw) => draw.triangles)),
  };
}

export function recordBreakdowns(passes: Passes, surfaces: Surfaces, ledger: Ledger): Recorder {
  const effects = new Map<Pass, string | undefined>();
  let meshDraws: MeshDraw[] = [];

  function presentPass(): Pass {
    passes.flush();
    return passes.list[passes.count - 1]!;
  }

  const stopDraws = surfaces.watchDraws((gl) => {
    const pass = presentPass();
    if (isFullScreen(pass)) effects.set(pass, effects.get(pass) ?? effectOf(gl));
  });
  const stopMeshes = watchMeshes((draw, describe) => {
    const { draws, triangles } = tally;
    const result = draw();
    if (tally.draws > draws) {
      const drawn = describe();
      const counts = { draws: tally.draws - draws, triangles: tally.triangles - triangles };
      meshDraws.push({ ...drawn, ...counts, pass: presentPass(), radii: drawn.radii() });
    }
    return result;
  });

  function passOf(pass: Pass, scene: Pass | undefined): Breakdown['passes'][number] {
    const { kind, width, height, draws, triangles } = pass;
    const target = kind === 'canvas' ? 'canvas' : ledger.nameOf(pass.target);
    const kept = unscaledIn(surfaces.canvases()).find(
      (one) => one.isCanvas === (kind === 'canvas') && isSameSize(one, pass),
    );
    const common = { target, width, height, draws, triangles, unscaled: kept?.why };
    if (pass === scene) return { ...common, role: 'scene', name: 'Scene' };
    if (isFullScreen(pass)) return { ...common, role: 'effect', name: effects.get(pass) ?? 'Full-screen' };
    if (/shadow/i.test(target)) return { ...common, role: 'shadows', name: 'Shadows' };
    if (pass.target === scene?.target) return { ...common, role: 'scene', name: 'Scene' };
    return { ...common, role: 'other', name: kind === 'depth' ? 'Depth' : 'Geometry' };
  }

  return {
    take() {
      const scene = scenePassOf(passes);
      const list = passes.list.slice(0, passes.count);
      const ofMeshes = meshDraws.filter(({ pass }) => pass === scene || !isFullScreen(pass));
      const singles = ofMeshes.filter(({ isSingle }) => isSingle);
      const shareOf = ({ draws, triangles }: Breakdown['objects'][number]): number =>
        Math.max(draws / tally.draws, triangles / tally.triangles || 0);
      const breakdown = {
        passes: list.slice(0, MAX_PASSES).map((pass) => passOf(pass, scene)),
        objects: groupBy(ofMeshes, ({ pair }) => pair)
          .map((draws) => objectOf(draws, scene))
          .sort((a, b) => shareOf(b) - shareOf(a))
          .slice(0, MAX_OBJECTS),
        engine: meshDraws[0]?.engine,
        singles: {
          meshes: sum(groupBy(singles, ({ pair }) => pair).map((draws) => groupBy(draws, ({ mesh }) => mesh).length)),
          pairs: groupBy(singles, ({ pair }) => pair).length,
        },
      };
      effects.clear();
      meshDraws = [];
      return breakdown;
    },
    stop: () => (stopDraws(), stopMeshes()),
  };
}
