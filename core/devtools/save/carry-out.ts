// Carries out a plan, and says in words what it does.
import type { Override } from '../../kernel/cascade/index.ts';
import { formatPlace, type ConfigFile } from '../../kernel/config/index.ts';
import { consoleEntriesOf } from '../inspect/index.ts';
import type { Revision } from '../protocol/index.ts';
import { iniValue, type Hunk } from './ini-editor.ts';
import type { PlannedValue, SavePlan } from './save-plan.ts';

export const diffOf = ({ removed, added }: Hunk): Record<'removed' | 'added', string[]> => ({
  removed: removed.map((row) => `− ${row}`),
  added: added.map((row) => `+ ${row}`),
});

const describeUnsaved = ({ name, caution }: PlannedValue): string =>
  `${name} stays an experiment${caution ? `: ${caution}. To save it all the same, type: save ${name}` : '.'}`;

type DescribeEdit = (planned: PlannedValue, edit: NonNullable<PlannedValue['edit']>) => string[];

function describe({ values, warnings, findings }: SavePlan, describeEdit: DescribeEdit): string {
  const lines = values.flatMap((one) => (one.edit ? describeEdit(one, one.edit) : describeUnsaved(one)));
  return [...lines, ...warnings, ...findings.map(({ message }) => message)].join('\n');
}

/** What a console prints of a plan that is yet to be carried out. */
export const describeEdits = (plan: SavePlan): string =>
  describe(plan, ({ place }, edit) => [`${formatPlace(edit)}, in [${place}]`, ...Object.values(diffOf(edit)).flat()]);

export const describeSaved = (plan: SavePlan): string =>
  describe(plan, ({ name, value, place }, { file }) => [`Saved ${name}=${iniValue(value)} in [${place}], ${file}.`]);

export interface Saver {
  /** Rejects with the reason if the files are left as they were. */
  write(revision: Revision): Promise<unknown>;
  /** The game as it is by now. */
  latest(): { overrides: Override[] };
  /** Hands the game its new files, and ends these experiments. */
  settle(files: ConfigFile[], names: string[]): Promise<unknown>;
}

/** Rejects with the reason if nothing was saved. */
export async function carryOut(plan: SavePlan, saver: Saver): Promise<void> {
  const { values, saved, findings, revision } = plan;
  if (!values.length) throw new Error('There is nothing to save. Change a value first.');
  if (!saved.length) throw new Error(`Nothing was saved. ${describeSaved(plan)}`);
  const error = findings.find(({ severity }) => severity === 'error');
  if (error) throw new Error(`Nothing was saved. ${error.message}`);
  await saver.write(revision);
  // A value that has moved on meanwhile is a new experiment.
  const inFiles = consoleEntriesOf(saver.latest()).filter((entry) =>
    values.some(({ name, value, edit }) => edit && name === entry.name && value === entry.value),
  );
  await saver.settle(
    revision.after,
    inFiles.map(({ name }) => name),
  );
}
