import { findAuto, startAuto } from '../../../core/auto/index.ts';
import { keyOf, QUALITY_TIER } from '../../../core/cvars/index.ts';
import type { Runtime } from '../../../core/runtime/index.ts';
import { measureCosts, priceListText, subjectsOf, type Progress } from '../../costs/index.ts';
import type { ShellCommand } from '../shell.ts';

function describeAuto(runtime: Runtime): string {
  const status = findAuto(runtime)?.status();
  if (!status) return 'Auto has not been started.';
  return `${status.running ? `Auto is running, and aims for ${status.targetFps} fps.` : 'Auto is not running.'} ${status.reason}`;
}

/** `scalability auto [on|off|status]`. Starting takes back the console's own tier pick, but nobody else's. */
export async function scalabilityAuto(runtime: Runtime, args: string[]): Promise<string> {
  const word = keyOf(args.join(' ')) || 'on';
  if (word === 'off') findAuto(runtime)?.stop();
  else if (word === 'on') {
    await runtime.send({ type: 'unset', layer: 'console', name: QUALITY_TIER });
    (findAuto(runtime) ?? startAuto({ runtime })).start();
  } else if (word !== 'status') throw new Error('Usage: scalability auto [on|off|status]');
  return describeAuto(runtime);
}

const CANCEL = 'cancel';
let running: AbortController | undefined;

const progressText = ({ done, total, label }: Progress): string =>
  `Measuring ${label}: ${Math.round((100 * done) / total)}%. Ctrl+C cancels.`;

export const profileScalability: ShellCommand = {
  name: 'ProfileScalability',
  usage: `[<group>...|${CANCEL}]`,
  help: 'Measures what each level of each group costs',
  complete: (_args, { game }) =>
    running ? [{ text: CANCEL }] : subjectsOf(game()).map(({ name }) => ({ text: name.slice(3) })),
  async run(args, { game, progress, signal }) {
    if (keyOf(args.join(' ')) === CANCEL) return running ? running.abort() : 'Nothing is being measured.';
    if (running) throw new Error(`Costs are already being measured. "ProfileScalability ${CANCEL}" stops that.`);
    const runtime = game();
    running = new AbortController();
    const cancelled = AbortSignal.any([signal, running.signal]);
    try {
      const onProgress = (step: Progress): void => progress(progressText(step));
      return priceListText(await measureCosts(runtime, { groups: args, signal: cancelled, onProgress }));
    } catch (error) {
      if (cancelled.aborted) return 'Cancelled. Every value is as it was.';
      throw error;
    } finally {
      running = undefined;
    }
  },
};
