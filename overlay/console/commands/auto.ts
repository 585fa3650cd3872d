import { findAuto, startAuto } from '../../../core/auto/index.ts';
import { headingOf, keyOf, QUALITY_TIER } from '../../../core/kernel/cvars/index.ts';
import type { Runtime } from '../../../core/kernel/runtime/index.ts';
import {
  CANCELLED,
  measureCosts,
  priceListJson,
  priceListText,
  subjectsOf,
  type PriceList,
  type Progress,
} from '../../costs/index.ts';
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
const EXPORT = 'export';
let running: AbortController | undefined;
const lastLists = new WeakMap<Runtime, PriceList>();

function exportPrices(runtime: Runtime): string {
  const list = lastLists.get(runtime);
  if (!list) throw new Error('There is nothing to export. Run ProfileScalability first.');
  return priceListJson(list);
}

const progressText = ({ done, total, label }: Progress): string =>
  `Measuring ${label}: ${Math.round((100 * done) / total)}%. Ctrl+C cancels.`;

export const profileScalability: ShellCommand = {
  name: 'ProfileScalability',
  usage: `[<group>...|${CANCEL}|${EXPORT}]`,
  help: 'Measures what each level of each group costs, or exports that for Auto',
  complete: (_args, { game }) =>
    running
      ? [{ text: CANCEL }]
      : [...subjectsOf(game()).map(({ name }) => headingOf(name)), EXPORT].map((text) => ({ text })),
  async run(args, { game, progress, signal }) {
    const word = keyOf(args.join(' '));
    if (word === EXPORT) return exportPrices(game());
    if (word === CANCEL) return running ? running.abort() : 'Nothing is being measured.';
    if (running) throw new Error(`Costs are already being measured. "ProfileScalability ${CANCEL}" stops that.`);
    const runtime = game();
    const run = (running = new AbortController());
    const cancel = (): void => run.abort();
    signal.addEventListener('abort', cancel);
    try {
      const onProgress = (step: Progress): void => progress(progressText(step));
      const list = await measureCosts(runtime, { groups: args, signal: run.signal, onProgress });
      lastLists.set(runtime, list);
      return priceListText(list);
    } catch (error) {
      if (run.signal.aborted) return CANCELLED;
      throw error;
    } finally {
      signal.removeEventListener('abort', cancel);
      running = undefined;
    }
  },
};
