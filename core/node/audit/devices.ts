// Which devices an audit plays as.
import { emulationOf, SAMPLE_DEVICES } from '../../devtools/emulation/index.ts';
import { expandVariant, isVariant, selectProfiles } from '../../kernel/cascade/index.ts';
import { stockProfileName, type Config, type Profile } from '../../kernel/config/index.ts';
import { TIERS } from '../../kernel/cvars/index.ts';
import type { DeviceFacts, Display } from '../../kernel/device/index.ts';
import type { Request } from '../../kernel/runtime/index.ts';

export interface Device {
  name: string;
  handheld: boolean;
  display: Required<Display>;
  /** What makes the game's core believe it. */
  requests: Request[];
}

const MONITOR = { width: 1920, height: 1080, pixelRatio: 1 };

/** For profiles that no stock profile gives a tier, where detection would find the software renderer. */
const STRONG_DESKTOP: DeviceFacts = { renderer: 'NVIDIA GeForce RTX 4090', handheld: false, display: MONITOR };
const STRONG_PHONE: DeviceFacts = { ...SAMPLE_DEVICES.Flagship, power: undefined };

/** Enough to load the game and read its config. */
export const SCOUT: Device = {
  name: 'the game',
  handheld: false,
  display: { width: 640, height: 360, pixelRatio: 1 },
  requests: [{ type: 'emulate', emulation: { name: 'an audit' } }],
};

const SHARED = ['Web', 'Mobile', 'Desktop'];

/** The stock profiles, and then the project's own. */
export function defaultProfiles(config: Config): string[] {
  const isOwn = ({ name, stock }: Profile): boolean => !stock && !SHARED.includes(name) && !isVariant(config, name);
  return [
    ...[true, false].flatMap((handheld) => TIERS.map((tier) => stockProfileName(handheld, tier))),
    ...[...config.profiles.values()].filter(isOwn).map(({ name }) => name),
  ];
}

/** For a profile, a variant of one, or a sample device. Throws if it is none of them. */
export function deviceFor(wanted: string, config: Config, options: { state?: string; landscape?: boolean }): Device {
  const emulation = emulationOf(wanted, config, '');
  const situation = expandVariant(config, { device: {}, profile: emulation.profile, state: options.state });
  const { profile, state } = situation;
  const isPhone = selectProfiles(config, { device: {}, profile }).chain.includes('Mobile');
  const facts = emulation.device ?? (isPhone ? STRONG_PHONE : STRONG_DESKTOP);

  const { width, height, pixelRatio = 1 } = situation.device.display ?? facts.display ?? MONITOR;
  const isTurned = options.landscape && height > width;
  const display = { width: isTurned ? height : width, height: isTurned ? width : height, pixelRatio };
  // The browser has this screen and this form itself, so a profile needs no facts in their place.
  const device = profile && emulation.device ? undefined : { ...facts, display };
  const forced = { power: situation.device.power };
  return {
    name: emulation.name,
    handheld: !!facts.handheld,
    display,
    requests: [
      { type: 'emulate', emulation: { ...emulation, profile, device, state } },
      { type: 'force', forced },
    ],
  };
}
