import { formatPlace } from '../config/diagnostic.ts';
import type { Entry } from '../config/entry.ts';

/** Such as `Scalability (EffectsQuality@1, DefaultScalability.ini:4)`, `Tier (low)` or `Console`. */
export function describeEntry({ layer, source, file, line = 0 }: Entry): string {
  const title = layer === 'url' ? 'URL' : layer[0]!.toUpperCase() + layer.slice(1);
  const details = [source !== layer && source, file && formatPlace({ file, line })].filter(Boolean);
  return details.length ? `${title} (${details.join(', ')})` : title;
}
