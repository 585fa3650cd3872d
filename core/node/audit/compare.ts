// Holds each take against the same screen at the best settings, frame for frame.
import type { Figures } from '../../devtools/inspect/index.ts';
import { referenceFor, type Device } from './devices.ts';
import { compare, decode, encode, type Likeness } from './likeness.ts';
import type { Take } from './play.ts';

export interface Run extends Take {
  figures: Take['figures'] & Required<Pick<Figures, 'likeness'>>;
  /** The same frames at the best settings. */
  best?: Take;
  /** The map is a PNG. */
  comparison?: Omit<Likeness, 'map'> & { map: Uint8Array };
}

/** Two takes of one thing that are this alike are the same frame. */
const REPEATED = 0.98;

const NOT_REPEATED =
  'The pictures cannot be compared, since the game does not repeat itself from run to run. A video, a server or a worker may drive it.';

const maxFpsOf = ({ values }: Take): number => Number(values.get('t.MaxFPS') ?? 0);

function likenessOf(a: Take, b: Take): Likeness | undefined {
  const [first, second] = [a.canvas && decode(a.canvas), b.canvas && decode(b.canvas)];
  return first && second && first.width === second.width && first.height === second.height
    ? compare(first, second)
    : undefined;
}

/** `isBest` says which takes are at the best settings themselves. */
export async function compareTakes(
  takes: Take[],
  isBest: (take: Take) => boolean,
  replay: (device: Device, cues: number[]) => Promise<Take>,
): Promise<Run[]> {
  const referenceOf = (take: Take): Device => referenceFor(take.device, maxFpsOf(take));
  const keyOf = (take: Take): string => JSON.stringify([referenceOf(take), take.cues]);
  const references = new Map(takes.filter(isBest).map((take) => [keyOf(take), take]));
  /** By state. It is asked only where the pictures differ, and so the answer matters. */
  const repeats = new Map<string | undefined, boolean>();

  async function repeatsItself(best: Take): Promise<boolean> {
    if (!repeats.has(best.state)) {
      const again = await replay(best.device, best.cues);
      repeats.set(best.state, (likenessOf(best, again)?.likeness ?? 0) >= REPEATED);
    }
    return repeats.get(best.state)!;
  }

  async function runOf(take: Take): Promise<Run> {
    const uncompared = { ...take, figures: { ...take.figures, likeness: null } };
    if (!take.drew || !take.core) return uncompared;
    if (isBest(take)) return { ...take, figures: { ...take.figures, likeness: 1 } };
    const best = references.get(keyOf(take)) ?? (await replay(referenceOf(take), take.cues));
    references.set(keyOf(take), best);

    const found = likenessOf(take, best);
    const refuse = (note: string): Run => ({ ...uncompared, best, notes: [...take.notes, note] });
    if (!found)
      return refuse(
        'The pictures cannot be compared, since the canvas has another size on the page at the best settings.',
      );
    if (found.likeness < REPEATED && !(await repeatsItself(best))) return refuse(NOT_REPEATED);
    const figures = { ...take.figures, likeness: found.likeness };
    return { ...take, figures, best, comparison: { ...found, map: encode(found.map) } };
  }

  const runs: Run[] = [];
  for (const take of takes) runs.push(await runOf(take));
  return runs;
}

export const SAVING_TITLES = {
  drawCalls: 'Draw calls',
  triangles: 'Triangles',
  megapixelsOfAllPasses: 'Megapixels of all passes',
  memoryMiB: 'Memory, MiB',
};

export const SAVINGS = Object.keys(SAVING_TITLES) as (keyof typeof SAVING_TITLES)[];

export const showSaving = (share: number | null): string => (share === null ? '?' : `${Math.round(share * 100)}%`);

/** The share of each figure that a run saves, from 0 to 1: below 0 where it costs more, and `null` where it is not known. */
export function savingOf({ figures, best }: Run, figure: (typeof SAVINGS)[number]): number | null {
  const [value, full] = [
    figures[figure],
    best ? best.figures[figure] : figures.likeness === 1 ? figures[figure] : null,
  ];
  if (value === null || full === null) return null;
  return full ? Math.round((1 - value / full) * 1000) / 1000 : 0;
}
