// Leaves out the WebGL draws of frames that nobody looks at, since a software renderer spends nearly all its time there.
//
// Only a surface that is drawn again in the next frame is left out, so a bake is drawn. That is a guess, and it is checked:
// what was left out is stale until it is overwritten, and so is whatever is drawn from it. If the picture ends up stale,
// or the game reads stale pixels back, the command plays the run again and leaves out less.
import { SKIPPING, type Skipping } from '../../core/devtools/protocol/index.ts';
import {
  boundTo,
  DEPTH_ATTACHMENTS,
  each,
  observe,
  observeResults,
  prototypeOf,
  targetsOf,
  webGlPrototypes,
  wrap,
  type Attachments,
  type Gl,
} from '../probe/index.ts';
import { followSamplers } from './samplers.ts';

/** A frame cap, or targets that take turns, leave this many refreshes between frames that still follow each other. */
const LONGEST_GAP = 4;

/** How stale a surface is: the index in `SKIPPING` at which it would not be. */
const FRESH = 0;
const [BY_TARGET, BY_CANVAS] = [1, 2];

/** A texture, a renderbuffer or a canvas. */
interface Surface {
  lastRefresh: number;
  /** Whether it was also drawn in the frame before that one. */
  isRedrawn: boolean;
  /** The last refresh in which it was really written. */
  lastWritten: number;
  staleness: number;
  /** The game reads its pixels, so it is never left out. */
  isReadBack: boolean;
}

interface Write {
  /** The kinds of attachment that it writes: by default, all. */
  to?(this: void, point: number): boolean;
  /** The staleness of what it reads. */
  from(this: void): number;
  overwrites(this: void, isFirst: boolean): boolean;
}

export interface Skipper {
  startRefresh(isSeen: boolean): void;
  safeSkipping(): Skipping;
}

