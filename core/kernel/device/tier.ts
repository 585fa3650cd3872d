import { TIERS, type Tier } from '../cvars/index.ts';
import type { DeviceFacts } from './facts.ts';
import { reached } from './gpu-rules.ts';
import { classifyGpu, isBucket, wordsOf, type Confidence, type GpuClass } from './gpu.ts';

export interface TierVerdict {
  tier: Tier;
  confidence: Confidence;
  reason: string;
}

export interface GpuScore {
  name: string;
  words: string;
  score: number;
}

/** A project's `[GpuScores]`. */
export interface GpuScores {
  thresholds?: number[];
  chips: GpuScore[];
}

function scoreGpu(renderer: string, { thresholds, chips }: GpuScores): GpuClass | undefined {
  const words = wordsOf(renderer);
  let best: GpuScore | undefined;
  for (const chip of chips) {
    // A bucket is not the chip that it names.
    const fits = chip.words !== ' ' && words.includes(chip.words) && isBucket(words) === isBucket(chip.words);
    if (fits && chip.words.length >= (best?.words.length ?? 0)) best = chip;
  }
  if (!best || !thresholds) return undefined;
  const level = reached(best.score, ...thresholds);
  return {
    level,
    confidence: 'known',
    reason: `[GpuScores] gives ${best.name} ${best.score}, the ${TIERS[level]} class`,
  };
}

/** Judges a device by its GPU, then holds it down by whatever else is known. */
export function detectTier(facts: DeviceFacts, scores: GpuScores = { chips: [] }): TierVerdict {
  const { renderer = '', handheld, memory, deviceMemory, maxTexture = Infinity } = facts;
  const gpu = scoreGpu(renderer, scores) ?? classifyGpu(renderer);
  const reasons = [gpu.reason];
  // A phone with a chip that no rule knows is probably a cheap one. One whose browser hides the chip could be any.
  let level = gpu.level ?? (!handheld ? 2 : gpu.confidence === 'masked' ? 1 : 0);
  if (gpu.level === undefined) reasons.push(`a ${handheld ? 'handheld' : 'desktop'} then starts at ${TIERS[level]}`);

  const holdTo = (most: number, cause: string, alwaysSaid = false): void => {
    if (most < level) reasons.push(`${cause} holds it to ${TIERS[(level = most)]}`);
    else if (alwaysSaid) reasons.push(cause);
  };
  if (handheld) {
    holdTo(2, 'being a handheld');
    if (memory) holdTo(reached(memory, 4.5, 6.5), `${memory} GiB of memory`, true);
    else if (deviceMemory) holdTo(reached(deviceMemory, 3, 5), `about ${deviceMemory} GiB of memory`, true);
  }
  // Chrome caps the limit at 4096 on many capable phones, so it counts only where nothing better is known.
  if (maxTexture < 8192 && /masked|unknown/.test(gpu.confidence)) holdTo(0, `a texture limit of ${maxTexture}`);
  return { tier: TIERS[level]!, confidence: gpu.confidence, reason: reasons.join('; ') };
}
