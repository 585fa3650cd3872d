import type { Scene } from '@babylonjs/core';
import { FEW_PARTICLES } from '../cvars.ts';
import type { Loans } from '../loans.ts';

/** Lowers each system's rate, and the size of a burst that it is about to emit. */
export function thinParticles(scene: Scene, loans: Loans, density: number, keptWhole: WeakSet<object>): void {
  if (density === 1) return;
  for (const system of scene.particleSystems) {
    if (keptWhole.has(system)) continue;
    const thinned = (count: number): number =>
      FEW_PARTICLES + (Math.min(count, system.getCapacity()) - FEW_PARTICLES) * density;
    const isMany = (count: number): boolean => Math.min(count, system.getCapacity()) > FEW_PARTICLES;

    const lifetime = (system.minLifeTime + system.maxLifeTime) / 2;
    // A system that stops early never has all those that its rate would keep alive.
    const span = Math.min(lifetime, system.targetStopDuration || Infinity);
    const { emitRate, manualEmitCount: burst } = system;
    if (isMany(emitRate * span) && span < Infinity) loans.lend(system, 'emitRate', thinned(emitRate * span) / span);
    if (isMany(burst)) loans.lend(system, 'manualEmitCount', Math.round(thinned(burst)));
  }
}
