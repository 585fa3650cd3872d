import type { RuleVerdict } from '../../kernel/cascade/index.ts';
import { formatPlace, layerTitle, type Config, type Entry } from '../../kernel/config/index.ts';
import { keyOf, quoted, type Declaration } from '../../kernel/cvars/index.ts';

/** Such as `Scalability (EffectsQuality@1, DefaultScalability.ini:4)`, `Tier (low)` or `Console`. */
export function describeEntry({ layer, source, file, line = 0 }: Entry): string {
  const details = [source !== layer && source, file && formatPlace({ file, line })].filter(Boolean);
  return details.length ? `${layerTitle(layer)} (${details.join(', ')})` : layerTitle(layer);
}

const FLAG_WORDS = { player: 'a player setting', cheat: 'a cheat', readOnly: 'read-only', restart: 'needs a restart' };

export const describeFlags = (declaration: Declaration): string[] =>
  Object.entries(FLAG_WORDS).flatMap(([flag, words]) => (declaration[flag as keyof typeof FLAG_WORDS] ? words : []));

/** Why a matching rule passed or failed, such as `SRC_GpuFamily "Mali-G78" fails CMP_Regex "^Adreno"`. */
export function describeVerdict({ outcome, tried }: RuleVerdict): string {
  if (outcome === 'skipped') return 'An earlier rule matched';
  const phrases = (outcome === 'failed' ? tried.slice(-1) : tried).map(({ source, fact, compare, text }) => {
    if (fact !== undefined) {
      return `SRC_${source} ${quoted(fact)} ${outcome === 'failed' ? 'fails' : 'passes'} CMP_${compare} ${quoted(text)}`;
    }
    const isModel = keyOf(source) === 'devicemodel';
    return isModel
      ? 'The device model is unknown: the game gets it from readDeviceModel()'
      : `SRC_${source} is unknown`;
  });
  return phrases.join('; ') || 'It has no conditions';
}

/**
 * The entries that brought an entry in, nearest first. For a member of `EffectsQuality@2` they are the entry that chose
 * that level and, if a tier pick did, the pick.
 */
export function causesOf(entry: Entry, stackOf: (name: string) => readonly Entry[] | undefined): Entry[] {
  const cause = entry.via === undefined ? undefined : stackOf(entry.via)?.[0];
  return cause ? [cause, ...causesOf(cause, stackOf)] : [];
}

/** The game states that some profile has a variant for. */
export function statesOf({ profiles }: Config): string[] {
  const states = new Map<string, string>();
  for (const { name } of profiles.values()) {
    const plus = name.indexOf('+');
    if (plus > 0) states.set(keyOf(name.slice(plus + 1)), name.slice(plus + 1));
  }
  return [...states.values()];
}
