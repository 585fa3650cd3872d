// Ships are seen from above. Each panel is a colour, how far it leans from the centre line, and its right half as x y pairs.
import { clamp, rgbOf, TURN } from '../math.ts';
import { faceted, sunlit, type Drawing, type Facet } from './drawing.ts';

type Panel = [color: number, lean: number, points: string];

function pointsOf(text: string): [number, number][] {
  return text.split(',').map((pair) => pair.trim().split(' ').map(Number) as [number, number]);
}

function mirrored(panels: Panel[], outline = 1.9): Drawing {
  const facets = panels.flatMap(([color, lean, points]) =>
    [-1, 1].map((side): Facet => ({
      points: pointsOf(points).map(([x, y]) => [x * side, y]),
      color: sunlit(rgbOf(color), clamp(0.78 - side * lean)),
    })),
  );
  return faceted(facets, outline);
}

function wheel(blades: number, panels: Panel[]): Drawing {
  const facets = panels.flatMap(([color, lean, points]) =>
    Array.from({ length: blades }, (_, blade): Facet => {
      const [cos, sin] = [Math.cos((blade / blades) * TURN), Math.sin((blade / blades) * TURN)];
      return {
        points: pointsOf(points).map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]),
        color: sunlit(rgbOf(color), clamp(0.78 - lean * (blade % 2 ? 1 : 0.6))),
      };
    }),
  );
  return faceted(facets, 1.9);
}

const IVORY = 0xfff8ee;
const EMBER = 0xff6a35;
const IRON = 0x433a72;
const STEEL = 0x8a80c8;
const WINE = 0xe42c5c;
const GOLD = 0xffc550;

export const ships = {
  player: mirrored([
    [0x55608a, 0.1, '11 -14, 13 -14, 13 4, 11 4'],
    [IVORY, 0.12, '3 -9, 27 5, 29 15, 14 11, 3 13'],
    [EMBER, 0.1, '20 1, 27 5, 29 15, 21 13'],
    [0xc9cde6, 0.1, '5 8, 20 9, 21 13, 14 11, 5 13'],
    [EMBER, 0.15, '3 12, 13 22, 12 26, 2 21'],
    [0x55608a, 0.3, '0 16, 5 16, 4 23, 0 23'],
    [IVORY, 0.3, '0 -29, 4 -18, 7 2, 5 18, 0 19'],
    [EMBER, 0.25, '0 -29, 3 -21, 0 -19'],
    [0x35c8f0, 0.35, '0 -14, 3.4 -7, 3 1, 0 4'],
  ]),
  dart: mirrored([
    [WINE, 0.15, '2 8, 14 2, 20 12, 21 -6, 12 -14, 2 -8'],
    [IVORY, 0.15, '14 2, 20 12, 21 -6, 15 -11'],
    [IRON, 0.35, '0 20, 6 2, 5 -12, 0 -16'],
    [GOLD, 0.2, '0 10, 3 3, 0 -2'],
  ]),
  spinner: wheel(6, [
    [WINE, 0, '6 -7, 20 -11, 29 3, 18 -1, 8 6'],
    [IVORY, 0, '20 -11, 29 3, 21 -3'],
    [IRON, 0.4, '0 0, 14 0, 7 12.1'],
    [GOLD, 0.1, '0 0, 7 0, 3.5 6.1'],
  ]),
  barge: mirrored([
    [WINE, 0.1, '10 -22, 42 -14, 42 8, 10 18'],
    [IVORY, 0.1, '20 -19, 24 -18, 24 13, 20 15'],
    [STEEL, 0.1, '33 -30, 40 -34, 40 30, 33 16'],
    [IRON, 0.1, '40 -34, 47 -30, 47 16, 40 30'],
    [WINE, 0.2, '33 8, 47 8, 47 16, 40 30, 33 16'],
    [IRON, 0.25, '0 46, 12 34, 18 0, 14 -36, 0 -42'],
    [STEEL, 0.35, '0 36, 8 26, 11 0, 8 -30, 0 -34'],
    [WINE, 0.3, '0 20, 7 10, 7 -4, 0 -12'],
    [GOLD, 0.15, '0 12, 3.5 4, 0 -3'],
  ]),
  boss: mirrored(
    [
      [IRON, 0.1, '30 10, 72 30, 80 84, 54 52, 24 44'],
      [WINE, 0.1, '66 46, 74 44, 80 84, 62 61'],
      [IRON, 0.05, '40 -20, 112 -8, 124 62, 96 26, 40 22'],
      [WINE, 0.1, '106 18, 116 14, 124 62, 104 36'],
      [IRON, 0.12, '30 -44, 104 -72, 164 -36, 178 34, 142 -6, 96 -4, 36 10'],
      [STEEL, 0.12, '30 -44, 104 -72, 164 -36, 104 -48, 40 -22'],
      [WINE, 0.12, '148 -30, 164 -36, 178 34, 152 5'],
      [GOLD, 0.1, '44 -18, 104 -43, 146 -33, 104 -37, 46 -12'],
      [0x2c2448, 0.1, '72 -14, 102 -27, 130 -23, 126 -13, 96 -13'],
      [0xff7ab0, 0, '88 -17, 102 -23, 122 -20, 121 -17'],
      [IRON, 0.2, '18 -50, 44 -104, 46 -46'],
      [GOLD, 0.2, '35 -85, 44 -104, 45 -80'],
      [IRON, 0.3, '0 104, 20 66, 48 20, 50 -30, 24 -68, 0 -78'],
      [STEEL, 0.35, '0 88, 13 58, 34 16, 36 -24, 16 -56, 0 -64'],
      [WINE, 0.3, '0 88, 9 66, 0 52'],
    ],
    2,
  ),
  bossEye: wheel(12, [
    [GOLD, 0.3, '30 -6, 46 0, 30 6'],
    [0x2c2448, 0.3, '0 0, 33 0, 28.6 16.5'],
    [WINE, 0.35, '0 0, 23 0, 19.9 11.5'],
    [0xffd6e6, 0.1, '0 0, 10 0, 8.7 5'],
  ]),
  gem: mirrored(
    [
      [0x8dffd0, 0.15, '0 -8, 6 -1, 0 -1'],
      [0x2fd8a8, 0.3, '0 9, 6 -1, 0 -1'],
    ],
    1,
  ),
};
