// Cuts a frame into passes. Only changes of target and viewport are hooked, so a draw costs nothing more.
import { tally } from './tally.ts';

/** Draws in a row to one target. */
export interface Pass {
  /** The texture or renderbuffer, or the canvas. */
  target: object | undefined;
  kind: 'canvas' | 'colour' | 'depth';
  /** The part of the target that is drawn to, in real pixels. */
  width: number;
  height: number;
  draws: number;
  triangles: number;
}

export interface Passes {
  /** Where draws go from now on. */
  aim(target: Pass['target'], kind: Pass['kind'], width: number, height: number): void;
  /** Those of the frame so far, which are reused in the next. Only the first `count` are valid. */
  list: Pass[];
  count: number;
  /** Files the latest draws. */
  flush(): void;
  startFrame(): void;
}

/** How far a target's shape may be from the canvas's, and still be a picture of the screen. */
const SHAPE_TOLERANCE = 0.05;

const createPass = (): Pass => ({ target: undefined, kind: 'canvas', width: 0, height: 0, draws: 0, triangles: 0 });

export function createPasses(): Passes {
  const aimed = createPass();
  const filed = { draws: 0, triangles: 0 };

  function passForAim(): Pass {
    const last = passes.count ? passes.list[passes.count - 1] : undefined;
    if (last && last.target === aimed.target) return last;
    return Object.assign((passes.list[passes.count++] ??= createPass()), aimed);
  }

  const passes: Passes = {
    list: [],
    count: 0,
    aim(target, kind, width, height) {
      passes.flush();
      aimed.target = target;
      aimed.kind = kind;
      aimed.width = width;
      aimed.height = height;
    },
    flush() {
      if (tally.draws <= filed.draws) return;
      const pass = passForAim();
      pass.width = Math.max(pass.width, aimed.width);
      pass.height = Math.max(pass.height, aimed.height);
      pass.draws += tally.draws - filed.draws;
      pass.triangles += tally.triangles - filed.triangles;
      filed.draws = tally.draws;
      filed.triangles = tally.triangles;
    },
    startFrame() {
      passes.count = filed.draws = filed.triangles = 0;
    },
  };
  return passes;
}

export const areaOf = ({ width, height }: Pick<Pass, 'width' | 'height'>): number => width * height;

const isShapedLike = (pass: Pass, screen: Pass): boolean =>
  pass.kind !== 'depth' && Math.abs((pass.width * screen.height) / (pass.height * screen.width) - 1) <= SHAPE_TOLERANCE;

/**
 * The pass that draws the scene: of those in the canvas's shape, the largest that has a fair share of the triangles.
 * So it is neither a shadow map, nor the canvas to which a composer only copies, nor one that only has the UI.
 */
export function scenePassOf({ list, count }: Pick<Passes, 'list' | 'count'>): Pass | undefined {
  let screen: Pass | undefined;
  for (let index = 0; index < count; index++) {
    if (list[index]!.kind === 'canvas' && (!screen || areaOf(list[index]!) > areaOf(screen))) screen = list[index];
  }
  if (!screen) return undefined;
  let most = 0;
  for (let index = 0; index < count; index++) {
    if (isShapedLike(list[index]!, screen)) most = Math.max(most, list[index]!.triangles);
  }
  let scene: Pass | undefined;
  for (let index = 0; index < count; index++) {
    const pass = list[index]!;
    if (isShapedLike(pass, screen) && pass.triangles >= most / 2 && (!scene || areaOf(pass) > areaOf(scene)))
      scene = pass;
  }
  return scene;
}

/** The pixels of all the passes. */
export function pixelsOf({ list, count }: Passes): number {
  let pixels = 0;
  for (let index = 0; index < count; index++) pixels += areaOf(list[index]!);
  return pixels;
}
