// Soft shapes, white unless they say otherwise, for the renderer to tint.
import { hash, rgbOf } from '../math.ts';
import { css, type Drawing, type Pen } from './drawing.ts';

/** A place along the radius, an opacity and a colour. */
type Stop = [at: number, alpha: number, color?: number];

function fade(pen: Pen, radius: number, stops: Stop[], x = 0, y = 0): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [at, alpha, color = 0xffffff] of stops) gradient.addColorStop(at, css(rgbOf(color), alpha));
  return gradient;
}

function disc(radius: number, glows: boolean, stops: Stop[], stretch = 1): Drawing {
  return {
    left: -radius,
    top: -radius * stretch,
    width: 2 * radius,
    height: 2 * radius * stretch,
    glows,
    paint(pen) {
      pen.scale(1, stretch);
      pen.fillStyle = fade(pen, radius, stops);
      pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
    },
  };
}

export const SHOT_COLORS = [0xff2f86, 0xff7a1e, 0xb060ff];

/** By day a dark rim keeps a shot clear against sand and snow. By night rims would muddy the boss's dense patterns. */
// prettier-ignore
export const shots = {
  day: SHOT_COLORS.map((color) =>
    disc(9, false, [[0.24, 1], [0.38, 1, color], [0.62, 1, color], [0.72, 1, 0x26082c], [0.82, 0.8, 0x26082c], [1, 0, 0x26082c]]),
  ),
  night: SHOT_COLORS.map((color) => disc(5, false, [[0.3, 1], [0.55, 1, color], [0.75, 0.9, color], [1, 0, color]])),
};

const beam: Drawing = {
  left: 0,
  top: -32,
  width: 128,
  height: 64,
  glows: true,
  paint(pen) {
    // prettier-ignore
    pen.fillStyle = fade(pen, 128, [[0, 0.2], [0.55, 0.13], [1, 0]]);
    for (let spread = 0.1; spread < 0.25; spread += 0.02) {
      pen.beginPath();
      pen.lineTo(0, 0);
      pen.arc(0, 0, 128, -spread, spread);
      pen.fill();
    }
  },
};

const cloud: Drawing = {
  left: -80,
  top: -44,
  width: 160,
  height: 88,
  paint(pen) {
    for (let puff = 0; puff < 44; puff++) {
      const x = (hash(puff, 1) - 0.5) * 116;
      const y = (hash(puff, 2) - 0.5) * (1 - Math.abs(x) / 70) * 34 + 8 - puff * 0.3;
      const color = puff < 16 ? 0xc4c4f0 : 0xffffff;
      // prettier-ignore
      pen.fillStyle = fade(pen, 11 + hash(puff, 3) * 10, [[0.35, 0.6, color], [1, 0, color]], x, y);
      pen.fillRect(-80, -44, 160, 88);
    }
  },
};

// prettier-ignore
export const effects = {
  glow: disc(32, true, [[0, 1], [0.2, 0.62], [0.5, 0.2], [0.8, 0.04], [1, 0]]),
  spark: disc(3, true, [[0.3, 1], [1, 0]], 3),
  bolt: disc(5, false, [[0.35, 1], [0.6, 0.9, 0x5fe6ff], [1, 0, 0x1e8cff]], 3.4),
  ring: disc(64, true, [[0.6, 0], [0.88, 0.25], [0.95, 1], [1, 0]]),
  puff: disc(16, false, [[0.5, 1], [1, 0]]),
  hitbox: disc(8, false, [[0.45, 1], [0.55, 1, 0x19c8ff], [0.7, 1, 0x19c8ff], [0.8, 1, 0x10203c], [1, 0, 0x10203c]]),
  beam,
  cloud,
};
