// Runs in the page's own world, before the page's scripts, in every frame.
import { mountOverlay } from '../../overlay/index.ts';
import { installProbe } from '../../overlay/probe/index.ts';
import { fromPage, isFirstRun, toPage } from '../relay/channel.ts';
import type { Sample, ToPage } from '../relay/messages.ts';
import { startAgent } from './agent.ts';

const rounded = (milliseconds: number): number => Math.round(milliseconds * 100) / 100;
const known = (figure: number): number | undefined => (Number.isFinite(figure) ? rounded(figure) : undefined);

function watchSamples(listener: (sample: Sample) => void): () => void {
  return installProbe().watch(
    ({ start, interval, cpu, gpu, draws }) => {
      const sample = { time: rounded(start), interval: rounded(interval) };
      if (interval >= 0) listener({ ...sample, cpu: known(cpu), gpu: known(gpu), draws: known(draws) });
    },
    { gpu: true },
  );
}

if (isFirstRun('page')) {
  const receive = startAgent({ send: (message) => fromPage.send(JSON.stringify(message)), watchSamples });
  toPage.listen((text) => receive(JSON.parse(text) as ToPage));
  mountOverlay();
}
