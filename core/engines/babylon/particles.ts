import type { IParticleSystem, ParticleSystem, Scene } from '@babylonjs/core';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { FEW_PARTICLES, type Loans, type Undo } from '../kit/index.ts';

export interface Particles {
  /** Lowers each system's rate, and the size of a burst that it is about to emit. */
  thin(scene: Scene, loans: Loans): void;
  keep<System extends object>(this: void, system: System): System;
  dispose: Undo;
}

/** Each system is given its own copy of the stock update, so that is known only by being written in one of its classes. */
function isStock(source: string, system: object): boolean {
  const prototype = Object.getPrototypeOf(system) as object | null;
  return !!prototype && (String(prototype.constructor).includes(source) || isStock(source, prototype));
}

export function createParticles(density: Cvar<number>): Particles {
  const keptWhole = new WeakSet<object>();
  /** The update function that each system had when it was last looked at. */
  const watched = new IterableWeakMap<ParticleSystem, object>();

  /** Particles that the game moves or looks at one by one may be part of play, as bullets are. */
  function watch(system: ParticleSystem): void {
    const { updateFunction } = system;
    // Those on the GPU are out of the game's reach.
    if (!updateFunction || watched.get(system) === updateFunction) return;
    watched.set(system, updateFunction);
    if (!isStock(String(updateFunction), system)) keptWhole.add(system);
    Object.defineProperty(system, 'particles', {
      configurable: true,
      get: () => (keptWhole.add(system), Reflect.get(Object.getPrototypeOf(system), 'particles', system)),
    });
  }

  function thinSystem(system: IParticleSystem, loans: Loans): void {
    const thinned = (count: number): number =>
      FEW_PARTICLES + (Math.min(count, system.getCapacity()) - FEW_PARTICLES) * density.value;
    const isMany = (count: number): boolean => Math.min(count, system.getCapacity()) > FEW_PARTICLES;

    const lifetime = (system.minLifeTime + system.maxLifeTime) / 2;
    // A system that stops early never has all those that its rate would keep alive.
    const span = Math.min(lifetime, system.targetStopDuration || Infinity);
    const { emitRate, manualEmitCount: burst } = system;
    if (isMany(emitRate * span) && span < Infinity) loans.lend(system, 'emitRate', thinned(emitRate * span) / span);
    if (isMany(burst)) loans.lend(system, 'manualEmitCount', Math.round(thinned(burst)));
  }

  return {
    thin(scene, loans) {
      if (density.value === 1) return;
      for (const system of scene.particleSystems) {
        watch(system as ParticleSystem);
        if (!keptWhole.has(system)) thinSystem(system, loans);
      }
    },
    keep: (system) => (keptWhole.add(system), system),
    dispose: () => watched.forEach((_, system) => Reflect.deleteProperty(system, 'particles')),
  };
}
