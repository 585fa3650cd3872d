// Only the faces that show, from back to front, so the ground needs no depth buffer and is barely overdrawn.
import { clamp, hash, mixColors, rgbOf } from '../math.ts';
import { elevation, screenX, screenY, TOP_LEVEL, type Band } from './land.ts';

/** Floats in each attribute of a vertex: place and texture coordinates, colour, and face, crease and shadow. */
export const ATTRIBUTES = [4, 3, 3];

const [TOP, LEFT, RIGHT, SEA] = [0, 1, 2, 3];
const TOPS = [0, 0xdcc08a, 0x8fbb58, 0x6eab52, 0x559a55, 0x468760, 0x8d879c, 0xc9cce0];
const CLIFFS = [0, 0xcfa26c, 0xb87d56, 0xae7354, 0xa06c58, 0x8c6c68, 0x7b7490, 0x9a98b8];
/** Tiles of shadow that one level casts. The sun shines along u. */
const SHADOW_LENGTH = 0.62;
/** How far the turf hangs over a cliff, in levels. */
const TURF = 0.25;
/** A fan's edges overlap the next tile a little, or rounding would open cracks along them. */
const BULGE = 0.06;
// prettier-ignore
const CORNERS = [[0, 0], [1, 0], [0, 1], [1, 1]] as const;

function seaColor(u: number, v: number): number {
  const depth = -elevation(u, v);
  return mixColors(mixColors(0x55d2c0, 0x1c90b4, clamp(depth / 1.6)), 0x164a8c, clamp((depth - 1) / 3.4));
}

/** Four vertices for each quad. */
export function buildMesh(band: Band): Float32Array {
  const floats: number[] = [];

  function top(u: number, v: number, level: number): void {
    let shadow = -1;
    for (let back = 1; back < TOP_LEVEL * SHADOW_LENGTH + 1; back++) {
      const above = band.level(u - back, v) - level;
      if (above > 0) shadow = Math.max(shadow, above * SHADOW_LENGTH - back + 1);
    }
    const land = mixColors(TOPS[level]!, 0xd8d070, hash(u, v) * 0.13);
    /** Whether a point of the tile touches higher land. */
    const isCrease = (du: number, dv: number): boolean =>
      CORNERS.some(([a, b]) => band.level(Math.floor(u + du - a / 4), Math.floor(v + dv - b / 4)) > level);
    function vertex(du: number, dv: number, bulge = 0): void {
      const [cu, cv] = [u + du + (du - 0.5) * bulge, v + dv + (dv - 0.5) * bulge];
      floats.push(screenX(cu, cv), screenY(cu, cv, level), cu, cv);
      floats.push(...rgbOf(level ? land : seaColor(cu, cv)), level ? TOP : SEA, +isCrease(du, dv), shadow - du);
    }

    // Surf follows the shore round its corners only if the tile is cut into a fan about its middle.
    const isShore = level === 0 && CORNERS.some(([du, dv]) => isCrease(du, dv));
    for (const [du, dv] of CORNERS) {
      if (isShore) vertex(du, 0.5, BULGE);
      vertex(du, dv);
      if (!isShore) continue;
      vertex(0.5, 0.5);
      vertex(0.5, dv, BULGE);
    }
  }

  /** A wall from the tile's front corner, at `u` and `v`, between two heights. */
  function wall(u: number, v: number, face: number, high: number, low: number, color: number, crease: number): void {
    for (const [along, down] of CORNERS) {
      const [cu, cv] = face === LEFT ? [u - along, v] : [u, v - along];
      const level = down ? low : high;
      floats.push(screenX(cu, cv), screenY(cu, cv, level), (cu + cv) * 0.5, level * 1.5);
      floats.push(...rgbOf(color), face, down * crease, -1);
    }
  }

  band.forEachTile((u, v, level) => {
    top(u, v, level);
    for (const face of [LEFT, RIGHT]) {
      const foot = face === LEFT ? band.level(u, v + 1) : band.level(u + 1, v);
      if (foot >= level) continue;
      const turf = level > 1 ? TURF : 0;
      if (turf) wall(u + 1, v + 1, face, level, level - turf, TOPS[level]!, 0);
      wall(u + 1, v + 1, face, level - turf, foot, CLIFFS[level]!, 0.8);
    }
  });
  return new Float32Array(floats);
}
