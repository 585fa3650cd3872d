import type { GameLink } from '../protocol.ts';
import { valuesOf } from '../runtime/choices.ts';

export const REPORT_VERSION = 1;

/** One line of JSON from which `dp.Override` reproduces a player's settings: the device, and what was chosen on it. */
export function deviceReport({ link }: { link: Pick<GameLink, 'id' | 'snapshot'> }): string {
  const { situation, selection, tier, overrides } = link.snapshot();
  const layers = ['auto', 'player', 'url'].map((layer) => [
    layer,
    valuesOf(overrides.filter((one) => one.layer === layer)),
  ]);
  const summary = `${selection.profile} at ${tier}: ${selection.own.reason}`;
  return JSON.stringify({
    version: REPORT_VERSION,
    game: link.id,
    summary,
    ...situation,
    ...Object.fromEntries(layers),
  });
}
