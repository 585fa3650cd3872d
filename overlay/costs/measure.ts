import { findAuto } from '../../core/auto/index.ts';
import { ask } from '../../core/devtools/inspect/index.ts';
import { headingOf, type CvarValue } from '../../core/kernel/cvars/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { shared } from '../../core/kernel/support/index.ts';
import { installProbe } from '../probe/index.ts';
import { openMeter, type Meter, type Visit } from './meter.ts';
import type { GroupCost, LevelCost, MeasureOptions, PriceList } from './price-list.ts';
import { acrossRounds, ROUNDS } from './statistics.ts';
import { subjectsOf, type Subject } from './subjects.ts';

export const CANCELLED = 'Cancelled. Every value is as it was.';

/** The games being measured. Shared by every copy of this code, since the console's and the panel's may differ. */
const busy = (): WeakSet<Runtime> => shared('costs', () => new WeakSet());

/** `visits` holds each level's visits, round by round. */
function priceLevels({ levels }: Subject, visits: Visit[][]): LevelCost[] {
  return levels.map((level, index) => {
    const own = visits[index]!;
    const [time, interval, cpu, gpu, draws, memory] = (
      ['time', 'interval', 'cpu', 'gpu', 'draws', 'memory'] as const
    ).map((key) => acrossRounds(own.map((visit) => visit[key])));
    if (!time || !interval || !cpu) throw new Error('The game’s frames could not be timed.');
    // Neighbours are measured one after the other, so their differences are steadier than their times.
    const step = index
      ? acrossRounds(own.map((visit, round) => visit.time - visits[index - 1]![round]!.time))
      : undefined;
    const judged = step && { ...step, withinNoise: Math.abs(step.value) <= step.noise };
    return { ...level, time, interval, cpu, gpu, draws, memory, step: judged };
  });
}

async function measureGroup(
  runtime: Runtime,
  meter: Meter,
  subject: Subject,
  announce: (label: string) => void,
): Promise<GroupCost> {
  const { name, levels, notes } = subject;
  const write = (value: CvarValue | null): Promise<unknown> =>
    ask(runtime, { type: 'write', layer: 'measure', values: { [name]: value } });
  const visits = levels.map((): Visit[] => []);
  const states = new Set<string | undefined>();
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const index of round % 2 ? [...levels.keys()].reverse() : levels.keys()) {
        const { level } = levels[index]!;
        announce(`${headingOf(name)}@${level}`);
        await write(level);
        visits[index]!.push(await meter.visit());
        states.add(runtime.snapshot().situation.state);
      }
    }
  } finally {
    await write(null);
  }
  const warnings = states.size > 1 ? ['The game changed state while this group was measured.'] : [];
  return { ...subject, levels: priceLevels(subject, visits), notes: [...notes, ...warnings] };
}

/** Steps each group through its levels on the running game. It writes only a layer of its own, and empties that however it ends. */
export async function measureCosts(runtime: Runtime, options: MeasureOptions = {}): Promise<PriceList> {
  const { groups: names, onProgress, signal } = options;
  const subjects = subjectsOf(runtime, names);
  if (busy().has(runtime)) throw new Error('This game’s costs are already being measured.');
  const total = ROUNDS * subjects.flatMap(({ levels }) => levels).length;
  let done = 0;
  const announce = (label: string): void => onProgress?.({ done: done++, total, label });

  const finished = new AbortController();
  const cancel = (): void => finished.abort(signal!.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', cancel, { signal: finished.signal });
  const resume = findAuto(runtime)?.pause('The costs of the levels are being measured.');
  busy().add(runtime);
  try {
    const meter = await openMeter(runtime, installProbe(), finished.signal);
    const groups: GroupCost[] = [];
    for (const subject of subjects) groups.push(await measureGroup(runtime, meter, subject, announce));
    const list = { groups, basis: meter.basis };
    // A partial list would replace Auto's prices for every group.
    if (!names?.length) findAuto(runtime)?.usePrices(list);
    return list;
  } finally {
    finished.abort();
    busy().delete(runtime);
    resume?.();
  }
}
