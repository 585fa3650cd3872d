import { parseArgs } from 'node:util';
import { detectTier } from '../../kernel/device/index.ts';
import { DEVICE_FLAGS, readDeviceFlags, toggle } from './flags.ts';
import { print, printable, printJson } from './output.ts';

export function detectCommand(args: string[]): number {
  const { values: flags } = parseArgs({ args, options: { ...DEVICE_FLAGS, json: toggle } });
  const verdict = detectTier(readDeviceFlags(flags));
  if (flags.json) printJson(verdict);
  else print(printable(`${verdict.tier} (${verdict.confidence}): ${verdict.reason}`));
  return 0;
}
