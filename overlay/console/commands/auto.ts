import { findAuto } from '../../../core/auto/index.ts';
import { headingOf, keyOf, QUALITY_TIER, quoted } from '../../../core/kernel/cvars/index.ts';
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
import { switchAuto } from '../auto-switch.ts';
import type { ShellCommand } from '../shell.ts';

function describeAuto(runtime: Runtime): string {
  const status = findAuto(runtime)?.status();
  if (!status) return 'Auto has not been started.';
  return `${status.running ? `Auto is running, and aims for ${status.targetFps} fps.` : 'Auto is not running.'} ${status.reason}`;
}

const AUTO_WORDS = ['on', 'off', 'status'];

export const scalabilityAuto: ShellCommand = {
  name: 'scalability auto',
  help: 'Hands the groups to Auto, takes them back, or says what Auto is doing',
  parameters: [{ name: AUTO_WORDS.join('|'), optional: true, suggest: () => AUTO_WORDS }],
  async run([typed = 'on'], { game }) {
    const word = keyOf(typed);
    if (!AUTO_WORDS.includes(word)) throw new Error(`scalability auto takes on, off or status, not ${quoted(typed)}.`);
    const runtime = game();
    // A picked tier holds Auto off. The console takes back its own pick, but nobody else's.
    if (word === 'on') await runtime.send({ type: 'unset', layer: 'console', name: QUALITY_TIER });
    if (word !== 'status') switchAuto(runtime, word === 'on' ? 'start' : 'stop');
    return describeAuto(runtime);
  },
};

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
  help: 'Measures what each level of each group costs, or exports that for Auto',
  parameters: [
    {
      name: `${CANCEL}|${EXPORT}|group`,
      optional: true,
      rest: 'words',
      suggest: ({ game }) => (running ? [CANCEL] : [...subjectsOf(game()).map(({ name }) => headingOf(name)), EXPORT]),
    },
  ],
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
