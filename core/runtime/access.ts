import type { RuntimeLayer } from '../config/entry.ts';
import type { KnownCvar } from '../cvars/values.ts';

/** Why a layer may not write a cvar, or nothing if it may. */
export function refusal(
  { name, declaration }: KnownCvar,
  layer: RuntimeLayer,
  development: boolean,
): string | undefined {
  if (declaration?.readOnly) return `${name} is read-only.`;
  if (declaration?.cheat && layer !== 'code' && !development) {
    return `${name} is a cheat, and the game is not in development.`;
  }
  if (!declaration?.player && (layer === 'player' || (layer === 'url' && !development))) {
    return `${name} is not a player setting.`;
  }
  return undefined;
}
