import { findAuto, startAuto } from '../../../core/auto/index.ts';
import { QUALITY_TIER } from '../../../core/cvars/built-in.ts';
import { keyOf } from '../../../core/cvars/names.ts';
import type { GameLink } from '../../../core/protocol.ts';
import { measureCosts, type PriceList, type Progress } from '../../costs/index.ts';
import { subjectsOf } from '../../costs/subjects.ts';
import { priceListJson, priceListText } from '../../costs/text.ts';
import type { ConsoleCommand } from '../command.ts';

function describeAuto(link: GameLink): string {
  const status = findAuto(link)?.status();
  if (!status) return 'Auto has not been started.';
  return `${status.running ? `Auto is running, and aims for ${status.targetFps} fps.` : 'Auto is not running.'} ${status.reason}`;
}

/** `scalability auto [on|off|status]`. Starting takes back the console's own tier pick, but nobody else's. */
export async function scalabilityAuto(link: GameLink, args: string[]): Promise<string> {
  const word = keyOf(args.join(' ')) || 'on';
  if (word === 'off') findAuto(link)?.stop();
  else if (word === 'on') {
    await link.send({ type: 'unset', layer: 'console', name: QUALITY_TIER });
    (findAuto(link) ?? startAuto({ link })).start();
  } else if (word !== 'status') throw new Error('Usage: scalability auto [on|off|status]');
  return describeAuto(link);
}

const CANCEL = 'cancel';
const EXPORT = 'export';
let running: AbortController | undefined;
const lastLists = new WeakMap<GameLink, PriceList>();

function exportPrices(link: GameLink): string {
  const list = lastLists.get(link);
  if (!list) throw new Error('There is nothing to export. Run ProfileScalability first.');
  return priceListJson(list);
}

const progressText = ({ done, total, label }: Progress): string =>
  `Measuring ${label}: ${Math.round((100 * done) / total)}%. Ctrl+C cancels.`;

export const profileScalability: ConsoleCommand = {
  name: 'ProfileScalability',
  usage: `[<group>...|${CANCEL}|${EXPORT}]`,
  help: 'Measures what each level of each group costs, or exports that for Auto',
  complete: (_args, { game }) =>
    running
      ? [{ text: CANCEL }]
      : [...subjectsOf(game()).map(({ name }) => name.slice(3)), EXPORT].map((text) => ({ text })),
  async run(args, { game, progress, signal }) {
    const word = keyOf(args.join(' '));
    if (word === EXPORT) return exportPrices(game());
    if (word === CANCEL) return running ? running.abort() : 'Nothing is being measured.';
    if (running) throw new Error(`Costs are already being measured. "ProfileScalability ${CANCEL}" stops that.`);
    const link = game();
    const run = (running = new AbortController());
    const cancel = (): void => run.abort();
    signal.addEventListener('abort', cancel);
    try {
      const onProgress = (step: Progress): void => progress(progressText(step));
      const list = await measureCosts(link, { groups: args, signal: run.signal, onProgress });
      lastLists.set(link, list);
      return priceListText(list);
    } catch (error) {
      if (run.signal.aborted) return 'Cancelled. Every value is as it was.';
      throw error;
    } finally {
      signal.removeEventListener('abort', cancel);
      running = undefined;
    }
  },
};
