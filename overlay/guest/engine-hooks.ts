// three.js and PixiJS tell their own devtools of each renderer, through globals. This listens in, and leaves those
// devtools working, whichever is installed first.
import type { Application } from 'pixi.js';
import type { WebGLRenderer } from 'three';

export interface EngineListener {
  three(this: void, renderer: WebGLRenderer): void;
  pixi(this: void, app: Application): void;
}

/** Puts what `adapt` makes of each value of a global in its place, from now on. A global that is locked stays as it is. */
function adaptGlobal<T>(name: string, adapt: (given: T | undefined) => T | undefined): void {
  let value = adapt(Reflect.get(globalThis, name) as T | undefined);
  Reflect.defineProperty(globalThis, name, {
    configurable: true,
    get: () => value,
    set(given: T) {
      value = adapt(given);
    },
  });
}

function overhearThree({ three }: EngineListener): void {
  function onObserve(event: Event): void {
    const { detail } = event as CustomEvent<Partial<WebGLRenderer> | null>;
    if (detail?.domElement && detail.setPixelRatio) three(detail as WebGLRenderer);
  }
  // three's devtools do not install if their hook exists, so ours waits until three itself loads, and names its revision.
  adaptGlobal<string>('__THREE__', (revision) => {
    if (revision === undefined) return revision;
    adaptGlobal<EventTarget>('__THREE_DEVTOOLS__', (hook = new EventTarget()) => {
      hook?.addEventListener?.('observe', onObserve);
      return hook;
    });
    return revision;
  });
}

function overhearPixi({ pixi }: EngineListener): void {
  type Hook = (app: Application, ...rest: unknown[]) => void;
  adaptGlobal<Hook>('__PIXI_APP_INIT__', (theirs) => (app, ...rest) => {
    pixi(app);
    if (typeof theirs === 'function') theirs(app, ...rest);
  });
}

/** Must run before the page's own scripts. An engine may be told of more than once. */
export function watchEngines(listener: EngineListener): void {
  overhearThree(listener);
  overhearPixi(listener);
}
