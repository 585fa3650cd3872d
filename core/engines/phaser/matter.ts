// Matter's runner takes a long frame for a slow device, and lets the world fall behind. The cap's wait is no such thing.
import type { Game, Physics } from 'phaser';
import { hasFields, type Loans, type Quality } from '../kit/index.ts';

type World = Physics.Matter.World;

/** The runner of Matter 0.20, which makes as many steps of one length as a frame has time for. */
interface SteppingRunner {
  delta: number;
  maxFrameTime: number;
  maxUpdates: number | null;
  frameDeltaSmoothing: boolean;
}

/** The runner before it, which makes one step in a frame. */
interface FrameRunner {
  isFixed: boolean;
  deltaMin: number;
  deltaMax: number;
  timePrev: number;
}

interface Push {
  x: number;
  y: number;
  torque: number;
}

interface Catching {
  /** Milliseconds that the world is behind. */
  owed: number;
  /** What the game pushed each body with, in the last frame and in this one. */
  pushes: Map<MatterJS.BodyType, Push>;
}

const USUAL_STEP = 1000 / 60;

function allowMoreSteps(runner: SteppingRunner, wait: number, loans: Loans): void {
  loans.lend(runner, 'maxFrameTime', runner.maxFrameTime + wait);
  if (runner.maxUpdates) loans.lend(runner, 'maxUpdates', runner.maxUpdates + Math.ceil(wait / runner.delta));
  // Under a cap, frames are long and short by turns, and the long ones are no outliers.
  loans.lend(runner, 'frameDeltaSmoothing', false);
}

/** Makes all of a frame's steps but the last, which the scene makes. */
function makeEarlierSteps(world: World, catching: Catching, time: number, elapsed: number): void {
  const runner = world.runner as unknown as FrameRunner;
  const step = runner.isFixed ? USUAL_STEP : Math.min(runner.deltaMax, Math.max(runner.deltaMin, USUAL_STEP));
  const steps = Math.max(1, Math.round((catching.owed + elapsed) / step));
  catching.owed = Math.max(-step, catching.owed + elapsed - steps * step);
  runner.timePrev = time - steps * step;
  for (let left = steps - 1; left > 0; left--) world.update(time - left * step, step);
}

/**
 * Matter clears forces after each step. One that the game applies in frame after frame, as a thruster's, is meant for
 * every step. Returns how to stop repeating those.
 */
function repeatSteadyForces(world: World, catching: Catching): () => void {
  const before = catching.pushes;
  catching.pushes = new Map();
  for (const body of world.getAllBodies()) {
    const { force, torque } = body;
    if (force.x || force.y || torque) catching.pushes.set(body, { x: force.x, y: force.y, torque });
  }
  const steady = [...catching.pushes].filter(([body]) => before.has(body));
  let steps = 0;
  function push(): void {
    if (!steps++) return;
    for (const [body, { x, y, torque }] of steady) {
      body.force.x += x;
      body.force.y += y;
      body.torque += torque;
    }
  }
  if (steady.length) world.on('beforeupdate', push);
  return () => void world.off('beforeupdate', push);
}

/** Returns what to call at the start of each step under a cap, which returns what to call at its end. */
export function keepMatterInTime(
  quality: Quality,
  game: Game,
  loans: Loans,
): (time: number, wait: number) => () => void {
  const worlds = new WeakMap<World, Catching>();

  return (time, wait) => {
    const endings: (() => void)[] = [];
    for (const scene of game.scene.getScenes(true)) {
      const world = scene.matter?.world;
      if (!world?.enabled || !world.autoUpdate) continue;
      const catching = worlds.get(world) ?? { owed: 0, pushes: new Map() };
      worlds.set(world, catching);
      endings.push(repeatSteadyForces(world, catching));
      if ('maxFrameTime' in world.runner) allowMoreSteps(world.runner as unknown as SteppingRunner, wait, loans);
      else if (hasFields(quality, 'Keeping Matter in time', world.runner, 'timePrev', 'deltaMin', 'deltaMax')) {
        // A stall is still cut short.
        makeEarlierSteps(world, catching, time, Math.min(game.loop.rawDelta, wait + 2 * USUAL_STEP));
      }
    }
    return () => endings.forEach((end) => end());
  };
}
