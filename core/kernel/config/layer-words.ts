import type { Layer } from './entry.ts';

/** Each layer as a heading and, where someone writes it, as the subject of a sentence. */
const LAYER_WORDS: Record<Layer, [title: string, writer?: string]> = {
  default: ['Default'],
  tier: ['Tier'],
  scalability: ['Scalability'],
  project: ['Project'],
  profile: ['Profile'],
  auto: ['Auto', 'Auto'],
  player: ['Player', 'the player'],
  url: ['URL', 'the link'],
  code: ['Code', "the game's code"],
  console: ['Console', 'the console'],
  measure: ['Measuring', 'the measurement of costs'],
};

export const layerTitle = (layer: Layer): string => LAYER_WORDS[layer][0];
export const writerOf = (layer: Layer): string | undefined => LAYER_WORDS[layer][1];
