import type { Counts } from './api.ts';

export const createCounts = (): Counts => ({
  draws: 0,
  triangles: 0,
  textureSwitches: 0,
  programSwitches: 0,
  uploadedBytes: 0,
  compiles: 0,
  moreDraws: false,
  moreTriangles: false,
});

/** The work of the frame under way. The hooks add to it in place. */
export const tally = createCounts();

export function clearCounts(counts: Counts): void {
  counts.draws = counts.triangles = counts.textureSwitches = counts.programSwitches = counts.uploadedBytes = 0;
  counts.compiles = 0;
  counts.moreDraws = counts.moreTriangles = false;
}

export function addCounts(sum: Counts, part: Readonly<Counts>): void {
  sum.draws += part.draws || 0;
  sum.triangles += part.triangles || 0;
  sum.textureSwitches += part.textureSwitches;
  sum.programSwitches += part.programSwitches;
  sum.uploadedBytes += part.uploadedBytes;
  sum.compiles += part.compiles;
  sum.moreDraws ||= part.moreDraws;
  sum.moreTriangles ||= part.moreTriangles;
}
