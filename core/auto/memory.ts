// Where the last visit settled, kept in the game's store apart from the player's choices.
import type { Runtime } from '../kernel/runtime/index.ts';
import type { AutoOptions } from './api.ts';
import type { Outcome } from './state.ts';

const VERSION = 1;

interface Stored extends Outcome {
  version: number;
  fingerprint: string;
}

const keyFor = ({ id }: Runtime): string => `cvarcade.auto:${id}`;

/** FNV-1a. */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return (sum >>> 0).toString(16);
}

/** Differs for another device or config, but not for a new browser version, a turned phone or a charger. */
export function fingerprintOf(runtime: Runtime, { targetFps, bounds }: AutoOptions): string {
  const { files, settings } = runtime.setup();
  const { renderer, model, handheld, display } = runtime.snapshot().situation.device;
  const pixels = display && display.width * display.height;
  const texts = files.map(({ text }) => text);
  return hash(JSON.stringify([renderer, model, !!handheld, pixels, texts, settings, targetFps, bounds]));
}

/** Throws if the store does, or holds what must be neither read nor replaced. Corrupt data is as good as none. */
function read(runtime: Runtime): Partial<Stored> | undefined {
  const text = runtime.settingsStore()?.getItem(keyFor(runtime));
  if (typeof (text ?? '') !== 'string') throw new Error('The store must return text.');
  let stored: Partial<Stored> | undefined;
  try {
    stored = JSON.parse(text!) as Partial<Stored>;
  } catch {
    return undefined;
  }
  if (Number(stored?.version) > VERSION) throw new Error('It is of a newer version.');
  return stored;
}

export function recall(runtime: Runtime, fingerprint: string): Outcome | undefined {
  try {
    const { version, fingerprint: theirs, levels, scale, cpu, cap } = read(runtime) as Stored;
    const isSound = [levels, scale, cpu, cap ?? 0].every(Number.isFinite) && scale > 0 && levels * (scale - 1) >= 0;
    return version === VERSION && theirs === fingerprint && isSound ? { levels, scale, cpu, cap } : undefined;
  } catch {
    // The core has already reported a store that fails, and Auto does well enough without one.
    return undefined;
  }
}

export function remember(runtime: Runtime, fingerprint: string, outcome: Outcome): void {
  try {
    read(runtime);
    runtime
      .settingsStore()
      ?.setItem(keyFor(runtime), JSON.stringify({ version: VERSION, fingerprint, ...outcome } satisfies Stored));
  } catch {
    // As in `recall`.
  }
}
