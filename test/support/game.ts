import { createScalability, cvar } from 'cvarcade';
import { onTestFinished } from 'vitest';
import { LEVELS } from './config.ts';

export const cvars = {
  'r.DetailMode': cvar.int(2, { min: 0, max: 2 }),
  'r.Shadow.Size': cvar.int(512),
  'r.Shadow.Blobs': cvar.bool(false),
  'r.Bloom': cvar.bool(true, { player: true }),
  'r.Filter': cvar.enum('linear', { values: ['nearest', 'linear'], player: true, restart: true }),
  'g.God': cvar.bool(false, { cheat: true }),
  'g.Title': cvar.string('Arcade', { readOnly: true }),
};

export function memoryStore(initial?: string) {
  const items = new Map(initial === undefined ? [] : [['cvarcade:test', initial]]);
  return {
    getItem: (key: string) => items.get(key),
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
    text: () => items.get('cvarcade:test'),
    values: () => JSON.parse(items.get('cvarcade:test')!).values,
  };
}

/** A game on a desktop of the high tier, with its log kept and a way to run one frame. */
export function startGame(options = {}) {
  const logged: string[] = [];
  const keep = (message: string) => void logged.push(message);
  const quality = createScalability({
    id: 'test',
    cvars,
    config: LEVELS,
    device: { renderer: 'NVIDIA GeForce GTX 1060' },
    logger: { info: keep, warn: keep, error: keep },
    ...options,
  });
  onTestFinished(quality.dispose);
  const frame = () => {
    quality.beginFrame();
    quality.endFrame();
  };
  const value = (name: string) => (frame(), quality.cvar(name as never).value);
  const type = (values: object) => quality.runtime.send({ type: 'write', layer: 'console', values: { ...values } });
  return { quality, logged, frame, value, type };
}
