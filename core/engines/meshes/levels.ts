// Which meshes get levels of detail, and for how long.
import { cvar } from '../../kernel/cvars/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { levelsOf, type Quality } from '../kit/index.ts';
import type { Level, Levels, Shape } from './shape.ts';
import { createSimplifier } from './simplifier.ts';

export const lodFeature = {
  cvars: {
    'r.LODPixelError': cvar.float(0, {
      min: 0,
      max: 16,
      help: 'How many pixels a simplified mesh may stray from the original; 0 is off',
    }),
  },
  levels: levelsOf('ViewDistanceQuality', { 'r.LODPixelError': [1, 0.5, 0, 0] }),
};

/** A range of fewer indices has too little to lose. */
export const MIN_INDICES = 3 * 96;
/** A range is simplified once a view draws this many of its indices, over all its meshes and instances. */
const DENSE_INDICES = 3 * 1500;
/** A geometry that has been rewritten has to hold still for this many views, and twice as many each time. */
const FIRST_REST = 30;

/** How an engine's geometries are read, and how their levels are kept on the GPU. */
export interface GeometryAccess<Geometry, Uploaded> {
  /** Values of which one differs whenever the triangles or the vertices do. */
  stateOf(geometry: Geometry): unknown[];
  read(geometry: Geometry, start: number, count: number): Shape | undefined;
  upload(geometry: Geometry, indices: Levels['indices']): Uploaded;
  free(uploaded: Uploaded): void;
}

/** A range of a geometry's index. Its UVs hold it back only if it is drawn with a texture. */
export interface Wanted {
  start: number;
  count: number;
  isTextured: boolean;
}

/** The levels of one range of a geometry's index. */
export interface Part<Uploaded> {
  levels: Level[];
  index: Uploaded;
}

interface Range<Uploaded> extends Wanted {
  drawn: number;
  isAsked: boolean;
  made?: Levels;
  part?: Part<Uploaded>;
}

interface Known<Uploaded> {
  state: unknown[];
  ranges: Range<Uploaded>[];
  seenAt: number;
  rest: number;
  restLeft: number;
}

export interface LevelStore<Geometry, Uploaded> {
  beginView(): void;
  /** Notes a draw of a range, and returns its levels once it has any. */
  partOf(geometry: Geometry, wanted: Wanted, instances: number): Part<Uploaded> | undefined;
  forget(this: void, geometry: Geometry): void;
  /** Frees what is on the GPU. The levels are kept, to be uploaded again. */
  release(this: void): void;
  dispose(this: void): void;
}

export function createLevelStore<Geometry extends object, Uploaded>(
  quality: Quality,
  access: GeometryAccess<Geometry, Uploaded>,
): LevelStore<Geometry, Uploaded> {
  const simplifier = createSimplifier(quality);
  const geometries = new IterableWeakMap<Geometry, Known<Uploaded>>();
  let view = 0;

  function free({ ranges }: Known<Uploaded>): void {
    for (const range of ranges) {
      if (range.part) access.free(range.part.index);
      range.part = undefined;
    }
  }

  function clear(known: Known<Uploaded>): void {
    free(known);
    known.ranges = [];
  }

  function check(geometry: Geometry, known: Known<Uploaded>): void {
    const state = access.stateOf(geometry);
    if (state.length === known.state.length && state.every((value, at) => value === known.state[at])) return;
    if (known.ranges.some(({ isAsked }) => isAsked)) known.rest = 2 * known.rest || FIRST_REST;
    clear(known);
    known.state = state;
    known.restLeft = known.rest;
  }

  function see(geometry: Geometry): Known<Uploaded> {
    const known =
      geometries.get(geometry) ?? geometries.set(geometry, { state: [], ranges: [], seenAt: -1, rest: 0, restLeft: 0 });
    if (known.seenAt === view) return known;
    known.seenAt = view;
    known.restLeft--;
    check(geometry, known);
    for (const range of known.ranges) range.drawn = 0;
    return known;
  }

  function ask(geometry: Geometry, known: Known<Uploaded>, range: Range<Uploaded>): void {
    range.isAsked = true;
    simplifier.add({
      read() {
        check(geometry, known);
        const shape = known.ranges.includes(range) ? access.read(geometry, range.start, range.count) : undefined;
        return shape && (range.isTextured ? shape : { ...shape, uvs: [] });
      },
      done: (made) => (range.made = made),
    });
  }

  const release = (): void => geometries.forEach(free);
  return {
    beginView() {
      view++;
    },
    partOf(geometry, { start, count, isTextured }, instances) {
      const known = see(geometry);
      let range = known.ranges.find(
        (one) => one.start === start && one.count === count && one.isTextured === isTextured,
      );
      if (!range) known.ranges.push((range = { start, count, isTextured, drawn: 0, isAsked: false }));
      range.drawn += count * instances;
      if (!range.isAsked && range.drawn >= DENSE_INDICES && known.restLeft <= 0) ask(geometry, known, range);
      if (!range.made?.levels.length) return undefined;
      return (range.part ??= { levels: range.made.levels, index: access.upload(geometry, range.made.indices) });
    },
    forget(geometry) {
      const known = geometries.get(geometry);
      if (known) clear(known);
    },
    release,
    dispose() {
      simplifier.dispose();
      release();
    },
  };
}
