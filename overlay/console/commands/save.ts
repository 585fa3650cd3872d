import { ask } from '../../../core/devtools/inspect/index.ts';
import { sendRevision } from '../../../core/devtools/protocol/index.ts';
import { carryOut, describeSaved, planSave } from '../../../core/devtools/save/index.ts';
import type { ShellCommand } from '../shell.ts';

export const save: ShellCommand = {
  name: 'save',
  help: 'Writes what the console set into the ini files',
  async run(_args, shell) {
    const game = shell.game();
    const plan = planSave({ ...game.snapshot(), config: game.config(), setup: game.setup() });
    await carryOut(plan, {
      write: sendRevision,
      settle: (files, unset) => ask(game, { type: 'configure', files, unset }),
    });
    return describeSaved(plan);
  },
};
