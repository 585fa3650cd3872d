// Whatever takes a canvas as a picture gets it at the game's own size.
import { CANVASES, CONTEXTS, patchClasses, type Method } from './layer.ts';
import type { Surface } from './state.ts';

type Canvas = HTMLCanvasElement | OffscreenCanvas;

const canvases = new WeakMap<object, Surface>();
let isPatched = false;

const scaledSurface = (image: unknown): Surface | undefined => {
  const surface = canvases.get(image as object);
  return surface?.isScaled ? surface : undefined;
};

function enlarged(image: unknown): unknown {
  const { width, height } = scaledSurface(image) ?? {};
  if (!width || !height) return image;
  const copy =
    'style' in (image as Canvas)
      ? Object.assign(document.createElement('canvas'), { width, height })
      : new OffscreenCanvas(width, height);
  (copy.getContext('2d') as CanvasRenderingContext2D).drawImage(image as Canvas, 0, 0);
  return copy;
}

/** A game may do this in every frame, so it makes no copy. */
const convertDrawImage = (original: Method): Method =>
  function (...args) {
    const surface = scaledSurface(args[0]);
    if (!surface) return original.apply(this, args);
    const { width, height, real } = surface;
    const given = args.slice(1) as number[];
    const from = given.length > 4 ? given.splice(0, 4) : [0, 0, width, height];
    const realFrom = from.map((length, index) => length * (index % 2 ? real.height / height : real.width / width));
    return original.call(this, args[0], ...realFrom, ...[...given, width, height].slice(0, 4));
  };

const enlargeArgument = (original: Method): Method =>
  function (...args) {
    for (let index = 0; index < args.length; index++) args[index] = enlarged(args[index]);
    return original.apply(this, args);
  };

const enlargeReceiver = (original: Method): Method =>
  function (...args) {
    return original.apply(enlarged(this), args);
  };

export function convertSnapshots(canvas: Canvas, surface: Surface): void {
  canvases.set(canvas, surface);
  if (isPatched) return;
  isPatched = true;
  const pens = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'];
  patchClasses(pens, ['drawImage'], convertDrawImage);
  patchClasses([...pens, ''], ['createPattern', 'createImageBitmap'], enlargeArgument);
  patchClasses(CONTEXTS, ['texImage2D', 'texSubImage2D'], enlargeArgument);
  patchClasses(CANVASES, ['toDataURL', 'toBlob', 'convertToBlob', 'transferToImageBitmap'], enlargeReceiver);
}
