// Each pattern packs its shots into tight shapes, so thousands fit on the screen and still leave lanes to fly in.
import { TURN } from '../math.ts';
import { gunsOf, hurtPlayer } from './player.ts';
import { distance, explode, move, random, STEP, type Boss, type World } from './world.ts';

const RADIUS = 78;
const EYE = 52;
const PATTERN_STEPS = 1080;
/** Lets one pattern draw away before the next begins. */
const REST_STEPS = 110;

type Pattern = (boss: Boss, world: World, step: number) => void;

const speedOf = ({ round }: World): number => 84 + 8 * round;

/** From the rim of its eye, which would otherwise be buried in shots. */
function fire({ x, y }: Boss, { shots }: World, angle: number, speed: number, color: number): void {
  shots.fire(x + Math.cos(angle) * EYE, y + Math.sin(angle) * EYE, angle, speed, color);
}

const petals: Pattern = (boss, world, step) => {
  if (step % 80) return;
  const volley = step / 80;
  for (let petal = 0; petal < 16; petal++) {
    for (let i = 0; i < 20; i++) {
      const around = (i / 20) * TURN;
      const angle = ((petal + volley / 2) / 16) * TURN + Math.sin(around) * 0.035 * (1.3 + Math.cos(around));
      fire(boss, world, angle + volley * 0.02, speedOf(world) * (1 + 0.07 * Math.cos(around)), volley % 2);
    }
  }
};

const braids: Pattern = (boss, world, step) => {
  // The breaks let the player cross from one lane to the next.
  if (step % 6 || step % 240 > 175) return;
  for (let arm = 0; arm < 14; arm++) {
    for (let strand = 0; strand < 3; strand++) {
      const angle = (arm / 14) * TURN + 0.35 * Math.sin(step / 260) + 0.055 * Math.sin(step / 17 + (strand / 3) * TURN);
      fire(boss, world, angle, speedOf(world) * 1.15, arm % 2 ? 0 : 2);
    }
  }
};

const brokenRings: Pattern = (boss, world, step) => {
  if (step % 105) return;
  const turn = random(world, 0, TURN);
  for (let i = 0; i < 288; i++) {
    if (i % 18 > 9) continue;
    const speed = speedOf(world) * (1 + 0.03 * Math.sin(((i % 18) / 9) * Math.PI));
    for (let row = 0; row < 3; row++) fire(boss, world, turn + (i / 288) * TURN, speed - row * 2.2, row);
  }
};

const PATTERNS = [petals, braids, brokenRings];

export const createBoss = (y: number): Boss => ({ x: 0, y, vx: 0, vy: 0, health: 1, hitAt: -9 });

export const bossStation = ({ arena }: World): number => -arena.height * 0.19;

export function hoverBoss(boss: Boss, world: World): void {
  const sway = world.phase === 'Boss' ? Math.sin(world.phaseSteps * STEP * 0.35) * world.arena.width * 0.07 : 0;
  boss.vx = sway - boss.x;
  boss.vy = (bossStation(world) - boss.y) * 0.9;
  move(boss);
}

export function fightBoss(boss: Boss, world: World): void {
  const { phaseSteps, time } = world;
  if (boss.downAt !== undefined) {
    world.score += world.shots.absorb(boss, (time - boss.downAt) * 700);
    if (phaseSteps % 14) return;
    explode(world, boss.x + random(world, -140, 140), boss.y + random(world, -60, 60), random(world, 1.2, 2.6));
    return;
  }

  const step = phaseSteps % PATTERN_STEPS;
  const pattern = PATTERNS[Math.floor(phaseSteps / PATTERN_STEPS) % PATTERNS.length]!;
  if (step < PATTERN_STEPS - REST_STEPS) pattern(boss, world, step);
  if (distance(boss, world.player) < RADIUS) hurtPlayer(world);

  const hits = world.bolts.absorb(boss, RADIUS);
  if (hits) boss.hitAt = time;
  world.score += hits * 10;
  // More guns help, but not so much that a pattern goes unseen.
  boss.health = Math.max(0, boss.health - hits / (500 + 180 * gunsOf(world)));
  if (boss.health === 0) boss.downAt = time;
}
