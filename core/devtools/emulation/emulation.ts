import { isVariant, plainName, selectProfiles } from '../../kernel/cascade/index.ts';
import { findProfile, namesIn, type Config } from '../../kernel/config/index.ts';
import { didYouMean, keyOf, quoted } from '../../kernel/cvars/index.ts';
import type { DeviceFacts } from '../../kernel/device/index.ts';
import type { Emulation } from '../../kernel/runtime/index.ts';
import { someOf } from '../../kernel/support/index.ts';
import { readReport } from './read-report.ts';

const MAX_LISTED = 30;

const android = (renderer: string, memory: number, width: number, height: number, pixelRatio: number): DeviceFacts => ({
  renderer,
  memory,
  handheld: true,
  platform: 'Android',
  display: { width, height, pixelRatio },
  power: 'battery',
});

const handheldConsole: DeviceFacts = {
  renderer: 'AMD Custom GPU 0405',
  memory: 16,
  handheld: true,
  platform: 'Linux',
  display: { width: 1280, height: 800, pixelRatio: 1 },
  power: 'battery',
};

/** The devices that `dp.Override` knows by name. */
export const SAMPLE_DEVICES = {
  LowPhone: android('PowerVR Rogue GE8320', 3, 720, 1600, 2),
  Flagship: android('Adreno (TM) 750', 12, 1440, 3120, 3.5),
  Tablet: android('Mali-G68 MC4', 8, 2304, 1440, 1.75),
  HandheldConsole: handheldConsole,
  HandheldConsoleDocked: { ...handheldConsole, display: { width: 1920, height: 1080, pixelRatio: 1 }, power: 'docked' },
} satisfies Record<string, DeviceFacts>;

/** A profile says nothing of a screen, so it gets one that is usual for its form and tier, if it has them. */
function usualDevice(config: Config, profile: string): DeviceFacts | undefined {
  const { chain, own, handheld, faults } = selectProfiles(config, { device: {}, profile });
  if (faults[0]) throw new Error(faults[0].message);
  if (!chain.some((name) => findProfile(config.profiles, name)!.stock)) return undefined;
  const phone = own.tier === 'low' ? SAMPLE_DEVICES.LowPhone : SAMPLE_DEVICES.Flagship;
  return { handheld, display: handheld ? phone.display : SAMPLE_DEVICES.HandheldConsoleDocked.display };
}

/** What `dp.Override` makes of a device report, a profile's name or a sample device's name. Throws if it is none. */
export function emulationOf(target: string, config: Config, gameId: string): Emulation {
  if (target.includes('{')) return readReport(target, gameId);
  const wanted = isVariant(config, target) ? plainName(target) : target;
  const plain = findProfile(config.profiles, wanted)?.name;
  if (plain) {
    const profile = findProfile(config.profiles, target)?.name ?? plain + target.slice(wanted.length);
    return { name: profile, profile, device: usualDevice(config, plain) };
  }

  const [name, device] = Object.entries(SAMPLE_DEVICES).find(([sample]) => keyOf(sample) === keyOf(target)) ?? [];
  if (name) return { name, device };
  const names = [...Object.keys(SAMPLE_DEVICES), ...namesIn(config.profiles)];
  const choices = ` The devices are ${Object.keys(SAMPLE_DEVICES).join(', ')}, and the profiles ${someOf([...namesIn(config.profiles)], MAX_LISTED)}.`;
  throw new Error(`Unknown profile or device ${quoted(target)}.${didYouMean(target, names) || choices}`);
}
