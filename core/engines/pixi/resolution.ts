import type { Application, Container, RenderOptions } from 'pixi.js';
import { intercept, type Quality } from '../adapter.ts';
import { governPixelRatio } from '../pixel-ratio.ts';

/** Keeps the renderer's resolution at what the cvars allow. Returns how to stop. */
export function governResolution(quality: Quality, app: Application): () => void {
  const { renderer } = app;
  const resize = renderer.resize.bind(renderer);
  // PixiJS rounds its size to whole pixels, so the size that it reports would drift with each change of resolution.
  const asked = { width: renderer.screen.width, height: renderer.screen.height };

  const pixelRatio = governPixelRatio(quality, {
    canvas: renderer.canvas,
    size: () => asked,
    ratio: () => renderer.resolution,
    setRatio(ratio) {
      resize(asked.width, asked.height, ratio);
      const { style } = renderer.canvas;
      if (renderer.view.autoDensity && style) {
        Object.assign(style, { width: `${asked.width}px`, height: `${asked.height}px` });
      }
    },
  });

  const undo = [
    intercept(renderer, 'resize', (original, width, height, resolution) => {
      asked.width = width || asked.width;
      asked.height = height || asked.height;
      original(width, height, resolution);
    }),
    intercept(renderer, 'render', (render, ...args) => {
      const { target } = args[0] as Container & RenderOptions;
      if (!target || target === renderer.view.renderTarget) pixelRatio.fit();
      render(...args);
    }),
    pixelRatio.dispose,
  ];
  return () => undo.forEach((step) => step());
}
