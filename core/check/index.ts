import { compile, type Sources } from '../config/compile.ts';
import type { Diagnostic } from '../config/diagnostic.ts';
import { filesOf, type ConfigFile } from '../config/lines.ts';
import { checkConfig } from './check-config.ts';

export { formatDiagnostic, type Diagnostic } from '../config/diagnostic.ts';

/**
 * Every error and warning in a config, in the order of its files and lines.
 * With the game's `cvars`, values are held to their declarations and other names are reported.
 */
export function check(config: string | readonly ConfigFile[], options: Omit<Sources, 'files'> = {}): Diagnostic[] {
  const files = filesOf(config);
  const order = new Map(files.map(({ name }, index) => [name, index]));
  const rank = ({ file }: Diagnostic): number => order.get(file) ?? files.length;
  const diagnostics = checkConfig(compile({ ...options, files }), options.cvars !== undefined);
  return diagnostics.sort((a, b) => rank(a) - rank(b) || a.line - b.line);
}
