// The cvars that the overlay itself can carry out, on a page that has never heard of them.
import { builtInCvars, QUALITY_TIER, SCREEN_PERCENTAGE } from '../../core/cvars/index.ts';
import type { Change } from '../../core/protocol/index.ts';
import { createFramePacer, createScalability, type Scalability } from '../../core/runtime/index.ts';
import { gateAnimationFrames } from '../../core/support/index.ts';
import { settingsOf, type Settings } from '../console/index.ts';
import { hookAnisotropy } from './anisotropy.ts';

export interface PageSettings {
  settings(this: void): Settings;
  /** What `r.ScreenPercentage` has done to the pixel ratio that the page sees. */
  percentage: number;
  /** Unsets them all, which restores the page. */
  reset(this: void): void;
  /** Told of every apply. */
  onChange?(changes: Change[]): void;
}

/** Holds the page's animation frame callbacks back until one is due. Returns how to set the cap; 0 is none. */
function hookFrameCap(): (maxFps: number) => void {
  const pace = createFramePacer();
  let cap = 0;
  gateAnimationFrames((callback) => (cap ? (now) => pace(now, cap) && (callback(now), true) : undefined));
  return (maxFps) => void (cap = maxFps);
}

const PIXEL_RATIO = 'devicePixelRatio';

/** Returns how to scale the pixel ratio that the page sees. At 100 percent it has its own property back. */
function createPixelRatioScale(): (percentage: number) => void {
  let own: PropertyDescriptor | undefined;
  return (percentage) => {
    own ??= Object.getOwnPropertyDescriptor(window, PIXEL_RATIO)!;
    const real = own;
    const get = (): number => ((real.get?.call(window) ?? real.value) * percentage) / 100;
    Object.defineProperty(window, PIXEL_RATIO, percentage === 100 ? real : { get, set() {}, configurable: true });
    if (percentage === 100) own = undefined;
    // Renderers read the ratio when the window changes size.
    dispatchEvent(new Event('resize'));
  };
}

/** A core that saves nothing, takes nothing away by itself, and is hidden from the tools. */
const createHiddenCore = (): Scalability =>
  createScalability({
    id: 'page',
    cvars: {
      [SCREEN_PERCENTAGE]: {
        ...builtInCvars[SCREEN_PERCENTAGE],
        help: 'Scales the pixel ratio that the page sees, in percent',
      },
    },
    settings: { [QUALITY_TIER]: 'epic' },
    device: { renderer: '' },
    store: false,
    url: '',
    devtools: false,
    logger: false,
  });

export function createPageSettings(): PageSettings {
  const levers = {
    't.MaxFPS': hookFrameCap(),
    [SCREEN_PERCENTAGE]: createPixelRatioScale(),
    'r.MaxAnisotropy': hookAnisotropy(),
  };
  // The extension runs on pages that never open the console, and those should pay for no core.
  let core: Scalability | undefined;

  function startCore(): Scalability {
    const started = createHiddenCore();
    for (const [name, pull] of Object.entries(levers)) started.cvar(name as keyof typeof levers).subscribe(pull);
    started.cvar(SCREEN_PERCENTAGE).subscribe((value) => (page.percentage = value));
    started.onApply((changes) => page.onChange?.(changes));
    return started;
  }

  const page: PageSettings = {
    percentage: 100,
    settings() {
      const all = settingsOf((core ??= startCore()).runtime);
      return { ...all, catalog: new Map([...all.catalog].filter(([, { name }]) => name in levers)) };
    },
    reset() {
      void core?.runtime.send({ type: 'unset', layer: 'console' });
      core?.runtime.frames.flush();
    },
  };
  return page;
}
