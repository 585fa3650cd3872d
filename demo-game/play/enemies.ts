import { TURN } from '../math.ts';
import { hurtPlayer, multiplierOf, novaRadius } from './player.ts';
import { bearing, distance, explode, move, random, STEP, type Enemy, type World } from './world.ts';

interface Kind {
  health: number;
  radius: number;
  gems: number;
  /** How many fly together. */
  squad: number;
  act(enemy: Enemy, world: World): void;
}

const shotSpeed = ({ round }: World): number => 150 + 20 * round;

const KINDS: Record<Enemy['kind'], Kind> = {
  dart: {
    health: 2,
    radius: 22,
    gems: 1,
    squad: 6,
    act(dart, world) {
      const heading = Math.PI / 2 + dart.side * Math.sin(dart.age * STEP * 1.3) * 0.95;
      dart.vx = Math.cos(heading) * 200;
      dart.vy = Math.sin(heading) * 200;
      if (dart.age === 130) world.shots.fire(dart.x, dart.y, bearing(dart, world.player), shotSpeed(world) * 1.3);
    },
  },
  spinner: {
    health: 16,
    radius: 29,
    gems: 3,
    squad: 2,
    act(spinner, world) {
      spinner.vx = -spinner.side * Math.sin(spinner.age * STEP) * 40;
      spinner.vy = 20 + 6.4 * (spinner.age * STEP - 5) ** 2;
      if (spinner.age % 190 !== 120) return;
      for (let i = 0; i < 14; i++) {
        world.shots.fire(spinner.x, spinner.y, (i / 14) * TURN + spinner.age, shotSpeed(world) * 0.8, 1);
      }
    },
  },
  barge: {
    health: 60,
    radius: 48,
    gems: 8,
    squad: 1,
    act(barge, world) {
      barge.vy = barge.age < 180 ? 110 : 42;
      if (barge.age < 120 || barge.age % 170 > 36 || (barge.age % 170) % 12) return;
      const aim = bearing(barge, world.player);
      for (let i = -2; i <= 2; i++) world.shots.fire(barge.x, barge.y + 20, aim + i * 0.3, shotSpeed(world), 2);
    },
  },
};

export function launchSquad(world: World, kind: Enemy['kind']): void {
  const { health, squad } = KINDS[kind];
  const { width, height } = world.arena;
  const lead = random(world, 0.12, 0.36) * width * Math.sign(random(world, -1, 1));
  const inFile = kind === 'dart';
  for (let i = 0; i < squad; i++) {
    const x = inFile || i % 2 === 0 ? lead : -lead;
    const age = inFile ? -i * 28 : 0;
    const side = Math.sign(x);
    world.enemies.push({
      kind,
      x,
      y: -height / 2 - 60,
      vx: 0,
      vy: 0,
      age,
      side,
      hitAt: -9,
      health: health + world.round,
    });
  }
}

function destroy({ kind, x, y }: Enemy, world: World): void {
  const { health, radius, gems } = KINDS[kind];
  world.score += health * 50 * multiplierOf(world);
  world.chain++;
  explode(world, x, y, radius / 20);
  for (let i = 0; i < gems; i++) world.gems.push({ x, y, vx: random(world, -260, 260), vy: random(world, -260, 60) });
}

/** Returns whether the enemy is still in play. */
export function stepEnemy(enemy: Enemy, world: World): boolean {
  if (enemy.age++ < 0) return true;
  const kind = KINDS[enemy.kind];
  kind.act(enemy, world);
  move(enemy);
  if (enemy.y < -world.arena.height / 2 + kind.radius) return true;

  const gap = distance(enemy, world.player);
  const damage = world.bolts.absorb(enemy, kind.radius) + (gap < novaRadius(world) ? 1 : 0);
  if (damage) enemy.hitAt = world.time;
  if (gap < kind.radius) hurtPlayer(world);
  enemy.health -= damage;
  if (enemy.health <= 0) destroy(enemy, world);
  return enemy.health > 0 && enemy.y < world.arena.height / 2 + 70;
}
