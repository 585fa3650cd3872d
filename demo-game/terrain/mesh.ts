// Only the faces that show, from back to front, so the ground needs no depth buffer and is barely overdrawn.
import { clamp, hash, mixColors, rgbOf } from '../math.ts';
import { elevation, screenX, screenY, TOP_LEVEL, type Region } from './land.ts';

/** Floats in each attribute of a vertex: place and texture coordinates, colour, and face, crease and shadow. */
export const ATTRIBUTES = [4, 3, 3];

const [TOP, LEFT, RIGHT, SEA] = [0, 1, 2, 3];
const TOPS = [0, 0xe6cb92, 0x8fbb58, 0x6eab52, 0x559a55, 0x468760, 0x958fa3, 0xe4e6f4];
const CLIFFS = [0, 0xcfa26c, 0xb87d56, 0xae7354, 0xa06c58, 0x8c6c68, 0x7b7490, 0x9a98b8];
/** Tiles of shadow that one level casts. The sun shines along u. */
const SHADOW_LENGTH = 0.62;
/** How far the turf hangs over a cliff, in levels. */
const TURF = 0.25;
// prettier-ignore
const CORNERS = [[0, 0], [1, 0], [0, 1], [1, 1]] as const;

function seaColor(u: number, v: number): number {
  const depth = -elevation(u, v);
  return mixColors(mixColors(0x55d2c0, 0x1c90b4, clamp(depth / 1.6)), 0x164a8c, clamp((depth - 1) / 3.4));
}

/** Four vertices for each quad. */
export function buildMesh(region: Region): Float32Array {
  const floats: number[] = [];

  function top(u: number, v: number, level: number): void {
    let shadow = -1;
    for (let back = 1; back < TOP_LEVEL * SHADOW_LENGTH + 1; back++) {
      const above = region.level(u - back, v) - level;
      if (above > 0) shadow = Math.max(shadow, above * SHADOW_LENGTH - back + 1);
    }
    const land = mixColors(TOPS[level]!, 0xd8d070, hash(u, v) * 0.13);
    for (const [du, dv] of CORNERS) {
      const [cu, cv] = [u + du, v + dv];
      const crease = CORNERS.some(([a, b]) => region.level(cu - a, cv - b) > level);
      floats.push(screenX(cu, cv), screenY(cu, cv, level), cu, cv);
      floats.push(...rgbOf(level ? land : seaColor(cu, cv)), level ? TOP : SEA, +crease, shadow - du);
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

  region.forEachTile((u, v, level) => {
    top(u, v, level);
    for (const face of [LEFT, RIGHT]) {
      const foot = face === LEFT ? region.level(u, v + 1) : region.level(u + 1, v);
      if (foot >= level) continue;
      const turf = level > 1 ? TURF : 0;
      if (turf) wall(u + 1, v + 1, face, level, level - turf, TOPS[level]!, 0);
      wall(u + 1, v + 1, face, level - turf, foot, CLIFFS[level]!, 0.8);
    }
  });
  return new Float32Array(floats);
}
