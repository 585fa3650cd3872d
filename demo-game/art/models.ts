// Scenery is modelled as solids of revolution, seen isometrically. A simpler level of detail has fewer sides and parts.
import { clamp, hash, rgbOf, TURN } from '../math.ts';
import { faceted, sunlit, type Drawing, type Facet } from './drawing.ts';

/** Radius and height, from the bottom up. */
type Profile = [number, number][];

function lathe(color: number, sides: number, profile: Profile, x = 0, y = 0): Facet[] {
  const facets: Facet[] = [];
  const start = sides === 4 ? 0 : x + y + profile[0]![1];
  for (let ring = 1; ring < profile.length; ring++) {
    const [lower, upper] = [profile[ring - 1]!, profile[ring]!];
    const slope = Math.atan2(lower[0] - upper[0], upper[1] - lower[1]);
    for (let side = 0; side < sides; side++) {
      const angle = (turn: number): number => start + ((side + turn) / sides) * TURN;
      const right = Math.cos(angle(0.5)) * Math.cos(slope);
      const near = Math.sin(angle(0.5)) * Math.cos(slope);
      const up = Math.sin(slope);
      if (near * 0.87 + up * 0.5 <= 0) continue;
      const corner = ([radius, height]: Profile[number], turn: number): [number, number] => [
        x + Math.cos(angle(turn)) * radius,
        y + Math.sin(angle(turn)) * radius * 0.5 - height,
      ];
      const sun = clamp(0.2 - right * 0.62 + up * 0.55 + near * 0.1 + hash(side, ring) * 0.1);
      const points = [corner(lower, 0), corner(lower, 1), corner(upper, 1), corner(upper, 0)];
      facets.push({ points, color: sunlit(rgbOf(color), sun) });
    }
  }
  return facets;
}

const sidesAt = (lod: number): number => [9, 6, 4][lod]!;

// prettier-ignore
const post = (color: number, sides: number, radius: number, from: number, to: number, taper = 1, x = 0, y = 0): Facet[] =>
  lathe(color, sides, [[radius, from], [radius * taper, to], [0, to]], x, y);

function ball(color: number, lod: number, radius: number, x: number, y: number): Facet[] {
  const rings = 5 - lod;
  const profile = Array.from({ length: rings + 1 }, (_, ring): [number, number] => {
    const angle = (ring / rings) * Math.PI;
    return [Math.sin(angle) * radius, -Math.cos(angle) * radius * 0.9];
  });
  return lathe(color, sidesAt(lod), profile, x, y);
}

const leafy =
  (color: number) =>
  (lod: number): Facet[] => [
    ...post(0x7a4a3a, 4, 2.6, 0, 14),
    ...(lod < 2 ? ball(color, lod, 8, 7, -17) : []),
    ...ball(color, lod, 12, 0, lod < 2 ? -24 : -20),
    ...(lod < 1 ? ball(color, lod, 7.5, -7, -15) : []),
  ];

const MODELS = {
  pine(lod) {
    const tiers = 4 - lod;
    const boughs = Array.from({ length: tiers }, (_, tier) => {
      const share = tier / tiers;
      return post(0x2f8f6b, sidesAt(lod), 12.5 - 9 * share, 6 + 28 * share, 23 + 26 * share + lod * 2, 0);
    });
    return [...post(0x6b4036, 4, 2.2, 0, 8), ...boughs.flat()];
  },
  oak: leafy(0x74b548),
  maple: leafy(0xd9a040),
  cherry: leafy(0xe6a8b8),
  bush: (lod) => [...ball(0x4c9e50, lod, 5.5, 0, -3), ...(lod < 2 ? ball(0x6fb552, lod, 4, 5, -1) : [])],
  flowers: (lod) =>
    [0xfff3d0, 0xffd257, 0xfff3d0, 0xf59ac0, 0xffd257]
      .slice(lod)
      .flatMap((color, i) => ball(color, 2, 1.7, Math.cos(i * 2.4) * 8, Math.sin(i * 2.4) * 4 - 2)),
  rock: (lod) => [
    ...post(0xa39cab, 7 - lod, 8, 0, 9, 0.55),
    ...(lod < 2 ? post(0x948da0, 5, 4.5, 0, 4, 0.6, 7, 3) : []),
  ],
  cottage: (lod) => [
    ...post(0xfff0d8, 4, 15, 0, 13),
    ...(lod < 2 ? [pane(-10, -3.5, 0.5), pane(5, -1, -0.5)] : []),
    ...post(0xdb5a45, 4, 18, 13, 27, 0.08),
    ...(lod < 1 ? post(0xb9a5a0, 4, 2.6, 17, 28, 1, 7, 1) : []),
  ],
  lighthouse: (lod) => [
    ...[0, 1, 2, 3].flatMap((band) =>
      post(band % 2 ? 0xe0483f : 0xfff4e4, sidesAt(lod), 10 - band, band * 11, band * 11 + 11, 0.9),
    ),
    ...post(0x3c3550, sidesAt(lod), 8.5, 44, 46),
    ...post(0xffee99, sidesAt(lod), 4.5, 46, 53),
    ...post(0xe0483f, sidesAt(lod), 7, 53, 61, 0),
  ],
  boat: (lod) => [
    // prettier-ignore
    { points: [[-13, 1], [-8, 7], [8, 0], [14, -10], [3, -7]], color: rgbOf(0x7a4436) },
    // prettier-ignore
    { points: [[-12, 1], [-6, 3], [7, -3], [13, -9], [1, -7]], color: rgbOf(0xd09a62) },
    // prettier-ignore
    { points: [[1, -4], [1, -29], [-11, -2]], color: rgbOf(0xfff0dc) },
    // prettier-ignore
    ...(lod < 2 ? [{ points: [[2, -5], [2, -25], [12, -10]], color: rgbOf(0xe8826a) } satisfies Facet] : []),
  ],
} satisfies Record<string, (lod: number) => Facet[]>;

/** A lit window on a wall that runs down (0.5) or up (-0.5) to the right. */
function pane(x: number, y: number, slope: number): Facet {
  // prettier-ignore
  return { points: [[x, y], [x + 5, y + 5 * slope], [x + 5, y + 5 * slope + 5], [x, y + 5]], color: rgbOf(0xffc24a) };
}

export type Model = keyof typeof MODELS;

/** Each model at its three levels of detail, finest first. */
export const models = Object.fromEntries(
  Object.entries(MODELS).map(([name, model]) => [name, [0, 1, 2].map((lod) => faceted(model(lod)))]),
) as Record<Model, Drawing[]>;
