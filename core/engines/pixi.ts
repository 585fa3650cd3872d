import type { Application, Container, Filter, Ticker } from 'pixi.js';
import type { Extension } from '../runtime/api.ts';
import { adapterOf, intercept, type Quality } from './adapter.ts';
import { refreshCachesAbove, refreshFilteredCaches } from './pixi/caches.ts';
import { pixiCvars, type PixiCvars } from './pixi/cvars.ts';
import { createGates } from './pixi/gates.ts';
import { governResolution } from './pixi/resolution.ts';

export { pixiCvars };

export interface PixiAdapter extends Extension<PixiCvars> {
  /** Draws the container only from this `r.DetailMode` up, and no higher than `max`. Returns the container. */
  detail<Tagged extends Container>(this: void, container: Tagged, min: number, max?: number): Tagged;
  /** Runs the filter only from this `r.FilterQuality` up, and no higher than `max`. Returns the filter. */
  filter<Tagged extends Filter>(this: void, filter: Tagged, min: number, max?: number): Tagged;
}

/** Makes each tick a frame, and holds the ticker to `t.MaxFPS`. Returns how to stop. */
function paceTicker(quality: Quality, ticker: Ticker): () => void {
  let begun = false;
  // The game may have a cap of its own on the ticker, so only a listener knows that a frame has come.
  function begin(): void {
    begun = true;
    quality.beginFrame();
  }
  ticker.add(begin, undefined, Number.MAX_VALUE);

  // `ticker.maxFPS` rounds intervals down, and so drops frames when it equals the refresh rate.
  const release = intercept(ticker, 'update', (update, now = performance.now()) => {
    // A game that steps a stopped ticker by hand means every step.
    if (ticker.started && !quality.shouldRender(now)) return;
    try {
      update(now);
    } finally {
      if (begun) quality.endFrame();
      begun = false;
    }
  });
  return () => {
    release();
    ticker.remove(begin);
  };
}

/** Scales an application that has been initialised, until `dispose()` or until it is destroyed. */
export function attachPixi(quality: Quality, app: Application): PixiAdapter {
  if (!app.renderer) throw new Error('attachPixi needs a running application: await app.init() first.');
  const extension = quality.extend(pixiCvars);
  const containers = createGates<'renderable', Container>(
    extension.cvar('r.DetailMode'),
    'renderable',
    refreshCachesAbove,
  );
  const filterQuality = extension.cvar('r.FilterQuality');
  const filters = createGates<'enabled', Filter>(filterQuality, 'enabled');
  const redrawFilters = (): void => refreshFilteredCaches(app.stage);
  const adapter = adapterOf(extension, [
    paceTicker(quality, app.ticker),
    governResolution(quality, app),
    containers.dispose,
    filters.dispose,
    filterQuality.subscribe(redrawFilters),
    redrawFilters,
    intercept(app, 'destroy', (destroy, ...args) => {
      adapter.dispose();
      destroy(...args);
    }),
  ]);
  return { ...adapter, detail: containers.tag, filter: filters.tag };
}
