// A player's device and choices as one line of JSON: written in their game, and read in the developer's tools.
import { valuesOf } from './choices.ts';
import type { Snapshot } from './requests.ts';
import type { Runtime } from './runtime.ts';

export const REPORT_VERSION = 1;

export const REPORTED_LAYERS = ['auto', 'player', 'url', 'code', 'console'] as const;

/** From the times at which frames began. The median is not moved by a pause, as a mean would be. */
function frameFigures(starts: number[]): object | undefined {
  const intervals = starts.slice(1).map((start, index) => start - starts[index]!);
  intervals.sort((a, b) => a - b);
  const at = (share: number): number => +intervals[Math.floor(share * (intervals.length - 1))]!.toFixed(1);
  return intervals.length ? { count: intervals.length, medianMs: at(0.5), p95Ms: at(0.95), worstMs: at(1) } : undefined;
}

export function writeReport(game: string, snapshot: Omit<Snapshot, 'cvars'>, frameStarts: number[]): string {
  const { situation, selection, tier, overrides } = snapshot;
  const layers = REPORTED_LAYERS.map((layer) => [layer, valuesOf(overrides.filter((one) => one.layer === layer))]);
  return JSON.stringify({
    version: REPORT_VERSION,
    game,
    summary: `${selection.profile} at ${tier}: ${selection.own.reason}`,
    ...situation,
    tier,
    detectedTier: selection.own.tier,
    confidence: selection.own.confidence,
    frames: frameFigures(frameStarts),
    ...Object.fromEntries(layers),
  });
}

/** One line of JSON from which `dp.Override` reproduces what a player saw: the device, the state, and all that was set. */
export const deviceReport = ({ runtime }: { runtime: Runtime }): string =>
  writeReport(runtime.id, runtime.snapshot(), runtime.frames.starts());
