import type { GPUParticleSystem, IParticleSystem, ParticleSystem, Scene } from '@babylonjs/core';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { baseOf, FEW_PARTICLES, type Loans, type Undo } from '../kit/index.ts';

export interface Particles {
  /** Lowers each system's rate, and the size of a burst that it is about to emit. */
  thin(scene: Scene, loans: Loans): void;
  /** Call for each scene. Returns how to stop. */
  watchNew(scene: Scene): Undo;
  keep<System extends object>(this: void, system: System): System;
  dispose: Undo;
}

type Update = ParticleSystem['updateFunction'];

/** Each system is given its own copy of the stock update. */
const stockUpdates = new WeakSet<Update>();
const madeInSight = new WeakSet<object>();

/** A system joins its scene early in its constructor, so the first update that it is given afterwards is the stock one. */
function noteStockUpdate(system: object): void {
  if ('updateFunction' in system) return;
  madeInSight.add(system);
  Object.defineProperty(system, 'updateFunction', {
    configurable: true,
    set(value: Update) {
      stockUpdates.add(value);
      Object.defineProperty(system, 'updateFunction', { value, writable: true, enumerable: true });
    },
  });
}

/** For a system older than the adapter, only a new one of the engine's own class can tell. */
function hasStockUpdate(system: ParticleSystem, scene: Scene): boolean {
  if (madeInSight.has(system)) return stockUpdates.has(system.updateFunction);
  const Stock = baseOf(system, 'getActiveCount').constructor as typeof ParticleSystem;
  const fresh = new Stock('', 1, scene.getEngine());
  const isSame = String(fresh.updateFunction) === String(system.updateFunction);
  fresh.dispose();
  return isSame;
}

export function createParticles(density: Cvar<number>): Particles {
  const keptWhole = new WeakSet<object>();
  /** The update function that each system had when it was last looked at. */
  const watched = new IterableWeakMap<ParticleSystem, object>();

  /** Particles that the game moves or looks at one by one may be part of play, as bullets are. */
  function watch(system: ParticleSystem, scene: Scene): void {
    const { updateFunction } = system;
    // Those on the GPU are out of the game's reach.
    if (!updateFunction || watched.get(system) === updateFunction) return;
    watched.set(system, updateFunction);
    if (!hasStockUpdate(system, scene)) keptWhole.add(system);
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
    // On the GPU a particle is born again as it dies, so a system fills up to its limit at any rate.
    const { activeParticleCount: limit, emitRateControl } = system as GPUParticleSystem;
    if (isMany(limit)) {
      loans.lend(system as GPUParticleSystem, 'activeParticleCount', Math.round(thinned(limit)));
      if (!emitRateControl) loans.lend(system, 'emitRate', (emitRate * thinned(limit)) / limit);
    }
    if (isMany(burst)) loans.lend(system, 'manualEmitCount', Math.round(thinned(burst)));
  }

  return {
    thin(scene, loans) {
      if (density.value === 1) return;
      for (const system of scene.particleSystems) {
        watch(system as ParticleSystem, scene);
        if (!keptWhole.has(system)) thinSystem(system, loans);
      }
    },
    watchNew({ particleSystems }) {
      function push(...systems: IParticleSystem[]): number {
        systems.forEach(noteStockUpdate);
        return Array.prototype.push.apply(particleSystems, systems);
      }
      Object.defineProperty(particleSystems, 'push', { configurable: true, value: push });
      return () => void Reflect.deleteProperty(particleSystems, 'push');
    },
    keep: (system) => (keptWhole.add(system), system),
    dispose: () => watched.forEach((_, system) => Reflect.deleteProperty(system, 'particles')),
  };
}
