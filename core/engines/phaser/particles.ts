// Every particle is still simulated, so a game's callbacks and counts are as they were. Some are not drawn.
import type { GameObjects, Scene } from 'phaser';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import { FEW_PARTICLES, hasFields, type Loans, type Quality, type Undo } from '../kit/index.ts';

type Emitter = GameObjects.Particles.ParticleEmitter;

export interface Particles {
  thin(scene: Scene): void;
  keep<Kept extends object>(this: void, emitter: Kept): Kept;
  dispose: Undo;
}

interface Thinning {
  /** The density above which each particle is drawn. It keeps that for life, so none flickers. */
  thresholds: WeakMap<object, number>;
  count: number;
  drawn: object[];
  unwatch: Undo;
}

/** Its multiples spread evenly over 0 to 1, however many are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

function thresholdOf(particle: object, thinning: Thinning): number {
  let threshold = thinning.thresholds.get(particle);
  if (threshold === undefined) {
    threshold = thinning.count < FEW_PARTICLES ? -1 : (thinning.count * GOLDEN_RATIO) % 1;
    thinning.thresholds.set(particle, threshold);
    thinning.count++;
  }
  return threshold;
}

export function createParticles(quality: Quality, density: Cvar<number>, loans: Loans): Particles {
  const thinnings = new IterableWeakMap<Emitter, Thinning>();
  const keptWhole = new WeakSet<object>();

  function thinEmitter(emitter: Emitter): void {
    if (!hasFields(quality, 'r.ParticleDensity', emitter, 'alive', 'deathZones')) return;
    // Particles that can hit something are part of play, as bullets are.
    if (keptWhole.has(emitter) || emitter.deathZones.length || emitter.deathCallback) return;
    const thinning =
      thinnings.get(emitter) ??
      thinnings.set(emitter, {
        thresholds: new WeakMap(),
        count: 0,
        drawn: [],
        unwatch: intercept(emitter, 'overlap', (overlap, target) => (keptWhole.add(emitter), overlap(target))),
      });
    const pool = emitter as unknown as { alive: object[] };
    thinning.drawn.length = 0;
    for (const particle of pool.alive)
      if (thresholdOf(particle, thinning) < density.value) thinning.drawn.push(particle);
    loans.lend(pool, 'alive', thinning.drawn);
  }

  return {
    thin({ sys }) {
      if (density.value === 1 || !sys.settings.visible) return;
      for (const object of (sys.updateList?.getActive() ?? []) as GameObjects.GameObject[]) {
        if (object.type === 'ParticleEmitter') thinEmitter(object as Emitter);
      }
    },
    keep: (emitter) => (keptWhole.add(emitter), emitter),
    dispose: () => thinnings.forEach(({ unwatch }) => unwatch()),
  };
}
