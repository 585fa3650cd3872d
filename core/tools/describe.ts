import type { RuleVerdict } from '../cascade/matching.ts';
import { formatPlace } from '../config/diagnostic.ts';
import type { Entry } from '../config/entry.ts';
import { keyOf, quoted } from '../cvars/names.ts';

/** Such as `Scalability (EffectsQuality@1, DefaultScalability.ini:4)`, `Tier (low)` or `Console`. */
export function describeEntry({ layer, source, file, line = 0 }: Entry): string {
  const title = layer === 'url' ? 'URL' : layer[0]!.toUpperCase() + layer.slice(1);
  const details = [source !== layer && source, file && formatPlace({ file, line })].filter(Boolean);
  return details.length ? `${title} (${details.join(', ')})` : title;
}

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
