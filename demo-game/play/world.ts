// The whole state of play. Nothing in this folder can read a cvar, so quality cannot change the game.
import { clamp, hash } from '../math.ts';
import { Shots } from './shots.ts';

/** Seconds in one step of the simulation. */
export const STEP = 1 / 120;
export const MAX_SHOTS = 6000;
export const MAX_SHIELDS = 5;
export const BLAST_SECONDS = 0.9;
export const SCROLL_SPEED = 34;

/** Also the states of the device profiles. */
export type Phase = 'NormalGameplay' | 'Cutscene' | 'Boss';

/** The origin is the middle of the arena, and y points down. */
export interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

export interface Player extends Body {
  shields: number;
  novas: number;
  gems: number;
  /** The times of the last hit taken and the last nova. */
  hitAt: number;
  novaAt: number;
}

export interface Enemy extends Body {
  kind: 'dart' | 'spinner' | 'barge';
  health: number;
  /** In steps. It waits out of sight while this is negative. */
  age: number;
  /** Which way it curves: -1 or 1. */
  side: number;
  hitAt: number;
}

export interface Boss extends Body {
  /** From 1 down to 0. */
  health: number;
  hitAt: number;
  downAt?: number;
}

/** An explosion. Its sparks are the renderer's business. */
export interface Blast {
  x: number;
  y: number;
  size: number;
  at: number;
}

export interface Arena {
  width: number;
  height: number;
}

export interface World {
  arena: Arena;
  seed: number;
  /** How many random numbers have been drawn. */
  draws: number;
  time: number;
  phase: Phase;
  /** Steps since the phase began. */
  phaseSteps: number;
  /** Bosses beaten. */
  round: number;
  wave: number;
  score: number;
  /** Kills since the player was last hit. */
  chain: number;
  /** From 0, sunset, to 1. */
  night: number;
  shake: number;
  /** Until somebody takes the controls, the ship flies itself and cannot be hurt. */
  autopilot: boolean;
  player: Player;
  boss?: Boss;
  enemies: Enemy[];
  gems: Body[];
  blasts: Blast[];
  /** The player's shots, and everyone else's. */
  bolts: Shots;
  shots: Shots;
}

/** The arena has the window's shape, short of a sliver, and always the same area. */
export function arenaFor(shape: number): Arena {
  const aspect = clamp(shape || 1, 1 / 8, 8);
  const height = Math.sqrt((1120 * 630) / aspect);
  return { width: height * aspect, height };
}

export function createWorld(seed: number, arena: Arena): World {
  return {
    arena,
    seed,
    draws: 0,
    time: 0,
    phase: 'NormalGameplay',
    phaseSteps: 0,
    round: 0,
    wave: 0,
    score: 0,
    chain: 0,
    night: 0,
    shake: 0,
    autopilot: true,
    player: {
      x: 0,
      y: arena.height * 0.3,
      vx: 0,
      vy: 0,
      shields: MAX_SHIELDS,
      novas: 2,
      gems: 0,
      hitAt: -9,
      novaAt: -9,
    },
    enemies: [],
    gems: [],
    blasts: [],
    bolts: new Shots(256),
    shots: new Shots(MAX_SHOTS),
  };
}

export const random = (world: World, min: number, max: number): number =>
  min + (max - min) * hash(world.seed, world.draws++);

export const distance = (a: Body, b: Body): number => Math.hypot(a.x - b.x, a.y - b.y);
export const bearing = (from: Body, to: Body): number => Math.atan2(to.y - from.y, to.x - from.x);

export function move(body: Body): void {
  body.x += body.vx * STEP;
  body.y += body.vy * STEP;
}

export function explode(world: World, x: number, y: number, size: number): void {
  world.blasts.push({ x, y, size, at: world.time });
  world.shake = Math.max(world.shake, size * size);
}

/** Keeps the items that pass, in place. */
export function retain<T>(items: T[], world: World, passes: (item: T, world: World) => boolean): void {
  let kept = 0;
  for (const item of items) if (passes(item, world)) items[kept++] = item;
  items.length = kept;
}
