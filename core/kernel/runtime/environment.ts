import { DISPLAY_4K, expandVariant, type Situation } from '../cascade/index.ts';
import {
  mergeFacts,
  readDevice,
  watchDevice,
  type DeviceFacts,
  type Display,
  type GpuSource,
} from '../device/index.ts';
import type { Project } from './project.ts';
import type { Emulation, Forced } from './requests.ts';

interface Circumstances {
  state?: string;
  forced: Forced;
  emulation?: Emulation;
}

/** The device and the game's state, and what the tools put in their place. */
export interface Environment extends Readonly<Circumstances> {
  update(change: Partial<Circumstances>): void;
  supply(this: void, facts: DeviceFacts): void;
  situation(): Situation;
  /** Whether a display is one that the tools have put in place of the real one. */
  isStandIn(display?: Display): boolean;
}

export function openEnvironment(
  { device, gpu }: { device?: DeviceFacts; gpu?: GpuSource },
  project: Project,
  changed: () => void,
  signal: AbortSignal,
): Environment {
  let supplied = device;
  let detected = readDevice(device, gpu);

  const environment: Environment = {
    forced: {},
    update(change) {
      const differs = Object.entries(change).some(([key, value]) => environment[key as keyof Circumstances] !== value);
      Object.assign(environment, change);
      if (differs) changed();
    },
    supply(facts) {
      supplied = { ...supplied, ...facts };
      changed();
    },
    situation() {
      const { emulation, forced } = environment;
      const unforced = expandVariant(project.config, {
        device: emulation?.device ?? mergeFacts(detected, supplied),
        profile: emulation?.profile,
        state: emulation?.state ?? environment.state,
      });
      const { state = unforced.state, ...forcedFacts } = forced;
      return { ...unforced, device: mergeFacts(unforced.device, forcedFacts), state: state || undefined };
    },
    isStandIn: (display) =>
      [environment.forced.display, environment.emulation?.device?.display, DISPLAY_4K].includes(display),
  };

  watchDevice((facts) => {
    const before = JSON.stringify(detected);
    detected = mergeFacts(detected, facts);
    if (JSON.stringify(detected) !== before) changed();
  }, signal);
  return environment;
}
