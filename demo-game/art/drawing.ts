import type { Rgb } from '../math.ts';

export type Pen = CanvasRenderingContext2D;

/** A picture as code, so that it can be painted at any resolution. Its origin is the sprite's anchor. */
export interface Drawing {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Whether it gives light rather than covering things. */
  glows?: boolean;
  paint(pen: Pen): void;
}

/** A polygon of one colour. */
export interface Facet {
  points: (readonly [number, number])[];
  color: Rgb;
}

export const css = (color: Rgb, alpha = 1): string => `rgb(${color.map((part) => part * 255).join(' ')} / ${alpha})`;

/** Facets painted in order, in a box that just holds them. An outline keeps a ship clear of the ground. */
export function faceted(facets: Facet[], outline = 0): Drawing {
  const xs = facets.flatMap(({ points }) => points.map(([x]) => x));
  const ys = facets.flatMap(({ points }) => points.map(([, y]) => y));
  const left = Math.floor(Math.min(...xs) - outline - 1);
  const top = Math.floor(Math.min(...ys) - outline - 1);

  function trace(pen: Pen, { points }: Facet, style: string, lineWidth: number): void {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.closePath();
    Object.assign(pen, { fillStyle: style, strokeStyle: style, lineWidth, lineJoin: 'round' });
    pen.fill();
    pen.stroke();
  }

  return {
    left,
    top,
    width: Math.ceil(Math.max(...xs) + outline + 1) - left,
    height: Math.ceil(Math.max(...ys) + outline + 1) - top,
    paint(pen) {
      if (outline) for (const facet of facets) trace(pen, facet, '#170f2b', outline * 2);
      // The hairline closes the cracks that anti-aliasing leaves between facets.
      for (const facet of facets) trace(pen, facet, css(facet.color), 0.4);
    },
  };
}

/** A colour in warm sun (1) or cool shade (0). */
export const sunlit = ([red, green, blue]: Rgb, sun: number): Rgb => [
  red * (0.46 + 0.7 * sun),
  green * (0.48 + 0.56 * sun),
  blue * (0.68 + 0.22 * sun),
];
