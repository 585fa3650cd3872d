import type { Application, Container, Filter, Ticker } from 'pixi.js';
import type { Extension } from '../runtime/index.ts';
import { intercept } from '../support/index.ts';
import { attachTo, reportUnsupported, undoAll, type Quality } from './adapter.ts';
import { followLoop } from './loop.ts';
import { refreshCachesAbove, refreshFilteredCaches } from './pixi/caches.ts';
import { pixiCvars, type PixiCvars } from './pixi/cvars.ts';
import { createGates } from './pixi/gates.ts';
import { governResolution } from './pixi/resolution.ts';
import { keepTickersInTime, paceTicker } from './pixi/tickers.ts';

export { pixiCvars };

export interface PixiAdapter extends Extension<PixiCvars> {
  /** Draws the container only from this `r.DetailMode` up, and no higher than `max`. Returns the container. */
  detail<Tagged extends Container>(this: void, container: Tagged, min: number, max?: number): Tagged;
  /** Runs the filter only from this `r.FilterQuality` up, and no higher than `max`. Returns the filter. */
  filter<Tagged extends Filter>(this: void, filter: Tagged, min: number, max?: number): Tagged;
}

const untagged = <Tagged>(target: Tagged): Tagged => target;

/** Scales an application that has been initialised, until `dispose()` or until it is destroyed. */
export function attachPixi(quality: Quality, app: Application): PixiAdapter {
  if (!app.renderer) throw new Error('attachPixi needs a running application: await app.init() first.');
  const extension = quality.extend(pixiCvars);
  return attachTo(app, extension, (detach) => {
    if (!app.renderer.canvas) {
      reportUnsupported(quality, 'This version of PixiJS', 'PixiJS 8');
      return { detail: untagged, filter: untagged, dispose() {} };
    }

    const { cvar } = extension;
    const loop = followLoop(quality);
    const containers = createGates<'renderable', Container>(cvar('r.DetailMode'), 'renderable', refreshCachesAbove);
    const filters = createGates<'enabled', Filter>(cvar('r.FilterQuality'), 'enabled');
    const redrawFilters = (): void => refreshFilteredCaches(app.stage);
    return {
      detail: containers.tag,
      filter: filters.tag,
      dispose: undoAll(
        keepTickersInTime(Object.getPrototypeOf(app.ticker) as Ticker, cvar('t.MaxFPS')),
        paceTicker(quality, loop, app.ticker),
        governResolution(quality, loop, app.renderer),
        loop.dispose,
        containers.dispose,
        filters.dispose,
        cvar('r.FilterQuality').subscribe(redrawFilters),
        redrawFilters,
        intercept(app, 'destroy', (destroy, ...args) => (detach(), destroy(...args))),
      ),
    };
  });
}
