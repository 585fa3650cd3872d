// The order of play: three waves, the cutscene, the boss, and round again a little faster.
import { clamp } from '../math.ts';
import { bossStation, createBoss, fightBoss, hoverBoss } from './boss.ts';
import { launchSquad, stepEnemy } from './enemies.ts';
import { stepGem, stepPlayer, type Controls } from './player.ts';
import { BLAST_SECONDS, explode, MAX_SHIELDS, retain, STEP } from './world.ts';
import type { Blast, Enemy, Phase, World } from './world.ts';

export const WAVES: Enemy['kind'][][] = [
  ['dart', 'spinner', 'dart', 'barge', 'dart', 'dart'],
  ['spinner', 'dart', 'dart', 'barge', 'spinner', 'dart'],
  ['barge', 'dart', 'spinner', 'barge', 'dart', 'spinner'],
];
const SQUAD_STEPS = 200;
/** Each wave is followed by the gap of one squad. */
export const WAVE_STEPS = 7 * SQUAD_STEPS;
export const CUTSCENE_SECONDS = 7;
const BOSS_FALL_SECONDS = 3;

export function enterPhase(world: World, phase: Phase): void {
  for (const { x, y, age } of world.enemies) if (age > 0) explode(world, x, y, 1);
  world.enemies.length = world.shots.count = 0;
  if (phase === 'NormalGameplay') world.boss = undefined;
  else if (phase === 'Cutscene') world.boss = createBoss(-world.arena.height / 2 - 260);
  else world.boss ??= createBoss(bossStation(world));
  world.phase = phase;
  world.phaseSteps = 0;
}

/** Each plays one step of its phase, and returns the next phase once it is over. */
const DIRECTORS: Record<Phase, (world: World) => Phase | undefined> = {
  NormalGameplay(world) {
    const { phaseSteps } = world;
    const wave = Math.floor(phaseSteps / WAVE_STEPS);
    // The autopilot stays with the waves, and leaves the boss to a player.
    if (wave >= WAVES.length && !world.autopilot) return world.enemies.length ? undefined : 'Cutscene';
    world.wave = wave % WAVES.length;
    const squad = WAVES[world.wave]![(phaseSteps % WAVE_STEPS) / SQUAD_STEPS];
    if (squad) launchSquad(world, squad);
    return undefined;
  },

  Cutscene(world) {
    const progress = (world.phaseSteps * STEP) / CUTSCENE_SECONDS;
    world.shake = 3 * Math.sin(progress * Math.PI);
    return progress >= 1 ? 'Boss' : undefined;
  },

  Boss(world) {
    const { player, time } = world;
    const boss = world.boss!;
    fightBoss(boss, world);
    if (time - (boss.downAt ?? time) < BOSS_FALL_SECONDS) return undefined;
    explode(world, boss.x, boss.y, 4.5);
    world.round++;
    world.score += 25_000;
    player.novas++;
    if (player.shields > 0) player.shields = Math.min(MAX_SHIELDS, player.shields + 2);
    return 'NormalGameplay';
  },
};

const isBurning = (blast: Blast, { time }: World): boolean => time - blast.at < BLAST_SECONDS;

export function stepWorld(world: World, controls: Controls): void {
  const { width, height } = world.arena;
  world.time += STEP;
  world.shake *= 0.95;
  world.night = clamp(world.night + (world.phase === 'NormalGameplay' ? -STEP : STEP) / 4);

  const next = DIRECTORS[world.phase](world);
  world.phaseSteps++;
  if (next) enterPhase(world, next);

  world.bolts.fly(STEP, width / 2 + 20, height / 2 + 20);
  world.shots.fly(STEP, width / 2 + 10, height / 2 + 10);
  if (world.boss) hoverBoss(world.boss, world);
  if (world.player.shields > 0) stepPlayer(world, controls);
  retain(world.enemies, world, stepEnemy);
  retain(world.gems, world, stepGem);
  retain(world.blasts, world, isBurning);
}
