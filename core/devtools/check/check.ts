// The entry `cvarcade/check`.
import {
  compile,
  complainInto,
  filesOf,
  type Config,
  type ConfigFile,
  type Diagnostic,
  type Sources,
} from '../../kernel/config/index.ts';
import { budgetFaults, checkBudgetStates } from './budgets.ts';
import { chainFaults } from './chains.ts';
import { checkGroups } from './groups.ts';
import { checkNames } from './names.ts';
import { checkProfiles } from './profiles.ts';
import { checkRepeats } from './repeats.ts';
import { checkUnapplied } from './unapplied.ts';

export { formatDiagnostic, type Diagnostic } from '../../kernel/config/index.ts';

/** The errors that a running game reports too, and then all that only the checker looks for. */
function checkConfig(config: Config, hasDeclarations: boolean): Diagnostic[] {
  const diagnostics = [...config.errors, ...chainFaults(config), ...budgetFaults(config)];
  const warn = complainInto(diagnostics, 'warning');
  checkBudgetStates(config, warn);
  checkGroups(config, hasDeclarations, warn);
  checkNames(config, hasDeclarations, warn);
  checkProfiles(config, warn);
  checkRepeats(config, warn);
  checkUnapplied(config, warn);
  return diagnostics;
}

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
