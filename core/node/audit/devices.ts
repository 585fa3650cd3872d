// Which devices an audit plays as.
import { emulationOf, SAMPLE_DEVICES } from '../../devtools/emulation/index.ts';
import { expandVariant, isVariant, selectProfiles } from '../../kernel/cascade/index.ts';
import { stockProfileName, type Config, type Profile } from '../../kernel/config/index.ts';
import { keyOf, TIERS } from '../../kernel/cvars/index.ts';
import type { DeviceFacts, Display } from '../../kernel/device/index.ts';
import type { Emulation, Request } from '../../kernel/runtime/index.ts';

export interface Device {
  name: string;
  handheld: boolean;
  display: Required<Display>;
  /** What makes the game's core believe it. */
  requests: Request[];
  /** The same for a core that is lent to the page. */
  lentRequests: Request[];
}

export interface DeviceOptions {
  state?: string;
  landscape?: boolean;
  /** In place of the device's own. */
  display?: Display;
  /** Cvars that are set as if in the console, from the game's first line. */
  settings?: Emulation['console'];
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
  lentRequests: [],
};

const SHARED = ['Web', 'Mobile', 'Desktop'];

const STOCK = [true, false].flatMap((handheld) => TIERS.map((tier) => stockProfileName(handheld, tier)));

export const isStock = (name: string): boolean => STOCK.some((stock) => keyOf(stock) === keyOf(name));

/** The stock profiles, and then the project's own. */
export function defaultProfiles(config: Config): string[] {
  const isOwn = ({ name, stock }: Profile): boolean => !stock && !SHARED.includes(name) && !isVariant(config, name);
  return [...STOCK, ...[...config.profiles.values()].filter(isOwn).map(({ name }) => name)];
}

/** For a profile, a variant of one, or a sample device. Throws if it is none of them. */
export function deviceFor(wanted: string, config: Config, options: DeviceOptions): Device {
  const emulation = emulationOf(wanted, config, '');
  const situation = expandVariant(config, { device: {}, profile: emulation.profile, state: options.state });
  const { profile, state } = situation;
  const isPhone = selectProfiles(config, { device: {}, profile }).chain.includes('Mobile');
  const facts = emulation.device ?? (isPhone ? STRONG_PHONE : STRONG_DESKTOP);

  const { width, height, pixelRatio = 1 } = options.display ?? situation.device.display ?? facts.display ?? MONITOR;
  const isTurned = options.landscape && height > width;
  const display = { width: isTurned ? height : width, height: isTurned ? width : height, pixelRatio };
  // The browser has this screen and this form itself, so a profile needs no facts in their place.
  const device = profile && emulation.device ? undefined : { ...facts, display };
  const forced = { power: situation.device.power };
  const requests: Request[] = [
    { type: 'emulate', emulation: { ...emulation, profile, device, state, console: options.settings } },
    { type: 'force', forced },
  ];
  return { name: emulation.name, handheld: !!facts.handheld, display, requests, lentRequests: requests };
}

/**
 * The same screen at the author's best settings: the form's Epic profile, or for a page without cvarcade, the page as it
 * was made. It keeps a frame cap, so that it plays the same frames.
 */
export function referenceFor({ handheld, display, requests }: Device, maxFps: number): Device {
  const { device, state } = requests.find((request) => request.type === 'emulate')!.emulation!;
  const name = stockProfileName(handheld, 'epic');
  const emulation = { name, profile: name, device: device && { ...device, power: undefined }, state };
  const cap: Request = { type: 'write', layer: 'console', values: { 't.MaxFPS': maxFps } };
  return {
    name,
    handheld,
    display,
    requests: [{ type: 'emulate', emulation }, cap],
    lentRequests: maxFps ? [cap] : [],
  };
}
