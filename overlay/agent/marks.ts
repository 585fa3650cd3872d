import { MAX_MARK_CHANGES, MAX_MARKS, type Mark } from '../../core/devtools/protocol/index.ts';
import { choosesLevels } from '../../core/kernel/config/index.ts';
import type { Change } from '../../core/kernel/runtime/index.ts';

/** Like changes that come closer than this, in milliseconds, are one run. */
const RUN_GAP = 500;

/** Steps of a measurement that come closer than this, in milliseconds, are of one run even on a slow device. */
const GROUP_GAP = 2000;
const MEASURED = 'Costs were measured';

export interface History {
  record(changes: Change[], time: number, trigger: string): void;
  /** One step of a measurement. All of its steps share a mark, since together they change nothing. */
  recordMeasuring(time: number, isUnderWay: boolean): void;
  /** The marks that are new or have grown since a time. */
  since(time: number): Mark[];
}

/** What was written comes before what followed from it. */
function rankOf({ name, cause }: Change): number {
  if (cause?.via === undefined) return choosesLevels(name) ? 0 : 1;
  return choosesLevels(name) ? 2 : 3;
}

function foremost(changes: Change[]): Change[] {
  const ranks: Change[][] = [[], [], [], []];
  for (const change of changes) ranks[rankOf(change)]!.push(change);
  return ranks.flatMap((rank) => rank.slice(0, MAX_MARK_CHANGES)).slice(0, MAX_MARK_CHANGES);
}

/** Each decision of a person or of the governor deserves a mark of its own. */
const isDecision = ({ cause }: Change): boolean => cause?.layer === 'console' || cause?.layer === 'auto';

/** A game's latest changes. A cvar that moves every frame takes one mark, and so pushes no other out. */
export function createHistory(): History {
  const records: { mark: Mark; names?: string; until: number }[] = [];
  let nextId = 0;

  function add(mark: Omit<Mark, 'id' | 'repeats'>, names?: string): void {
    const record = { mark: { ...mark, id: nextId++, repeats: 1 }, names, until: mark.time };
    if (records.push(record) > MAX_MARKS) records.shift();
  }

  return {
    record(all, time, trigger) {
      if (!all.length) return;
      const changes = foremost(all);
      const names = changes.some(isDecision) ? undefined : [trigger, ...changes.map(({ name }) => name)].join();
      const run = names && records.findLast((record) => record.names === names && time - record.until < RUN_GAP);
      if (run) {
        run.mark.changes = changes.map((change, index) => ({ ...change, from: run.mark.changes[index]!.from }));
        run.mark.repeats++;
        run.until = time;
        return;
      }
      add({ time, trigger, changes, omitted: all.length - changes.length }, names);
    },
    recordMeasuring(time, isUnderWay) {
      const run = records.findLast(({ mark }) => mark.trigger === MEASURED);
      // Between two groups nothing is being measured, for a frame or two.
      if (!run || (!isUnderWay && time - run.until > GROUP_GAP))
        return add({ time, trigger: MEASURED, changes: [], omitted: 0 });
      run.mark.repeats++;
      run.until = time;
    },
    since: (time) => records.filter(({ until }) => until >= time).map(({ mark }) => mark),
  };
}
