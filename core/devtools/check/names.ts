import { findCvar, isGroupName, type Complain, type Config } from '../../kernel/config/index.ts';
import { hasDecimalComma, headingOf } from '../../kernel/cvars/index.ts';
import { levelEntries, placeOf, profileEntries } from './entries.ts';

/** Names that the config uses and nothing declares. */
export function checkNames(config: Config, hasDeclarations: boolean, warn: Complain): void {
  const { catalog, groups, project } = config;
  const declared = [...catalog.values()].filter(({ declaration }) => declaration).map(({ name }) => name);
  for (const entry of [...levelEntries(config), ...project, ...profileEntries(config)]) {
    const { name, value } = entry;
    if (findCvar(catalog, name)!.declaration) continue;
    if (isGroupName(name)) {
      const message = `Unknown group ${name}: there is no [${headingOf(name)}@N] section.`;
      warn(placeOf(entry), 'unknown-group', message, [name, groups.keys()]);
    } else if (hasDeclarations) {
      warn(placeOf(entry), 'undeclared-cvar', `${name} is not declared, so the game never reads it.`, [name, declared]);
    } else if (hasDecimalComma(String(value))) {
      warn(
        placeOf(entry),
        'decimal-comma',
        `${name} is the text "${value}". For a number, write a point, not a comma.`,
      );
    }
  }
}
