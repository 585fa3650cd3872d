// Joins the cvars to a WebGL context's scaler. This is what every WebGL game gets, whatever its engine.
import { cvar } from '../../kernel/cvars/index.ts';
import type { Loop } from '../../kernel/frames/index.ts';
import { RESOLUTION_LIMITS, type AdapterExtension, type SceneSize } from '../../kernel/runtime/index.ts';
import { counted } from '../../kernel/support/index.ts';
import {
  hookContext,
  isSameSize,
  NO_LIMITS,
  type AnyGl,
  type Driver,
  type ScaledContext,
  type Size,
} from '../../webgl/index.ts';
import { undoAll, type Quality, type Undo } from './adapter.ts';
import { levelsOf } from './cvars.ts';

const ANY_SAMPLES = 16;
const MIB = 2 ** 20;

const cvars = {
  'r.MSAA': cvar.int(ANY_SAMPLES, { min: 0, max: ANY_SAMPLES, help: 'Limit of samples a pixel; 0 and 1 are off' }),
  'r.Streaming.PoolSize': cvar.int(0, { min: 0, help: 'Limit of all textures together, in MiB; 0 is none' }),
};

export const contextFeature = {
  cvars,
  levels:
    levelsOf('AntiAliasingQuality', { 'r.MSAA': [0, 2, ANY_SAMPLES, ANY_SAMPLES] }) +
    levelsOf('TextureQuality', { 'r.Streaming.PoolSize': [64, 256, 0, 0] }),
  // Many games have cvars of these names, and their own uses for them.
  yields: Object.keys(cvars),
};

export type ContextExtension = AdapterExtension<typeof cvars>;

export interface ContextOptions {
  /** The engine's pixel ratio, for a canvas that has no size on the page. */
  pixelRatio?(): number;
  /** Why the resolution must be left alone just now, if it must. It is asked for each pass. */
  whyUnscaled?(): string | false | undefined;
  /** Scales by the engine's own means, where there is no context or it was met too late. Returns how to stop. */
  fallBack?(): Undo;
  /** Gives way to an engine's adapter on the same context. */
  isGeneric?: boolean;
}

export interface ContextScaling {
  /** Nothing where the engine's own means are used. */
  readonly context: ScaledContext | undefined;
  /** The pixels that the canvas is to have, unless they are the game's own. */
  scaledSize(this: void): Size | undefined;
  /** Whether the context's cvars have anything to act on. */
  uses: Record<keyof typeof cvars, () => boolean>;
  dispose: Undo;
}

/** A cvar's value, or its default where the name is the game's own. */
export const limitOf = (extension: ContextExtension, name: keyof typeof cvars): number =>
  extension.hasYielded(name) ? cvars[name].default : extension.cvar(name).value;

/** Each context's drivers. The last one drives. */
const drivers = new WeakMap<ScaledContext, (() => void)[]>();

const TEXTURE_SIZE_LIMITS = ['r.MaxTextureSize', 'r.Streaming.PoolSize'];

/** The limits that only a context can apply, unless its engine has other means. */
export const CONTEXT_LIMITS = [...RESOLUTION_LIMITS, ...TEXTURE_SIZE_LIMITS, 'r.MaxAnisotropy', 'r.MSAA'];

/** What a browser gives a canvas that asks for antialiasing. */
const CANVAS_SAMPLES = 4;
/** For how many frames one that ran ahead of the cap counts as a sign that the cap does not hold. */
const RECENT_FRAMES = 60;

const TOO_LATE = 'its shaders were made before cvarcade was attached';

/** An engine's own means apply the resolution, and any other limit that they read. */
function scaleWithoutContext(extension: ContextExtension, options: ContextOptions): Undo {
  const isApplied = (name: string): boolean =>
    RESOLUTION_LIMITS.includes(name) ? !!options.fallBack : extension.hasHandle(name);
  return undoAll(
    options.fallBack?.() ?? doNothing,
    extension.report({
      whyUnapplied: (name) =>
        CONTEXT_LIMITS.includes(name) ? (isApplied(name) ? '' : 'the renderer does not use WebGL') : undefined,
    }),
  );
}

