import { quoted } from '../../../core/kernel/cvars/index.ts';
import { counted, showBytes } from '../../../core/kernel/support/index.ts';
import { installProbe, namedResources } from '../../probe/index.ts';
import { table } from '../describe.ts';
import type { ShellCommand } from '../shell.ts';

export const listTextures: ShellCommand = {
  name: 'ListTextures',
  help: 'Lists the largest textures, render targets and buffers, 20 by default',
  parameters: [{ name: 'count', optional: true }],
  async run([most = '20']) {
    if (!/^[1-9]\d*$/.test(most)) throw new Error(`The count is a whole number from 1, not ${quoted(most)}.`);
    const probe = installProbe();
    const all = await namedResources(probe);
    const rows = all
      .slice(0, Number(most))
      .map(({ bytes, kind, size, format, name }) => [showBytes(bytes).padStart(9), kind, size, format, name]);
    const total = `${showBytes(all.reduce((sum, { bytes }) => sum + bytes, 0))} in ${counted(all.length, 'resource')}.`;
    const unseen = probe.memory().more && 'What is in a worker, or is older than the overlay, is not visible.';
    return [table(rows), total, unseen].filter(Boolean).join('\n');
  },
};
