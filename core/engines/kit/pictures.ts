// A 2D game's pictures have no mipmaps to lose. One may still be halved while the screen cannot show its texels, and only
// its engine knows how large it is drawn.
import type { ContextScaling } from './context.ts';

/** A part of a picture. */
export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An engine's picture: its own object for it, and what that was made from. */
export interface Sources<Source> {
  imageOf(this: void, source: Source): unknown;
  textureOf(this: void, source: Source): WebGLTexture | null | undefined;
}

/**
 * Reports one use of a picture: the frame, the game's pixels for each texel, and the texels for each of the frame's units.
 * Without those, it is a use that needs every texel.
 */
export type See<Source> = (source: Source, frame?: Frame, density?: number, resolution?: number) => void;

export interface PictureMeter<Source> {
  /** Call before a draw. `walk` reports all that it will use, and is called only while a limit asks for less. */
  measure(walk: (see: See<Source>) => void): void;
}

const MAX_HALVINGS = 2;
/** How many draws a picture has to stay small for. Getting it back takes an upload. */
const STEADY_DRAWS = 60;
/** The mean difference, out of 255, between a frame's edge and what lies beyond it, from which a seam would show. */
const SEAM = 24;
/** Four lengths below this fit in one number. */
const SIDE = 8192;

type Image = HTMLImageElement | ImageBitmap;

/** A canvas holds text or is painted on. */
const isImage = (image: unknown): image is Image =>
  image instanceof ImageBitmap || ('HTMLImageElement' in globalThis && image instanceof HTMLImageElement);

let pen: CanvasRenderingContext2D | undefined;

/** How many rows beyond one edge are like it. The strip starts with the edge, and runs outwards by `step`. */
function likeRows(image: Image, strip: Frame, isColumn: boolean, step: 1 | -1): number {
  pen ??= (globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1)).getContext('2d', {
    willReadFrequently: true,
  })!;
  const { x, y, width, height } = strip;
  Object.assign(pen.canvas, { width, height });
  pen.drawImage(image, x, y, width, height, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const [rows, length] = isColumn ? [width, height] : [height, width];
  const at = (row: number, along: number): number => {
    const across = step > 0 ? row : rows - 1 - row;
    return 4 * (isColumn ? along * width + across : across * width + along);
  };
  const shade = (texel: number, channel: number): number =>
    (channel < 3 ? data[texel + channel]! / 255 : 1) * data[texel + 3]!;
  for (let row = 1; row < rows; row++) {
    let total = 0;
    for (let along = 0; along < length; along++) {
      total += Math.max(
        ...[0, 1, 2, 3].map((channel) => Math.abs(shade(at(row, along), channel) - shade(at(0, along), channel))),
      );
    }
    if (total > SEAM * length) return row - 1;
  }
  return Infinity;
}

/** How often a picture can be halved before this frame takes in something unlike its own edges. */
function seamlessHalvings(image: Image, { x, y, width, height }: Frame): number {
  if (!width || !height) return 0;
  const reach = 2 ** MAX_HALVINGS;
  const size = 'naturalWidth' in image ? { width: image.naturalWidth, height: image.naturalHeight } : image;
  const [left, top] = [Math.min(reach, x), Math.min(reach, y)];
  const [right, bottom] = [Math.min(reach, size.width - x - width), Math.min(reach, size.height - y - height)];
  const rows = Math.min(
    left > 0 ? likeRows(image, { x: x - left, y, width: left + 1, height }, true, -1) : reach,
    top > 0 ? likeRows(image, { x, y: y - top, width, height: top + 1 }, false, -1) : reach,
    right > 0 ? likeRows(image, { x: x + width - 1, y, width: right + 1, height }, true, 1) : reach,
    bottom > 0 ? likeRows(image, { x, y: y + height - 1, width, height: bottom + 1 }, false, 1) : reach,
  );
  return Math.floor(Math.log2(Math.max(1, Math.min(rows, reach))));
}

interface Usage {
  /** What this draw can spare, and the least that the latest ones could. */
  now: number;
  lately: number;
  draws: number;
  spare: number;
  /** For each frame, by its corner and size. */
  seamless: Map<number, number>;
}

export function meterPictures<Source extends object>(
  scaling: ContextScaling,
  { imageOf, textureOf }: Sources<Source>,
): PictureMeter<Source> {
  const usages = new WeakMap<Source, Usage>();
  const seen = new Map<Source, Usage>();
  let scale = 1;

  function see(source: Source, frame?: Frame, density = Infinity, resolution = 1): void {
    let usage = seen.get(source);
    if (!usage) {
      usage = usages.get(source) ?? { now: 0, lately: MAX_HALVINGS, draws: 0, spare: 0, seamless: new Map() };
      usage.now = isImage(imageOf(source)) ? MAX_HALVINGS : 0;
      usages.set(source, usage);
      seen.set(source, usage);
    }
    while (usage.now && density * scale * 2 ** usage.now > 1) usage.now--;
    if (!usage.now || !frame) return;
    const key = ((frame.x * SIDE + frame.y) * SIDE + frame.width) * SIDE + frame.height;
    if (!usage.seamless.has(key)) {
      const [x = 0, y = 0, width = 0, height = 0] = [frame.x, frame.y, frame.width, frame.height].map((length) =>
        Math.round(length * resolution),
      );
      usage.seamless.set(key, seamlessHalvings(imageOf(source) as Image, { x, y, width, height }));
    }
    usage.now = Math.min(usage.now, usage.seamless.get(key)!);
  }

  return {
    measure(walk) {
      const { scaler, textures } = scaling.context ?? {};
      if (!scaler || !textures?.wantsSpare) return;
      const { canvas } = scaler.state;
      scale = (scaling.scaledSize() ?? canvas).width / canvas.width;
      walk(see);
      for (const [source, usage] of seen) {
        usage.lately = Math.min(usage.lately, usage.now);
        const before = usage.spare;
        usage.spare = Math.min(before, usage.now);
        if (++usage.draws >= STEADY_DRAWS)
          Object.assign(usage, { spare: usage.lately, lately: MAX_HALVINGS, draws: 0 });
        const texture = (before || usage.spare) && textureOf(source);
        if (texture) textures.setSpare(texture, usage.spare);
      }
      seen.clear();
    },
  };
}
