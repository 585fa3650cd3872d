import { ask, consoleEntriesOf } from '../../../core/devtools/inspect/index.ts';
import { sendRevision } from '../../../core/devtools/protocol/index.ts';
import { carryOut, describeSaved, planSave } from '../../../core/devtools/save/index.ts';
import type { ShellCommand } from '../shell.ts';

export const save: ShellCommand = {
  name: 'save',
  help: 'Writes what the console set into the ini files, or only the cvars that you name',
  parameters: [
    {
      name: 'cvar',
      optional: true,
      rest: 'words',
      suggest: (shell) => consoleEntriesOf(shell.game().snapshot()).map(({ name }) => name),
    },
  ],
  async run(names, shell) {
    const game = shell.game();
    const plan = planSave({ ...game.snapshot(), config: game.config(), setup: game.setup() }, { names });
    shell.progress('Saving…');
    await carryOut(plan, {
      write: sendRevision,
      latest: () => game.snapshot(),
      settle: (files, unset) => ask(game, { type: 'configure', files, unset }),
    });
    return describeSaved(plan);
  },
};
