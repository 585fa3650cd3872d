// Lends a core to a page that has none, and takes it away if the page turns out to have one.
import { watchWorkerGames } from '../../core/devtools/protocol/index.ts';
import { attachPixi, pixiCvars } from '../../core/engines/pixi/index.ts';
import { attachThree, threeCvars } from '../../core/engines/three/index.ts';
// oxlint-disable-next-line no-restricted-imports -- that folder's index is the public entry, and this is no part of it
import { supportsThree } from '../../core/engines/three/renderer.ts';
import { attachWebGL, webGlCvars } from '../../core/engines/webgl/index.ts';
import { hasHiddenGame, isGuest, watchGames } from '../../core/kernel/runtime/index.ts';
import { IterableWeakMap, knownEngines, shared } from '../../core/kernel/support/index.ts';
import { hookContext, watchContexts, type AnyGl } from '../../core/webgl/index.ts';
import { watchEngines } from './engine-hooks.ts';
import { hookFrameCap } from './frame-cap.ts';
import { createLentCore, type Engine, type LentCore } from './lent-core.ts';

export interface Guest {
  /** Lends the core now. Otherwise it waits for the page to draw with WebGL, or to make a renderer that is known. */
  lend(this: void): void;
}

function createGuest(): Guest & { addHost(lifetime?: AbortSignal): void } {
  const engines = new IterableWeakMap<object, Engine>();
  const capFrames = hookFrameCap();
  let lent: LentCore | undefined;
  let releaseCap: (() => void) | undefined;
  let hosts = 0;
  let pageHasCore = false;
  let pageDraws = false;

  function lend(): void {
    if (pageHasCore || !hosts) return;
    if (lent) return lent.update();
    lent = createLentCore(engines);
    releaseCap = capFrames(lent.quality);
  }

  function takeBack(): void {
    const core = lent;
    lent = undefined;
    if (core) releaseCap!();
    core?.dispose();
  }

  function lendSoon(): void {
    pageDraws = true;
    // The engine is still being made, and the game may be about to make a core of its own.
    queueMicrotask(lend);
  }

  function meetEngine(key: object, engine: Engine): void {
    if (!engines.has(key)) engines.set(key, engine);
    lendSoon();
  }

  function meetContext(gl: AnyGl): void {
    // Its shaders have to be converted as they are made, long before anything is tried.
    const stop = hookContext(gl).scaler.onOpen(() => (stop(), lendSoon()));
  }

  function leaveIf(hasCore: boolean): void {
    if (!hasCore) return;
    pageHasCore = true;
    stopWatchingContexts();
    takeBack();
  }

  engines.set(globalThis, { cvars: webGlCvars, attach: attachWebGL });
  const stopWatchingContexts = watchContexts({ allowsSamples: () => true, meet: meetContext });
  watchGames((games) => leaveIf(hasHiddenGame() || !games.every(isGuest)));
  watchWorkerGames((games) => leaveIf(games.length > 0));
  watchEngines({
    three(renderer) {
      knownEngines().set(renderer, true);
      if (!supportsThree(renderer)) return;
      meetEngine(renderer, { cvars: threeCvars, attach: (core) => attachThree(core, renderer) });
    },
    pixi: (app) =>
      meetEngine(app, { cvars: pixiCvars, attach: (core) => (app.renderer ? attachPixi(core, app) : undefined) }),
  });

  return {
    lend,
    addHost(lifetime) {
      hosts++;
      lifetime?.addEventListener('abort', () => --hosts || takeBack());
      if (pageDraws) lendSoon();
    },
  };
}

/**
 * Best run before the page's own scripts. A page has one guest, however many tools start it. Its core goes when each of
 * their lifetimes has ended, and its hooks stay, as the probe's do.
 */
export function startGuest(lifetime?: AbortSignal): Guest {
  const guest = shared('guest', createGuest);
  guest.addHost(lifetime);
  return guest;
}