export function scaleContext(
  quality: Quality,
  extension: ContextExtension,
  loop: Loop,
  gl: AnyGl | undefined,
  options: ContextOptions = {},
): ContextScaling {
  const context = gl && hookContext(gl);
  let fallback: Undo | undefined;
  const uses = {
    'r.MSAA': () => !!context?.scaler.hasSamples,
    'r.Streaming.PoolSize': () => !!context?.textures.canShrink(),
  };
  if (!gl || !context)
    return { context, scaledSize: () => undefined, uses, dispose: scaleWithoutContext(extension, options) };

  const { scaler, textures } = context;
  const element = 'style' in gl.canvas ? gl.canvas : undefined;
  const fitted = { width: 0, height: 0, isStale: true, isPixelArt: false };
  let scene: Size = fitted;
  let gameScene: SceneSize | undefined;
  let earlyFrame = -Infinity;

  function fit(canvas: Size): void {
    const { width, height } = canvas;
    const shownRatio =
      element?.clientWidth &&
      element.clientHeight &&
      Math.max(width / element.clientWidth, height / element.clientHeight);
    const ratio = shownRatio || options.pixelRatio?.() || 1;
    const isPixelArt = !!element && /pixelated|crisp/.test(getComputedStyle(element).imageRendering);
    Object.assign(fitted, { width, height, isStale: false, isPixelArt });
    scene = extension.sceneSize({ clientWidth: width / ratio, clientHeight: height / ratio }, ratio);
    // Sizes on the page are rounded, which is no reason to resample a picture.
    if (Math.abs(scene.width - width) <= 1 && Math.abs(scene.height - height) <= 1) scene = canvas;
  }

  function whyUnscaled(): string {
    if (scaler.cameLate) return options.fallBack ? options.whyUnscaled?.() || '' : TOO_LATE;
    const isGames = gameScene && (isSameSize(gameScene, scaler.state.canvas) || scaler.hasDrawnAt(gameScene));
    if (isGames) return 'the game draws at sceneSize() itself';
    return options.whyUnscaled?.() || (fitted.isPixelArt ? 'it is shown as pixel art' : '');
  }

  const driver: Driver = {
    maxSamples: Infinity,
    isInFrame: false,
    whyUnscaled,
    open: () => void (gameScene = extension.gameSceneSize()),
    present() {
      // An engine's adapter can leave a draw out. By the time that the context sees one, it is too late.
      if (!loop.present(isDue) && options.isGeneric) earlyFrame = scaler.state.frame;
    },
    sceneFor(canvas) {
      if (!canvas.width || !canvas.height || scaler.cameLate || whyUnscaled()) return canvas;
      if (fitted.isStale || !isSameSize(fitted, canvas)) fit(canvas);
      return fitted.isPixelArt ? canvas : scene;
    },
  };

  const maxSize = extension.cvar('r.MaxTextureSize');
  const maxAnisotropy = extension.cvar('r.MaxAnisotropy');

  function drive(): void {
    scaler.driver = driver;
    driver.maxSamples = limitOf(extension, 'r.MSAA');
    const lost = textures.set({
      size: maxSize.value || Infinity,
      pool: limitOf(extension, 'r.Streaming.PoolSize') * MIB || Infinity,
      anisotropy: maxAnisotropy.value || 1,
      keepsOriginals: extension.isDevelopment,
    });
    if (lost) quality.log('warn', `The detail of ${counted(lost, 'texture')} comes back only after a restart.`);
  }

  function whyUnapplied(name: string): string | undefined {
    const { canvas, frame } = scaler.state;
    if (name === 't.MaxFPS') return frame - earlyFrame < RECENT_FRAMES ? 'the game draws from a timer' : undefined;
    if (!isDriving() || !CONTEXT_LIMITS.includes(name)) return undefined;
    if (name === 'r.MSAA' && canvas.real.samples && !scaler.hasSamples && driver.maxSamples < CANVAS_SAMPLES) {
      return "a canvas's samples can only be switched off, and only before its context is made";
    }
    if (!RESOLUTION_LIMITS.includes(name)) return '';
    // Only a fit shows how the page displays the canvas.
    driver.sceneFor(canvas);
    const why = whyUnscaled();
    return why && `the canvas keeps its size, since ${why}`;
  }

  function fallBackIfLate(): void {
    if (!scaler.cameLate || fallback) return;
    fallback = options.fallBack?.() ?? doNothing;
    if (!options.fallBack) quality.log('warn', `The resolution is not scaled, since ${TOO_LATE}. Attach it sooner.`);
  }

  const queue = drivers.get(context) ?? [];
  drivers.set(context, queue);
  queue.splice(options.isGeneric ? 0 : queue.length, 0, drive);
  const isDriving = (): boolean => queue[queue.length - 1] === drive;
  const invalidate = (): void => void (fitted.isStale = true);
  const observer = element && new ResizeObserver(invalidate);
  if (element) observer!.observe(element);
  if (isDriving()) drive();
  fallBackIfLate();

  return {
    get context() {
      return fallback ? undefined : context;
    },
    scaledSize() {
      const { canvas } = scaler.state;
      const size = scaler.driver?.sceneFor(canvas);
      return size && !isSameSize(size, canvas) ? size : undefined;
    },
    uses,
    dispose: undoAll(
      quality.onApply(() => (invalidate(), isDriving() && drive())),
      extension.report({
        whyUnapplied,
        awaitsRestart: (name) => TEXTURE_SIZE_LIMITS.includes(name) && textures.countLost() > 0,
      }),
      quality.frames.watch({
        begin: () => void (driver.isInFrame = true),
        end() {
          driver.isInFrame = false;
          if (!isDriving()) return;
          scaler.endFrame();
          fallBackIfLate();
        },
      }),
      () => {
        observer?.disconnect();
        fallback?.();
        queue.splice(queue.indexOf(drive), 1);
        if (scaler.driver !== driver) return;
        scaler.endFrame();
        scaler.driver = undefined;
        if (queue.length) queue[queue.length - 1]!();
        else textures.set(NO_LIMITS);
      },
    ),
  };
}

function doNothing(): void {}

const isDue = (): boolean => true;
