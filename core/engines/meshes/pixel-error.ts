// Choosing a level by its error in pixels. Matrices are 16 numbers, with the translation from the twelfth.
import { findContext } from '../../webgl/index.ts';
import type { Level } from './shape.ts';

export type Matrix = ArrayLike<number>;

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Sphere extends Point {
  radius: number;
}

/** A camera's place, and the error that it allows in world units: `atAnyDistance + perDistance × distance`. */
export interface Eye extends Point {
  perDistance: number;
  atAnyDistance: number;
}

/** A mesh turns coarser only when it could have done so a while before, so that it does not flicker at a boundary. */
const HYSTERESIS = 0.8;
/** A reflection moves by many pixels when a normal turns a little, so a glossy surface gets this share of the error. */
export const GLOSSY_SHARE = 0.5;
export const GLOSSY_ROUGHNESS = 0.35;

/** How many pixels the player really gets down a viewport, which is in the canvas or in a target of the given height. */
export function pixelsDown(canvas: HTMLCanvasElement, viewport: number, height: number): number {
  const real = findContext(canvas)?.scaler.state.canvas.real ?? canvas;
  return viewport * Math.min(1, real.height / height);
}

export function eyeOf(world: Matrix, projection: Matrix, pixels: number, pixelError: number): Eye {
  const allowed = (2 * pixelError) / (Math.hypot(projection[1]!, projection[5]!) * pixels);
  const isOrthographic = projection[11] === 0;
  return {
    x: world[12]!,
    y: world[13]!,
    z: world[14]!,
    perDistance: isOrthographic ? 0 : allowed,
    atAnyDistance: isOrthographic ? allowed * Math.hypot(world[4]!, world[5]!, world[6]!) : 0,
  };
}

const squaredLength = (m: Matrix, at: number): number => m[at]! ** 2 + m[at + 1]! ** 2 + m[at + 2]! ** 2;

/** Writes to `into` where a matrix, which starts at `at`, puts a sphere. Returns `into`. */
export function placeSphere({ x, y, z, radius }: Sphere, m: Matrix, at: number, into: Sphere): Sphere {
  into.x = m[at]! * x + m[at + 4]! * y + m[at + 8]! * z + m[at + 12]!;
  into.y = m[at + 1]! * x + m[at + 5]! * y + m[at + 9]! * z + m[at + 13]!;
  into.z = m[at + 2]! * x + m[at + 6]! * y + m[at + 10]! * z + m[at + 14]!;
  into.radius = radius * Math.sqrt(Math.max(squaredLength(m, at), squaredLength(m, at + 4), squaredLength(m, at + 8)));
  return into;
}

export const emptySphere = (): Sphere => ({ x: 0, y: 0, z: 0, radius: 0 });

const distanceBetween = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);

/** The error that a mesh may have in its own units, from its own bounds, their place in the world, and the last result. */
export function allowedError(eye: Eye, own: Sphere, placed: Sphere, last = Infinity): number {
  const distance = Math.max(0, distanceBetween(eye, placed) - placed.radius);
  // A mesh of no size may have any error, and then 0 by 0 must not be remembered.
  const most = ((eye.atAnyDistance + eye.perDistance * distance) * own.radius) / (placed.radius || 1e-30) || 0;
  return Math.min(most, Math.max(last, most * HYSTERESIS));
}

/** The place of the coarsest level that is good enough, or -1 for the mesh itself. */
export function levelAt(levels: Level[], allowed: number): number {
  let at = 0;
  while (at < levels.length && levels[at]!.error <= allowed) at++;
  return at - 1;
}

/** The level of each instance of one mesh. */
export class InstanceLevels {
  /** As `levelAt` gives them. */
  chosen = new Int8Array();
  /** How many have each level, from the mesh itself. */
  counts: number[] = [];
  #allowed = new Float32Array();
  readonly #placed = emptySphere();

  /** Returns whether any has changed. `share` is that of the error which the material allows. */
  choose(
    eye: Eye,
    share: number,
    levels: Level[],
    own: Sphere,
    world: Matrix,
    matrices: Matrix,
    count: number,
  ): boolean {
    let hasChanged = this.chosen.length !== count;
    if (hasChanged) [this.chosen, this.#allowed] = [new Int8Array(count), new Float32Array(count).fill(Infinity)];
    const counts = (this.counts = Array<number>(levels.length + 1).fill(0));
    for (let at = 0; at < count; at++) {
      const placed = placeSphere(placeSphere(own, matrices, 16 * at, this.#placed), world, 0, this.#placed);
      const level = levelAt(levels, share * (this.#allowed[at] = allowedError(eye, own, placed, this.#allowed[at])));
      hasChanged ||= this.chosen[at] !== level;
      this.chosen[at] = level;
      counts[level + 1]!++;
    }
    return hasChanged;
  }

  /** The level that serves for all. */
  get finest(): number {
    return Math.max(-1, this.counts.findIndex(Boolean) - 1);
  }

  get areAlike(): boolean {
    return this.counts[this.finest + 1] === this.chosen.length;
  }

  /** Copies the values of the instances that have a level, `size` to each. */
  gather(level: number, size: number, from: ArrayLike<number>, into: Float32Array): void {
    for (let at = 0, to = 0; at < this.chosen.length; at++) {
      if (this.chosen[at] !== level) continue;
      for (let value = at * size; value < (at + 1) * size; value++) into[to++] = from[value]!;
    }
  }
}

/** Shells of one body have radii within this share of each other. */
const SHELL_GAP = 0.1;
/** How finely the centres of shells are told apart, in world units. */
const PLACES_PER_UNIT = 64;

/** A small number that is the same for the same place. */
export const hashOfPlace = (x: number, y: number, z: number): number =>
  (Math.imul(Math.round(x * PLACES_PER_UNIT), 73856093) +
    Math.imul(Math.round(y * PLACES_PER_UNIT), 19349663) +
    Math.imul(Math.round(z * PLACES_PER_UNIT), 83492791)) >>
  2;

const areShells = (a: Sphere, b: Sphere): boolean =>
  Math.abs(a.radius - b.radius) + distanceBetween(a, b) < SHELL_GAP * a.radius;

/**
 * The meshes that lie just under another surface or over one: a planet and its clouds, a body and its outline, a wall and
 * its decals. Moved by a pixel, one would show through the other in whole patches.
 */
export function findLayered<Mesh>(dense: Map<Mesh, Sphere>, decals: Sphere[]): Set<Mesh> {
  const layered = new Set<Mesh>();
  const firstAt = new Map<number, Mesh>();
  dense.forEach((sphere, mesh) => {
    if (decals.some((decal) => distanceBetween(decal, sphere) < decal.radius + sphere.radius)) layered.add(mesh);
    const place = hashOfPlace(sphere.x, sphere.y, sphere.z);
    const first = firstAt.get(place);
    if (!first) firstAt.set(place, mesh);
    else if (areShells(dense.get(first)!, sphere)) layered.add(first).add(mesh);
  });
  return layered;
}
