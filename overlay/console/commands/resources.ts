import { counted, showBytes } from '../../../core/kernel/support/index.ts';
import { installProbe, namedResources } from '../../probe/index.ts';
import { table } from '../describe.ts';
import { misuse, type ShellCommand } from '../shell.ts';

export const listTextures: ShellCommand = {
  name: 'ListTextures',
  usage: '[count]',
  help: 'Lists the largest textures, render targets and buffers, 20 by default',
  async run([most = '20', ...rest]) {
    if (!/^[1-9]\d*$/.test(most) || rest.length) throw misuse(listTextures);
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
