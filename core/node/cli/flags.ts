import { cvar, parseValue, TIERS, type CvarValue, type Declaration, type Tier } from '../../kernel/cvars/index.ts';
import { mergeFacts, readDevice, type DeviceFacts, type Display } from '../../kernel/device/index.ts';

export const text = { type: 'string' } as const;
export const texts = { type: 'string', multiple: true } as const;
export const toggle = { type: 'boolean' } as const;

export const DEVICE_FLAGS = {
  renderer: text,
  handheld: toggle,
  model: text,
  memory: text,
  'device-memory': text,
  'max-texture': text,
  'user-agent': text,
  platform: text,
};

type DeviceFlags = { [Name in keyof typeof DEVICE_FLAGS]?: Name extends 'handheld' ? boolean : string };

/** Reads a flag as if it were a cvar, for the same forms and the same messages. */
export function readFlag<T extends CvarValue>(
  name: string,
  given: string | undefined,
  declaration: Declaration<T>,
): T | undefined {
  if (given === undefined) return undefined;
  const { value, error } = parseValue({ name: `--${name}`, declaration }, given);
  if (error) throw new Error(error);
  return value as T;
}

export const readTier = (name: string, given?: string): Tier | undefined =>
  readFlag(name, given, cvar.enum('epic', { values: TIERS }));

export function readDisplay(given?: string): Display | undefined {
  if (given === undefined) return undefined;
  const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(given.trim()) ?? [];
  if (!width) throw new Error(`--display takes a size such as 3840x2160, not "${given}".`);
  return { width: Number(width), height: Number(height) };
}

export function readDeviceFlags(flags: DeviceFlags): DeviceFacts {
  const amount = (name: 'memory' | 'device-memory' | 'max-texture'): number | undefined =>
    readFlag(name, flags[name], cvar.float(1, { min: 0.1 }));
  const { renderer, handheld, model, platform, 'user-agent': userAgent } = flags;
  // A game tells the platform and the form from the user agent, so the command does too.
  const told = readDevice({ renderer, userAgent, platform });
  return mergeFacts({
    renderer,
    handheld: handheld ?? told.handheld,
    model,
    userAgent,
    platform: told.platform,
    memory: amount('memory'),
    deviceMemory: amount('device-memory'),
    maxTexture: amount('max-texture'),
  });
}

export function requirePaths(paths: string[]): string[] {
  if (!paths.length) throw new Error('Name an ini file or a folder of them.');
  return paths;
}
