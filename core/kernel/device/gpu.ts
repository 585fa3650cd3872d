import { TIERS } from '../cvars/index.ts';
import { BUCKET_RULES, GPU_RULES, SOFTWARE, VIRTUAL } from './gpu-rules.ts';

/** `known`: a listed chip. `inferred`: by family or lineage. `masked`: the browser hides the chip. */
export type Confidence = 'known' | 'inferred' | 'masked' | 'unknown';

export interface GpuClass {
  /** Missing when nothing can be told from the name. */
  level?: number;
  confidence: Confidence;
  reason: string;
}

const withoutMarks = (renderer: string): string =>
  renderer.replace(/\((tm|r)\)|[™®]|\(0x\w+\)/gi, ' ').replace(/\s+/g, ' ');

/** Lower-case words without punctuation, with a space at each end so that whole words can be searched for. */
export const wordsOf = (renderer: string): string =>
  ` ${withoutMarks(renderer)} `.toLowerCase().replace(/[^a-z\d]+/g, ' ');

export const isBucket = (words: string): boolean => words.includes(' or similar ');

/** Finds matched words again in the renderer string, to name the chip as its maker spells it. */
const asWritten = (words: string, renderer: string): string =>
  new RegExp(`${words.replaceAll(' ', '[^a-z\\d]+')}\\w*`, 'i').exec(withoutMarks(renderer))?.[0] ?? words;

export function classifyGpu(renderer = ''): GpuClass {
  const words = wordsOf(renderer);
  const software = SOFTWARE.exec(words);
  if (software)
    return { level: 0, confidence: 'known', reason: `${asWritten(software[0], renderer)} renders in software` };

  if (isBucket(words) || /^ (apple (gpu|metal|common|apple|$)|generic renderer|webkit|mozilla|brave)/.test(words)) {
    const level = BUCKET_RULES.find(([pattern]) => pattern.test(words))?.[1];
    const usual = level === undefined ? '' : `, usually of the ${TIERS[level]} class`;
    return { level, confidence: 'masked', reason: `The GPU is masked as "${renderer}"${usual}` };
  }

  const chip = classifyChip(words, renderer);
  if (!VIRTUAL.test(words)) return chip;
  // A guest may name its host's chip, but has only a share of it, through a slow channel.
  const level = chip.level! > 1 ? 1 : 0;
  return { level, confidence: 'inferred', reason: `"${renderer}" is a virtual GPU of the ${TIERS[level]} class` };
}

function classifyChip(words: string, renderer: string): GpuClass {
  for (const [pattern, family, classify, newest = Infinity] of GPU_RULES) {
    const match = pattern.exec(words);
    if (!match) continue;
    const [chip, model, detail = ''] = match;
    const level = typeof classify === 'number' ? classify : classify(Number(model), detail);
    // By the sound of the families' names: an Adreno, an NVIDIA, an Xclipse.
    const article = /^[AeINX]/.test(family) ? 'an' : 'a';
    return {
      level,
      confidence: model && !(Number(model) > newest) ? 'known' : 'inferred',
      reason: `${model ? asWritten(chip, renderer) : `"${renderer}"`} is ${article} ${family} GPU of the ${TIERS[level]} class`,
    };
  }
  return { confidence: 'unknown', reason: renderer ? `"${renderer}" is not a known GPU` : 'The GPU is unknown' };
}
