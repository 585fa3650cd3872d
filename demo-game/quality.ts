import { createScalability, readDeviceModel, type Cvar, type Scalability } from 'cvarcade';
import config from 'cvarcade/config';
import { cvars } from './cvars.ts';

export type Quality = Scalability<typeof cvars>;

/** A handle on each cvar that the game declares. */
export type Settings = { [Name in keyof typeof cvars]: Cvar<(typeof cvars)[Name]['default']> };

export async function createQuality(gl: WebGL2RenderingContext): Promise<Quality> {
  return createScalability({
    id: 'emberwing',
    cvars,
    config,
    settings: matchMedia('(prefers-reduced-motion)').matches ? { 'r.ScreenShake': false } : {},
    gpu: gl,
    // A matching rule asks for the model, which Chromium tells only asynchronously.
    device: { model: await readDeviceModel() },
    development: import.meta.env.DEV,
  });
}

export function settingsOf(quality: Quality): Settings {
  const names = Object.keys(cvars) as (keyof typeof cvars)[];
  return Object.fromEntries(names.map((name) => [name, quality.cvar(name)])) as unknown as Settings;
}
