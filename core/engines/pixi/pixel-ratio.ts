import type { Container, Renderer, RenderOptions } from 'pixi.js';
import { intercept } from '../../kernel/support/index.ts';
import { governPixelRatio, undoAll, type Loop, type Quality, type Undo } from '../kit/index.ts';
import { refreshCoarseCaches } from './caches.ts';
import { fitFilters } from './filters.ts';
import type { Seams } from './seams.ts';

type RenderArguments = [options: RenderOptions | Container, deprecated?: { renderTexture: unknown }];

export function drawsToCanvas({ view, canvas }: Renderer, [options, deprecated]: RenderArguments): boolean {
  const { target = deprecated?.renderTexture } = options as RenderOptions;
  return !target || target === view.renderTarget || target === canvas;
}

/** Scales the renderer's resolution. */
export function governRatio(quality: Quality, loop: Loop, renderer: Renderer, seams: Seams): Undo {
  const { view, canvas, screen } = renderer;
  // PixiJS rounds its size to whole pixels, so the size that it reports would drift with each change of resolution.
  const asked = { width: screen.width, height: screen.height };
  // The first releases of PixiJS 8 draw a text once, at the resolution of the moment.
  const textsFollow = 'resolutionChange' in (renderer.renderPipes.text ?? {});
  let drawing: 'canvas' | 'texture' | undefined;
  let isBlank = true;

  /** Unlike `renderer.resize`, this tells the game of no resize, and leaves its screen and its page as they are. */
  function setResolution(resolution: number): void {
    const { style } = canvas;
    const { width, height } = style ?? {};
    view.resize(asked.width, asked.height, resolution);
    renderer.runners.resolutionChange.emit(resolution);
    const ownSide = (side: number): number => Math.round(side * pixelRatio.own) / pixelRatio.own;
    Object.assign(screen, { width: ownSide(asked.width), height: ownSide(asked.height) });
    if (style) Object.assign(style, { width, height });
  }

  const pixelRatio = governPixelRatio(quality, {
    canvas,
    size: () => asked,
    ratio: () => view.resolution,
    setRatio: setResolution,
  });

  function setByGame(width: number, height: number, resolution?: number): void {
    const given = pixelRatio.choose(width, height, resolution);
    if (given !== view.resolution) setResolution(given);
    Object.assign(asked, { width, height });
    isBlank = true;
  }

  function draw<Result>(to: typeof drawing, work: () => Result): Result {
    const outer = drawing;
    drawing = to;
    try {
      return work();
    } finally {
      drawing = outer;
    }
  }

  Object.defineProperty(renderer, 'resolution', {
    configurable: true,
    get() {
      // What is drawn to a texture is kept, and would stay coarse.
      if (drawing === 'texture' || (drawing && !textsFollow)) return pixelRatio.own;
      return drawing ? view.resolution : pixelRatio.read();
    },
    set(resolution: number) {
      setByGame(asked.width, asked.height, resolution);
    },
  });

  return undoAll(
    () => Reflect.deleteProperty(renderer, 'resolution'),
    intercept(renderer, 'resize', (resize, width, height, resolution) => {
      setByGame(width || asked.width, height || asked.height, resolution);
      // At a scaled resolution nothing has changed, and rounding to its pixels would move the screen's edges.
      if (view.resolution === pixelRatio.own) resize(asked.width, asked.height, pixelRatio.own);
      else renderer.emit?.('resize', screen.width, screen.height, pixelRatio.own);
    }),
    intercept(renderer.textureGenerator, 'generateTexture', (generate, what) => draw('texture', () => generate(what))),
    intercept(renderer, 'render', (render, ...args) => {
      const options = args[0] as Container & Partial<RenderOptions>;
      const { container = options } = options;
      if (!drawsToCanvas(renderer, args)) return draw('texture', () => render(...args));
      if (drawing) return render(...args);
      loop.present(() => {
        // A game that paints over its last picture would lose it.
        if (isBlank || (options.clear ?? renderer.background.clearBeforeRender)) pixelRatio.fit();
        isBlank = false;
        if (container.renderGroup) refreshCoarseCaches(container.renderGroup, view.resolution);
        seams.mend(container, view.resolution !== pixelRatio.own);
        draw('canvas', () => render(...args));
      });
    }),
    fitFilters(renderer, () => drawing === 'canvas' && view.resolution !== pixelRatio.own),
    pixelRatio.dispose,
    () => {
      const group = renderer.lastObjectRendered?.renderGroup;
      if (group) refreshCoarseCaches(group, view.resolution);
    },
  );
}