/** Must be called before the probe is installed, which then counts the draws that are left out too. */
export function skipUnseenDraws(skipping: Skipping): Skipper {
  const surfaces = new WeakMap<object, Surface>();
  const canvases = new Set<object>();
  const sampledBy = followSamplers();
  /** Contexts whose draws are feeding a transform or an occlusion query. */
  const observed = new WeakSet<Gl>();
  let refresh = 0;
  let isSeen = false;
  let readStaleness = FRESH;

  function surfaceOf(key: object): Surface {
    if (!surfaces.has(key))
      surfaces.set(key, {
        lastRefresh: -Infinity,
        isRedrawn: false,
        lastWritten: -1,
        staleness: FRESH,
        isReadBack: false,
      });
    return surfaces.get(key)!;
  }
  const stalenessOf = (keys: object[]): number =>
    Math.max(FRESH, ...keys.map((key) => surfaces.get(key)?.staleness ?? FRESH));
  const keysOf = (gl: Gl, attachments: Attachments | null): object[] =>
    attachments ? [...attachments.values()] : [gl.canvas];

  function readBack(keys: object[]): void {
    readStaleness = Math.max(readStaleness, stalenessOf(keys));
    for (const key of keys) surfaceOf(key).isReadBack = true;
  }

  /** Takes note of a write to the bound framebuffer, and says whether to make it. */
  function admit(gl: Gl, { to = () => true, from, overwrites }: Write): boolean {
    const { draw } = targetsOf(gl);
    const all = keysOf(gl, draw).map(surfaceOf);
    for (const surface of all) {
      if (surface.lastRefresh === refresh) continue;
      surface.isRedrawn = refresh - surface.lastRefresh <= LONGEST_GAP;
      surface.lastRefresh = refresh;
    }
    const points: [number, object][] = draw ? [...draw] : [[gl.COLOR_ATTACHMENT0, gl.canvas]];
    const written = points.filter(([point]) => to(point)).map(([, key]) => surfaceOf(key));
    // A canvas that is not in the document is drawn for something else to read.
    const isShown = !draw && gl.canvas instanceof HTMLCanvasElement && gl.canvas.isConnected;
    if (isShown) canvases.add(gl.canvas);
    const mayBeSkipped = draw ? skipping === 'everywhere' : isShown && skipping !== 'nowhere';
    const isTransient = all.every(({ isRedrawn, isReadBack }) => isRedrawn && !isReadBack);

    if (mayBeSkipped && isTransient && !isSeen && !observed.has(gl)) {
      for (const surface of written) surface.staleness = draw ? BY_TARGET : BY_CANVAS;
      return false;
    }
    const inherited = from();
    for (const surface of written) {
      const isFirst = surface.lastWritten !== refresh;
      const startsEmpty = isFirst && !draw && !gl.getContextAttributes()?.preserveDrawingBuffer;
      surface.staleness = startsEmpty || overwrites(isFirst) ? inherited : Math.max(surface.staleness, inherited);
      surface.lastWritten = refresh;
    }
    return true;
  }

  function guard(holder: object | undefined, names: string[], writeOf: (gl: Gl, ...args: number[]) => Write): void {
    for (const name of names) {
      wrap(
        holder,
        name,
        (original) =>
          function (...args) {
            const gl = contextOf.get(this as object) ?? (this as Gl);
            return admit(gl, writeOf(gl, ...(args as number[]))) ? original.apply(this, args) : undefined;
          },
      );
    }
  }

  const drawing = (gl: Gl): Write => ({
    from: () => stalenessOf(sampledBy(gl)),
    overwrites: (isFirst) => isFirst && !gl.isEnabled(gl.BLEND),
  });
  const clearing = (isColour: boolean, isDepth: boolean, from = () => FRESH): Write => ({
    to: (point) => (DEPTH_ATTACHMENTS.includes(point) ? isDepth : isColour),
    from,
    overwrites: () => true,
  });
  const masked = (gl: Gl, mask: number, from?: () => number): Write =>
    clearing(!!(mask & gl.COLOR_BUFFER_BIT), !!(mask & gl.DEPTH_BUFFER_BIT), from);
  const beingRead = (gl: Gl): object[] => keysOf(gl, targetsOf(gl).read);
  const drawsOf = (prototype: object): string[] =>
    Object.keys(prototype).filter((name) => /^(draw|multiDraw)(Range)?(Arrays|Elements)/.test(name));

  const contextOf = new WeakMap<object, Gl>();
  const guarded = new WeakSet<object>();
  for (const prototype of webGlPrototypes()) {
    guard(prototype, drawsOf(prototype!), drawing);
    guard(prototype, ['clear'], (gl, mask) => masked(gl, mask));
    guard(prototype, ['blitFramebuffer'], (gl, ...args) => masked(gl, args[8]!, () => stalenessOf(beingRead(gl))));
    guard(prototype, ['clearBufferfv', 'clearBufferiv', 'clearBufferuiv', 'clearBufferfi'], (gl, buffer) =>
      clearing(buffer === gl.COLOR, buffer === gl.DEPTH || buffer === gl.DEPTH_STENCIL),
    );
    observeResults(prototype, {
      getExtension(this: Gl, extension: object) {
        const methods = Object.getPrototypeOf(extension) as object;
        contextOf.set(extension, this);
        if (!guarded.has(methods)) guard(methods, drawsOf(methods), drawing);
        guarded.add(methods);
      },
    });
    observe(prototype, {
      readPixels(this: Gl) {
        readBack(beingRead(this));
      },
      ...each('copyTexImage2D copyTexSubImage2D copyTexSubImage3D', function (this: Gl, target: number) {
        surfaceOf(boundTo(this, target)!).staleness = stalenessOf(beingRead(this));
      }),
      beginQuery(this: Gl, target: number) {
        if (target === this.ANY_SAMPLES_PASSED || target === this.ANY_SAMPLES_PASSED_CONSERVATIVE)
          readBack(keysOf(this, targetsOf(this).draw));
      },
      beginTransformFeedback(this: Gl) {
        observed.add(this);
      },
      endTransformFeedback(this: Gl) {
        observed.delete(this);
      },
    });
  }

  function readCanvases(this: object, ...args: object[]): void {
    readBack([this, ...args].filter((one) => canvases.has(one)));
  }
  for (const name of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'])
    observe(prototypeOf(name), { drawImage: readCanvases });
  for (const prototype of webGlPrototypes()) observe(prototype, each('texImage2D texSubImage2D', readCanvases));
  observe(HTMLCanvasElement.prototype, each('toDataURL toBlob', readCanvases));
  observe(globalThis, { createImageBitmap: readCanvases });

  return {
    startRefresh(seen) {
      refresh++;
      isSeen = seen;
    },
    safeSkipping() {
      const shown = [...canvases].filter((canvas) => (canvas as HTMLCanvasElement).isConnected);
      return SKIPPING[Math.max(SKIPPING.indexOf(skipping), readStaleness, stalenessOf(shown))]!;
    },
  };
}
