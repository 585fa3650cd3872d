import { selectProfiles } from '../cascade/selection.ts';
import { namesIn } from '../config/catalog.ts';
import type { Config } from '../config/compile.ts';
import { findProfile } from '../config/profiles.ts';
import { didYouMean, keyOf, quoted } from '../cvars/names.ts';
import type { DeviceFacts } from '../device/facts.ts';
import type { Emulation } from '../protocol.ts';
import { readReport } from './read-report.ts';
import { SAMPLE_DEVICES } from './sample-devices.ts';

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
  const profile = findProfile(config.profiles, target)?.name;
  if (profile) return { name: profile, profile, device: usualDevice(config, profile) };

  const [name, device] = Object.entries(SAMPLE_DEVICES).find(([sample]) => keyOf(sample) === keyOf(target)) ?? [];
  if (name) return { name, device };
  const names = [...Object.keys(SAMPLE_DEVICES), ...namesIn(config.profiles)];
  throw new Error(`Unknown profile or device ${quoted(target)}.${didYouMean(target, names)}`);
}
