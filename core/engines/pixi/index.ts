import type { Application, Container, Filter, Ticker } from 'pixi.js';
import type { Extension } from '../../kernel/runtime/index.ts';
import { intercept } from '../../kernel/support/index.ts';
import {
  adapterCvars,
  attachTo,
  contextFeature,
  createTags,
  detailFeature,
  filterFeature,
  followLoop,
  hasFields,
  hold,
  reportUnsupported,
  scaleContext,
  undoAll,
  untagged,
  type ContextScaling,
  type Quality,
  type Tag,
  type Undo,
} from '../kit/index.ts';
import { refreshCachesAbove, refreshFilteredCaches } from './caches.ts';
import { measurePictures } from './pictures.ts';
import { drawsToCanvas, governRatio } from './pixel-ratio.ts';
import { mendSeams } from './seams.ts';
import { keepTickersInTime, paceTicker } from './tickers.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const pixiCvars = adapterCvars('cvarcade/pixi', contextFeature, detailFeature, filterFeature);

export interface PixiAdapter extends Extension<typeof pixiCvars.cvars> {
  /** Draws the container only from this `r.DetailMode` up, and no higher than `max`. Returns the container. */
  detail: Tag<Container>;
  /** Runs the filter only from this `r.FilterQuality` up, and no higher than `max`. Returns the filter. */
  filter: Tag<Filter>;
}

/**
 * PixiJS rebuilds its draw list when the flag moves, so it is held and not lent for each frame. Drawing goes by a
 * field behind it, while input and the game read the flag itself, and find their own value.
 */
function hide(container: Container): Undo {
  const refresh = (): void => refreshCachesAbove(container);
  refresh();
  return undoAll(
    hold(
      container,
      'renderable',
      () => false,
      (own) => own,
    ),
    refresh,
  );
}

/** Scales an application that has been initialised, until `dispose()` or until it is destroyed. */
export function attachPixi(quality: Quality, app: Application): PixiAdapter {
  if (!app.renderer) throw new Error('attachPixi needs a running application: await app.init() first.');
  return attachTo(quality, app, pixiCvars, (extension, detach) => {
    if (!app.renderer.canvas) {
      reportUnsupported(quality, 'This version of PixiJS', 'PixiJS 8');
      return { detail: untagged, filter: untagged, dispose() {} };
    }

    const { cvar } = extension;
    const loop = followLoop(quality);
    const { renderer } = app;
    const seams = mendSeams(quality, renderer, () => scaling);
    const scaling: ContextScaling = scaleContext(quality, extension, loop, 'gl' in renderer ? renderer.gl : undefined, {
      pixelRatio: () => renderer.resolution,
      fallBack: () => governRatio(quality, loop, renderer, seams),
    });
    const measure = measurePictures(renderer, scaling);
    const containers = createTags(cvar('r.DetailMode'), hide);
    let drawing = 0;
    const filters = createTags(cvar('r.FilterQuality'), (filter: Filter) =>
      hold(filter, 'enabled', (own) => own && !drawing),
    );
    const redrawFilters = (): void => refreshFilteredCaches(app.stage);
    return {
      detail: containers.tag,
      filter: filters.tag,
      uses: { ...scaling.uses, 'r.DetailMode': containers.hasAny, 'r.FilterQuality': filters.hasAny },
      dispose: undoAll(
        hasFields(quality, 'Keeping tickers in time', app.ticker, '_maxElapsedMS')
          ? keepTickersInTime(Object.getPrototypeOf(app.ticker) as Ticker, cvar('t.MaxFPS'))
          : () => {},
        paceTicker(quality, loop, app.ticker),
        intercept(renderer, 'render', (render, ...args) => {
          const isShown = drawsToCanvas(renderer, args);
          const { container = args[0] as Container } = args[0] as { container?: Container };
          function draw(): void {
            measure(container, isShown);
            if (scaling.context) seams.mend(container, !!scaling.scaledSize());
            drawing++;
            try {
              render(...args);
            } finally {
              drawing--;
            }
          }
          return isShown ? loop.present(draw) : draw();
        }),
        seams.dispose,
        scaling.dispose,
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
