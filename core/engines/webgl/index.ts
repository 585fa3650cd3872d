import type { Extension } from '../../kernel/runtime/index.ts';
import { hookContext, watchContexts, type AnyGl } from '../../webgl/index.ts';
import {
  adapterCvars,
  attachTo,
  CONTEXT_LIMITS,
  contextFeature,
  followLoop,
  limitOf,
  scaleContext,
  undoAll,
  type ContextScaling,
  type Quality,
} from '../kit/index.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const webGlCvars = adapterCvars('cvarcade/webgl', contextFeature);

export type WebGlAdapter = Extension<typeof webGlCvars.cvars>;

const NO_CONTEXT = 'no canvas of the page is drawn with WebGL on this thread';

/** A page has other contexts than its game's: for detecting features, computing, or drawing icons. */
const isOffPage = ({ canvas }: AnyGl): boolean =>
  'document' in globalThis && !('isConnected' in canvas && canvas.isConnected);

/**
 * Scales a WebGL game on any engine or none: one context or, without one, each that the page or the worker has. Call it
 * before the game makes its context.
 */
export function attachWebGL(quality: Quality, gl?: AnyGl): WebGlAdapter {
  return attachTo(quality, gl ?? globalThis, webGlCvars, (extension) => {
    const loop = followLoop(quality);
    const scalings = new Map<AnyGl, ContextScaling>();
    /** The answer that the last context to ask for samples got. */
    let gaveSamples: boolean | undefined;
    let isAttached = true;
    const uses = (name: keyof ContextScaling['uses']): boolean =>
      [...scalings.values()].some(({ uses }) => uses[name]());

    function scale(one: AnyGl): void {
      // A page that makes one context after another must be able to drop the old ones.
      for (const [other, scaling] of scalings) {
        if (!isOffPage(other)) continue;
        scalings.delete(other);
        scaling.dispose();
        meet(other);
      }
      scalings.set(one, scaleContext(quality, extension, loop, one, { isGeneric: true }));
    }

    function meet(one: AnyGl): void {
      if (!isOffPage(one)) return scale(one);
      const stop = hookContext(one).scaler.onOpen(() => {
        if (isOffPage(one)) return;
        stop();
        if (isAttached) scale(one);
      });
    }

    const hasSamples = (): boolean => limitOf(extension, 'r.MSAA') > 1;
    const allowsSamples = (): boolean => (gaveSamples = hasSamples());
    const unwatch = gl ? (scale(gl), () => {}) : watchContexts({ allowsSamples, meet });
    return {
      uses: {
        'r.MSAA': () => gaveSamples !== undefined || uses('r.MSAA'),
        'r.Streaming.PoolSize': () => uses('r.Streaming.PoolSize'),
      },
      dispose: undoAll(
        () => (isAttached = false),
        unwatch,
        extension.report({
          whyUnapplied: (name) =>
            !scalings.size && [...CONTEXT_LIMITS, 't.MaxFPS'].includes(name) ? NO_CONTEXT : undefined,
          awaitsRestart: (name) => name === 'r.MSAA' && gaveSamples === !hasSamples(),
        }),
        () => scalings.forEach((scaling) => scaling.dispose()),
        loop.dispose,
      ),
    };
  });
}
