import type { Situation } from '../cascade/index.ts';
import { mergeFacts, readDevice, watchDevice, type DeviceFacts, type GpuSource } from '../device/index.ts';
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
}

export function openEnvironment(
  { device, gpu }: { device?: DeviceFacts; gpu?: GpuSource },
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
      const { state = emulation?.state ?? environment.state, ...forcedFacts } = forced;
      return {
        device: mergeFacts(emulation?.device ?? mergeFacts(detected, supplied), forcedFacts),
        profile: emulation?.profile,
        state: state || undefined,
      };
    },
  };

  watchDevice((facts) => {
    const before = JSON.stringify(detected);
    detected = mergeFacts(detected, facts);
    if (JSON.stringify(detected) !== before) changed();
  }, signal);
  return environment;
}
