// Each pattern packs its shots into tight shapes, so thousands fit on the screen and still leave lanes to fly in.
import { TURN } from '../math.ts';
import { gunsOf, hurtPlayer } from './player.ts';
import { distance, explode, move, random, STEP, type Boss, type World } from './world.ts';

const RADIUS = 78;
const PATTERN_STEPS = 1080;
/** Lets one pattern draw away before the next begins. */
const REST_STEPS = 110;

type Pattern = (boss: Boss, world: World, step: number) => void;

const speedOf = ({ round }: World): number => 84 + 8 * round;

const petals: Pattern = ({ x, y }, world, step) => {
  if (step % 80) return;
  const volley = step / 80;
  for (let petal = 0; petal < 16; petal++) {
    for (let i = 0; i < 30; i++) {
      const round = (i / 30) * TURN;
      const angle = ((petal + volley / 2) / 16) * TURN + Math.sin(round) * 0.035 * (1.3 + Math.cos(round));
      world.shots.fire(x, y, angle + volley * 0.02, speedOf(world) * (1 + 0.07 * Math.cos(round)), volley % 2);
    }
  }
};

const braids: Pattern = ({ x, y }, world, step) => {
  if (step % 7) return;
  for (let arm = 0; arm < 14; arm++) {
    for (let strand = 0; strand < 3; strand++) {
      const angle = (arm / 14) * TURN + 0.5 * Math.sin(step / 260) + 0.055 * Math.sin(step / 17 + (strand / 3) * TURN);
      world.shots.fire(x, y, angle, speedOf(world) * 1.15, arm % 2 ? 0 : 2);
    }
  }
};

const brokenRings: Pattern = ({ x, y }, world, step) => {
  if (step % 90) return;
  const turn = random(world, 0, TURN);
  for (let i = 0; i < 288; i++) {
    if (i % 18 > 11) continue;
    const speed = speedOf(world) * (1 + 0.03 * Math.sin(((i % 18) / 11) * Math.PI));
    for (let row = 0; row < 3; row++) world.shots.fire(x, y, turn + (i / 288) * TURN, speed - row * 2.2, row);
  }
};

const PATTERNS = [petals, braids, brokenRings];

export const createBoss = (y: number): Boss => ({ x: 0, y, vx: 0, vy: 0, health: 1, hitAt: -9 });

export const bossStation = ({ arena }: World): number => -arena.height * 0.2;

export function hoverBoss(boss: Boss, world: World): void {
  const sway = world.phase === 'Boss' ? Math.sin(world.phaseSteps * STEP * 0.35) * world.arena.width * 0.07 : 0;
  boss.vx = sway - boss.x;
  boss.vy = (bossStation(world) - boss.y) * 0.7;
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
