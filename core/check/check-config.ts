import type { Config } from '../config/compile.ts';
import { reportInto, type Diagnostic } from '../config/diagnostic.ts';
import { chainFaults } from './chains.ts';
import { checkGroups } from './groups.ts';
import { checkNames } from './names.ts';
import { checkProfiles } from './profiles.ts';
import { checkRepeats } from './repeats.ts';
import { checkUnapplied } from './unapplied.ts';

/** The errors that a running game reports too, and then all that only the checker looks for. */
export function checkConfig(config: Config, hasDeclarations: boolean): Diagnostic[] {
  const diagnostics = [...config.errors, ...chainFaults(config)];
  const warn = reportInto(diagnostics, 'warning');
  checkGroups(config, warn);
  checkNames(config, hasDeclarations, warn);
  checkProfiles(config, warn);
  checkRepeats(config, warn);
  checkUnapplied(config, warn);
  return diagnostics;
}
