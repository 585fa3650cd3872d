import { MAX_MARK_CHANGES, MAX_MARKS, type Mark } from '../../core/devtools/protocol/index.ts';
import { choosesLevels } from '../../core/kernel/config/index.ts';
import type { Change } from '../../core/kernel/runtime/index.ts';

/** Like changes that come closer than this, in milliseconds, are one run. */
const RUN_GAP = 500;

export interface History {
  record(changes: Change[], time: number, trigger: string): void;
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
      const mark = { id: nextId++, time, repeats: 1, trigger, changes, omitted: all.length - changes.length };
      if (records.push({ mark, names, until: time }) > MAX_MARKS) records.shift();
    },
    since: (time) => records.filter(({ until }) => until >= time).map(({ mark }) => mark),
  };
}
