import { findCvar } from '../../../core/kernel/config/index.ts';
import { keyOf, QUALITY_TIER } from '../../../core/kernel/cvars/index.ts';
import { readLink, whyRefused } from '../../../core/kernel/runtime/index.ts';
import { consoleEntriesOf, standInsOf } from '../../../core/devtools/inspect/index.ts';
import type { GameState } from './game.ts';

type Source = Pick<GameState, 'url' | 'config' | 'overrides' | 'forced' | 'emulating'>;

/** The page's address with the console's entries as parameters, and what such a link leaves behind. */
export function exportLink(game: Source): { text: string; warnings: string[] } {
  const experiments = consoleEntriesOf(game);
  const keys = new Set(experiments.map(({ name }) => keyOf(name)));
  const [, base, query = '', hash] = /^([^?#]*)(\?[^#]*)?(.*)$/s.exec(game.url)!;
  // The page's own parameters stay exactly as they were typed.
  const others = query
    .split(/(?=[&;])/)
    .filter((part) => part.length > 1 && ![...readLink(`?${part.slice(1)}`).keys()].some((key) => keys.has(key)));
  const added = experiments.map(
    ({ name, value }) => `&${name === QUALITY_TIER ? 'tier' : encodeURIComponent(name)}=${encodeURIComponent(value)}`,
  );
  const text = base + [...others, ...added].join('').replace(/^./, '?') + hash;

  const inLink = readLink(text);
  const warnings = [...inLink.keys()].flatMap((key) => {
    const known = findCvar(game.config.catalog, key);
    const refused = known && whyRefused(known, 'url', false);
    return refused ? `A production build ignores this: ${refused}` : [];
  });
  for (const { layer, name } of game.overrides) {
    if (layer === 'code' && keys.has(keyOf(name))) warnings.push(`The game's code sets ${name}, and outranks a link.`);
  }
  const saved = game.overrides.filter(({ layer, name }) => layer === 'player' && !inLink.has(keyOf(name)));
  const uncarried = [...standInsOf(game), ...saved.map(({ name }) => `the saved ${name}`)];
  if (uncarried.length) warnings.push(`The link does not carry ${uncarried.join(', ')}.`);
  return { text, warnings };
}
