import type { Applied } from './applied.ts';
import { valuesOf } from './choices.ts';

export const REPORT_VERSION = 1;

/** The device, and whatever was chosen on it rather than by the game, as one line of JSON. */
export function writeReport(game: string, { situation, selection, tier, overrides }: Applied): string {
  const layers = ['auto', 'player', 'url'].map((layer) => [
    layer,
    valuesOf(overrides.filter((one) => one.layer === layer)),
  ]);
  const summary = `${selection.profile} at ${tier}: ${selection.own.reason}`;
  return JSON.stringify({ version: REPORT_VERSION, game, summary, ...situation, ...Object.fromEntries(layers) });
}
