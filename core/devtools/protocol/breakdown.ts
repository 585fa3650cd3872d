// Where a frame's draws, triangles and pixels go.
import * as v from 'valibot';
import { count, text } from './schemas.ts';

export const MAX_PASSES = 200;
export const MAX_OBJECTS = 50;

/** Draws in a row to one target. */
const pass = v.object({
  role: v.picklist(['scene', 'shadows', 'effect', 'other']),
  /** What it does, such as `Scene` or `Bloom`. */
  name: text,
  /** `canvas`, or the target's name as `ListTextures` gives it. */
  target: text,
  width: count,
  height: count,
  draws: count,
  triangles: count,
  /** Why the scaler leaves it at its full size, if it does. */
  unscaled: v.optional(text),
});

/** The meshes of one geometry and one material, in all passes. */
const object = v.object({
  name: text,
  meshes: count,
  /** Copies of the geometry in all of them. */
  instances: count,
  /** Of one copy. */
  trianglesEach: count,
  /** About how many pixels the median copy covers in the scene. */
  pixelsEach: v.nullable(count),
  draws: count,
  triangles: count,
});

export const breakdown = v.object({
  passes: v.pipe(v.array(pass), v.maxLength(MAX_PASSES)),
  /** The costliest first. */
  objects: v.pipe(v.array(object), v.maxLength(MAX_OBJECTS)),
  /** The engine that named them. */
  engine: v.optional(v.picklist(['three', 'babylon'])),
  /** How many meshes could be instanced but are drawn one by one, and how many pairs of geometry and material they are. */
  singles: v.object({ meshes: count, pairs: count }),
});

export type Breakdown = v.InferOutput<typeof breakdown>;
