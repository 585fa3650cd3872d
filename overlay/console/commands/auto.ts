import { findAuto, startAuto } from '../../../core/auto/index.ts';
import { QUALITY_TIER } from '../../../core/cvars/built-in.ts';
import { keyOf } from '../../../core/cvars/names.ts';
import type { GameLink } from '../../../core/protocol.ts';
import { measureCosts, type Progress } from '../../costs/index.ts';
import { subjectsOf } from '../../costs/subjects.ts';
import { priceListText } from '../../costs/text.ts';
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
let running: AbortController | undefined;

const progressText = ({ done, total, label }: Progress): string =>
  `Measuring ${label}: ${Math.round((100 * done) / total)}%. Ctrl+C cancels.`;

export const profileScalability: ConsoleCommand = {
  name: 'ProfileScalability',
  usage: `[<group>...|${CANCEL}]`,
  help: 'Measures what each level of each group costs',
  complete: (_args, { game }) =>
    running ? [{ text: CANCEL }] : subjectsOf(game()).map(({ name }) => ({ text: name.slice(3) })),
  async run(args, { game, progress, signal }) {
    if (keyOf(args.join(' ')) === CANCEL) return running ? running.abort() : 'Nothing is being measured.';
    if (running) throw new Error(`Costs are already being measured. "ProfileScalability ${CANCEL}" stops that.`);
    const link = game();
    running = new AbortController();
    const cancelled = AbortSignal.any([signal, running.signal]);
    try {
      const onProgress = (step: Progress): void => progress(progressText(step));
      return priceListText(await measureCosts(link, { groups: args, signal: cancelled, onProgress }));
    } catch (error) {
      if (cancelled.aborted) return 'Cancelled. Every value is as it was.';
      throw error;
    } finally {
      running = undefined;
    }
  },
};
