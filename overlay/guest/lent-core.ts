// The core that stands in for a page's own. Its adapters are attached only while something is being tried.
import { findAuto } from '../../core/auto/index.ts';
import { standInsOf } from '../../core/devtools/inspect/index.ts';
import type { Declarations } from '../../core/kernel/cvars/index.ts';
import { createScalability, GUEST_ID, type Addition, type Scalability } from '../../core/kernel/runtime/index.ts';
import type { IterableWeakMap } from '../../core/kernel/support/index.ts';

interface Adapter {
  dispose(): void;
}

export interface Engine {
  cvars: Addition<Declarations>;
  /** Gives nothing if the page has destroyed the engine. */
  attach(quality: Scalability): Adapter | undefined;
}

export interface LentCore {
  quality: Scalability;
  /** Takes up the engines that are new. */
  update(this: void): void;
  dispose(): void;
}

const UNSCALED = 'Unscaled';

/** Whatever the real device is, it starts at the page's own settings. An emulated one has no such model. */
const CONFIG = `; This page has no cvarcade of its own, so it starts as it was made.
[DeviceProfileMatchingRules]
+MatchProfile=(Profile="${UNSCALED}",Match=((SourceType=SRC_DeviceModel,CompareType=CMP_Equal,MatchString="${UNSCALED}")))

[${UNSCALED} DeviceProfile]
BaseProfileName=Desktop_Epic
`;

function isBeingTried({ runtime }: Scalability): boolean {
  const snapshot = runtime.snapshot();
  return snapshot.overrides.length > 0 || standInsOf(snapshot).length > 0 || !!findAuto(runtime)?.status().running;
}

export function createLentCore(engines: IterableWeakMap<object, Engine>): LentCore {
  const quality = createScalability({
    id: GUEST_ID,
    config: [{ name: 'cvarcade/extension', text: CONFIG }],
    device: { model: UNSCALED },
    development: true,
    store: false,
    url: '',
    logger: { info() {}, warn: console.warn, error: console.error },
  });
  const declared = new Set<Engine['cvars']>();
  const adapters = new Map<Engine, Adapter | undefined>();
  let state: 'idle' | 'trying' | 'restoring' | 'disposed' = 'idle';

  function update(): void {
    if (state === 'disposed') return;
    engines.forEach(({ cvars }) => !declared.has(cvars) && declared.add(cvars) && quality.extend(cvars));
    if (isBeingTried(quality)) state = 'trying';
    else if (state === 'trying') state = 'restoring';
    if (state !== 'trying') return;
    engines.forEach((engine) => {
      if (adapters.has(engine)) return;
      // Attaching applies, which comes back here.
      adapters.set(engine, undefined);
      adapters.set(engine, engine.attach(quality));
    });
  }

  function detach(next: typeof state): void {
    state = next;
    adapters.forEach((adapter) => adapter?.dispose());
    adapters.clear();
  }

  // Auto is started just after the apply that makes way for it.
  quality.onApply(() => (update(), setTimeout(update)));
  quality.frames.watch({
    begin() {},
    end() {
      // A new size clears a canvas, so the adapters stay until the page has drawn at its own again.
      if (state === 'restoring') queueMicrotask(() => state === 'restoring' && detach('idle'));
    },
  });
  update();
  return {
    quality,
    update,
    dispose() {
      findAuto(quality.runtime)?.stop();
      detach('disposed');
      quality.dispose();
    },
  };
}
