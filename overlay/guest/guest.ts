// A core for a WebGL, three.js or PixiJS page that has none. The page is untouched except while something is being tried.
import { findAuto } from '../../core/auto/index.ts';
import { standInsOf } from '../../core/devtools/inspect/index.ts';
import { attachPixi, pixiCvars } from '../../core/engines/pixi/index.ts';
import { attachThree, threeCvars } from '../../core/engines/three/index.ts';
// oxlint-disable-next-line no-restricted-imports -- that folder's index is the public entry, and this is no part of it
import { supportsThree } from '../../core/engines/three/renderer.ts';
import { attachWebGL, webGlCvars } from '../../core/engines/webgl/index.ts';
import type { Declarations } from '../../core/kernel/cvars/index.ts';
import {
  createScalability,
  GUEST_ID,
  hasHiddenGame,
  isGuest,
  watchGames,
  type Addition,
  type Scalability,
} from '../../core/kernel/runtime/index.ts';
import { IterableWeakMap, knownEngines } from '../../core/kernel/support/index.ts';
import { hookContext, watchContexts } from '../../core/webgl/index.ts';
import { watchEngines } from './engine-hooks.ts';

interface Engine {
  cvars: Addition<Declarations>;
  /** Gives nothing if the page has destroyed the engine. */
  attach(quality: Scalability): Engine['adapter'];
  adapter?: { dispose(): void };
}

const UNSCALED = 'Unscaled';

/** Whatever the real device is, it starts at the page's own settings. An emulated one has no such model. */
const CONFIG = `; This page has no cvarcade of its own, so it starts as it was made.
[DeviceProfileMatchingRules]
+MatchProfile=(Profile="${UNSCALED}",Match=((SourceType=SRC_DeviceModel,CompareType=CMP_Equal,MatchString="${UNSCALED}")))

[${UNSCALED} DeviceProfile]
BaseProfileName=Desktop_Epic
`;

const createGuestCore = (): Scalability =>
  createScalability({
    id: GUEST_ID,
    config: [{ name: 'cvarcade/extension', text: CONFIG }],
    device: { model: UNSCALED },
    development: true,
    store: false,
    url: '',
    logger: { info() {}, warn: console.warn, error: console.error },
  });

function isBeingTried({ runtime }: Scalability): boolean {
  const snapshot = runtime.snapshot();
  return snapshot.overrides.length > 0 || standInsOf(snapshot).length > 0 || !!findAuto(runtime)?.status().running;
}

/** Must run before the page's own scripts. */
export function startGuest(): void {
  const engines = new IterableWeakMap<object, Engine>();
  const declared = new Set<Engine['cvars']>();
  let quality: Scalability | undefined;
  let pageHasCore = false;

  function update(): void {
    if (pageHasCore || !engines.keys().length) return;
    if (!quality) {
      quality = createGuestCore();
      // Auto is started just after the apply that makes way for it.
      quality.onApply(() => (update(), setTimeout(update)));
    }
    const core = quality;
    engines.forEach((engine) => {
      if (!declared.has(engine.cvars) && declared.add(engine.cvars)) core.extend(engine.cvars);
      if (isBeingTried(core)) engine.adapter ??= engine.attach(core);
      else detach(engine);
    });
  }

  function detach(engine: Engine): void {
    engine.adapter?.dispose();
    engine.adapter = undefined;
  }

  function leave(): void {
    const core = quality;
    quality = undefined;
    engines.forEach(detach);
    declared.clear();
    core?.dispose();
  }

  function meet(key: object, engine: Engine): void {
    if (!engines.has(key)) engines.set(key, engine);
    // The engine is still being made, and the game may be about to make a core of its own.
    queueMicrotask(update);
  }

  watchGames((games) => {
    pageHasCore ||= hasHiddenGame() || !games.every(isGuest);
    if (pageHasCore) leave();
  });
  const anyEngine: Engine = { cvars: webGlCvars, attach: attachWebGL };
  watchContexts({
    allowsSamples: () => true,
    meet(gl) {
      if (pageHasCore) return;
      // Its shaders have to be converted as they are made, long before anything is tried.
      hookContext(gl);
      meet(globalThis, anyEngine);
    },
  });
  watchEngines({
    three(renderer) {
      knownEngines().set(renderer, true);
      if (supportsThree(renderer)) meet(renderer, { cvars: threeCvars, attach: (core) => attachThree(core, renderer) });
    },
    pixi: (app) =>
      meet(app, { cvars: pixiCvars, attach: (core) => (app.renderer ? attachPixi(core, app) : undefined) }),
  });
}
