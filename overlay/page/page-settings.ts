// The cvars that the overlay itself can carry out, on a page that has never heard of them.
import { builtInCvars, QUALITY_TIER, SCREEN_PERCENTAGE } from '../../core/kernel/cvars/index.ts';
import { createFramePacer, gateAnimationFrames } from '../../core/kernel/frames/index.ts';
import { createScalability, GUEST_ID, type Change, type Scalability } from '../../core/kernel/runtime/index.ts';
import { settingsOf, type Settings } from '../console/index.ts';
import { installProbe } from '../probe/index.ts';
import { hookAnisotropy } from './anisotropy.ts';
import { whyNoEffect, type Lever } from './lever.ts';

export interface PageSettings {
  settings(this: void): Settings;
  /** What `r.ScreenPercentage` has done to the pixel ratio that the page sees. */
  percentage: number;
  /** Unsets them all, which restores the page. */
  reset(this: void): void;
  /** Told of every apply. */
  onChange?(changes: Change[]): void;
}

/** Holds the page's animation frame callbacks back until one is due. A cap of 0 is none. */
function hookFrameCap(): Lever {
  const pace = createFramePacer();
  let cap = 0;
  let isAsked = false;
  gateAnimationFrames((run) => {
    isAsked = true;
    return cap ? (now) => pace(now, cap) && run(now) : run;
  });
  return {
    pull: (maxFps) => void (cap = maxFps),
    isFollowed: () => isAsked,
    otherwise: 'the page has asked for no animation frame',
  };
}

const PIXEL_RATIO = 'devicePixelRatio';

function canvasSizes(): string {
  const rendered = installProbe().canvas();
  return (rendered ? [rendered] : [...document.querySelectorAll('canvas')]).map(({ width }) => width).join();
}

/** Scales the pixel ratio that the page sees. At 100 percent it has its own property back. */
function createPixelRatioScale(): Lever {
  let own: PropertyDescriptor | undefined;
  let sizesBefore: string | undefined;
  return {
    pull(percentage) {
      sizesBefore = canvasSizes();
      own ??= Object.getOwnPropertyDescriptor(window, PIXEL_RATIO)!;
      const real = own;
      const get = (): number => ((real.get?.call(window) ?? real.value) * percentage) / 100;
      Object.defineProperty(window, PIXEL_RATIO, percentage === 100 ? real : { get, set() {}, configurable: true });
      if (percentage === 100) own = undefined;
      // Renderers read the ratio when the window changes size.
      dispatchEvent(new Event('resize'));
    },
    isFollowed: () => canvasSizes() !== sizesBefore,
    otherwise: 'the canvas has kept its size. The page does not read devicePixelRatio on a resize, or limits it',
  };
}

/** A core that saves nothing, takes nothing away by itself, and is hidden from the tools. */
const createHiddenCore = (): Scalability =>
  createScalability({
    id: GUEST_ID,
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
    for (const [name, { pull }] of Object.entries(levers)) started.cvar(name as keyof typeof levers).subscribe(pull);
    started.cvar(SCREEN_PERCENTAGE).subscribe((value) => (page.percentage = value));
    started.onApply((changes) => page.onChange?.(changes));
    return started;
  }

  const page: PageSettings = {
    percentage: 100,
    settings() {
      const all = settingsOf((core ??= startCore()).runtime);
      return {
        ...all,
        catalog: new Map([...all.catalog].filter(([, { name }]) => name in levers)),
        whyNoEffect: (name) => whyNoEffect(name, levers[name as keyof typeof levers]),
      };
    },
    reset() {
      void core?.runtime.send({ type: 'unset', layer: 'console' });
      core?.runtime.frames.flush();
    },
  };
  return page;
}
