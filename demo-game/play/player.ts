import { clamp } from '../math.ts';
import { distance, explode, move, STEP, type Body, type World } from './world.ts';

export interface Controls {
  /** The direction held, each from -1 to 1. */
  x: number;
  y: number;
  slow: boolean;
  /** Distance dragged that the ship has yet to fly. */
  dragX: number;
  dragY: number;
  /** Set by a press, and cleared by the step that sees it. */
  nova: boolean;
}

export const HITBOX = 5;
export const NOVA_SECONDS = 0.8;
export const NOVA_SPEED = 900;
export const SAFE_SECONDS = 2;
const SPEED = 360;
const SLOW_SPEED = 140;
const DRAG_SPEED = 1500;
const MARGIN = 20;
const GEMS_PER_GUN = 14;

export const gunsOf = ({ player }: World): number => Math.min(6, 2 + Math.floor(player.gems / GEMS_PER_GUN));

/** Rises with every five kills, and falls back at a hit. */
export const multiplierOf = ({ chain }: World): number => Math.min(9, 1 + Math.floor(chain / 5));

/** Not at once, or a key pressed in the last dodge would start the next game. */
export const isGameOver = ({ player, time }: World): boolean => player.shields === 0 && time - player.hitAt > 1.5;

/** How far the wave of the last nova has spread, or 0 once it has faded. */
export function novaRadius({ time, player }: World): number {
  const age = time - player.novaAt;
  return age < NOVA_SECONDS ? age * NOVA_SPEED : 0;
}

function steer({ player }: World, controls: Controls): void {
  const speed = (controls.slow ? SLOW_SPEED : SPEED) / (Math.hypot(controls.x, controls.y) || 1);
  const dragShare = Math.min(0.35, (DRAG_SPEED * STEP) / Math.hypot(controls.dragX, controls.dragY));
  player.vx = controls.x * speed + (controls.dragX * dragShare) / STEP;
  player.vy = controls.y * speed + (controls.dragY * dragShare) / STEP;
  controls.dragX *= 1 - dragShare;
  controls.dragY *= 1 - dragShare;
}

function flyItself({ player, enemies, boss, arena, time, phase }: World): void {
  const prey = boss ?? enemies.find((enemy) => enemy.age > 0 && enemy.y < player.y - 80);
  const x = phase === 'Cutscene' ? 0 : (prey?.x ?? 0) + Math.sin(time * 1.3) * 70;
  const y = arena.height * ((phase === 'Cutscene' ? 0.15 : 0.27) + 0.04 * Math.sin(time * 0.8));
  player.vx += (clamp((x - player.x) * 2.5, -SPEED, SPEED) - player.vx) * 0.05;
  player.vy = (y - player.y) * 2;
}

function shoot(world: World): void {
  const { player, bolts } = world;
  const guns = gunsOf(world);
  for (let gun = 0; gun < guns; gun++) {
    const offset = gun - (guns - 1) / 2;
    bolts.fire(player.x + offset * 12, player.y - 22 + Math.abs(offset) * 8, offset * 0.035 - Math.PI / 2, 900);
  }
}

export function hurtPlayer(world: World): void {
  const { player, time } = world;
  if (world.autopilot || player.shields === 0 || time - player.hitAt < SAFE_SECONDS) return;
  player.shields--;
  world.chain = 0;
  player.hitAt = time;
  world.shots.absorb(player, 110);
  explode(world, player.x, player.y, player.shields ? 2 : 3.5);
}

export function stepPlayer(world: World, controls: Controls): void {
  const { player, arena } = world;
  const watching = world.phase === 'Cutscene';
  if (world.autopilot || watching) {
    flyItself(world);
    controls.dragX = controls.dragY = 0;
  } else steer(world, controls);

  // The edges take the speed rather than the position, since frames are placed between steps by speed.
  const right = arena.width / 2 - MARGIN;
  const bottom = arena.height / 2 - MARGIN;
  player.vx = (clamp(player.x + player.vx * STEP, -right, right) - player.x) / STEP;
  player.vy = (clamp(player.y + player.vy * STEP, -bottom, bottom) - player.y) / STEP;
  move(player);

  if (controls.nova && !watching && player.novas > 0 && !novaRadius(world)) {
    player.novas--;
    player.novaAt = world.time;
    world.shake = 9;
  }
  controls.nova = false;
  if (novaRadius(world)) world.score += world.shots.absorb(player, novaRadius(world));
  if (!watching && world.phaseSteps % 11 === 0) shoot(world);
  if (world.shots.absorb(player, HITBOX)) hurtPlayer(world);
}

/** Returns whether the gem is still in play. */
export function stepGem(gem: Body, world: World): boolean {
  const { player } = world;
  const gap = player.shields > 0 ? distance(gem, player) : Infinity;
  if (gap < 22) {
    player.gems++;
    world.score += 50 * multiplierOf(world);
    return false;
  }
  const pull = gap < 190 ? 600 / gap : 0;
  gem.vx += ((player.x - gem.x) * pull - gem.vx) * 0.04;
  gem.vy += ((pull ? (player.y - gem.y) * pull : 120) - gem.vy) * 0.04;
  move(gem);
  return gem.y < world.arena.height / 2 + 20;
}
