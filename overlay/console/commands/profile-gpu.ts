import { summaryOf, tablesOf } from '../../../core/devtools/inspect/index.ts';
import { installProbe, nextBreakdown } from '../../probe/index.ts';
import { table } from '../describe.ts';
import type { ShellCommand } from '../shell.ts';

const MOST_OBJECTS = 15;

export const profileGpu: ShellCommand = {
  name: 'ProfileGPU',
  help: "Breaks the next frame's draws, triangles and pixels down by pass and by object",
  parameters: [],
  async run() {
    const breakdown = await nextBreakdown(installProbe());
    const tables = tablesOf(breakdown, MOST_OBJECTS).map(({ head, rows }) => table([head, ...rows]));
    return `${summaryOf(breakdown)}\n${tables.join('\n\n')}`;
  },
};
