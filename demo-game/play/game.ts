import { isGameOver, type Controls } from './player.ts';
import { enterPhase, stepWorld } from './story.ts';
import { createWorld, STEP, type Arena, type Phase, type World } from './world.ts';

/** After a longer gap between frames the game slows down, rather than leaping ahead. */
const LONGEST_FRAME = 0.1;

/** Runs a world in fixed steps against the clock. */
export class Game {
  world: World;
  readonly controls: Controls = { x: 0, y: 0, slow: false, dragX: 0, dragY: 0, nova: false };
  /** Steps left before play freezes. */
  #allowance = Infinity;
  /** Time that has passed but is too short for a step. */
  #owed = 0;

  constructor(seed: number, arena: Arena) {
    this.world = createWorld(seed, arena);
  }

  get paused(): boolean {
    return this.#allowance === 0;
  }

  /** Seconds by which the picture trails the last step, to move smoothly at any frame rate. */
  get lag(): number {
    return this.paused ? 0 : STEP - this.#owed;
  }

  /** Plays the time since the last frame. */
  advance(seconds: number): void {
    this.#owed += Math.min(seconds, LONGEST_FRAME);
    for (; this.#owed >= STEP; this.#owed -= STEP) {
      if (this.paused) continue;
      this.#allowance--;
      stepWorld(this.world, this.controls);
    }
  }

  /** Plays that long at once, paused or not. */
  skip(seconds: number): void {
    for (let steps = Math.round(seconds / STEP); steps > 0; steps--) stepWorld(this.world, this.controls);
  }

  pauseAfter(seconds: number): void {
    this.#allowance = Math.round(seconds / STEP);
  }

  resume(): void {
    this.#allowance = Infinity;
  }

  restart(seed: number): void {
    this.world = createWorld(seed, this.world.arena);
    // What was asked of a ship that was down is not for the next one.
    Object.assign(this.controls, { dragX: 0, dragY: 0, nova: false });
  }

  jumpTo(phase: Phase): void {
    if (this.world.player.shields === 0) this.restart(this.world.seed + 1);
    this.world.boss = undefined;
    enterPhase(this.world, phase);
    this.world.night = phase === 'Boss' ? 1 : 0;
  }

  /** Takes the ship over and fires a nova or, once the game is lost, only starts the next. */
  fireNova(): void {
    const canFire = !this.paused && this.world.player.shields > 0;
    this.takeOver();
    this.controls.nova = canFire;
  }

  /** Hands the ship to the player: from the autopilot, or for a new game once the last is lost. */
  takeOver(): void {
    if (this.paused) return;
    const { player, time, seed, autopilot, phase } = this.world;
    if (isGameOver(this.world)) this.restart(seed + 1);
    else if (autopilot) {
      this.world.score = this.world.chain = player.gems = 0;
      // The autopilot may have left the ship among shots.
      player.hitAt = time;
      if (phase === 'NormalGameplay') enterPhase(this.world, phase);
    }
    this.world.autopilot = false;
  }
}
