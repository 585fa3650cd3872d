import type { VNode } from 'preact';
import { describeFlags } from '../../../core/devtools/inspect/index.ts';
import { findCvar, isGroupName, outranks, type Entry, type RuntimeLayer } from '../../../core/kernel/config/index.ts';
import { allowedValues } from '../../../core/kernel/cvars/index.ts';
import type { CvarState } from '../../../core/kernel/runtime/index.ts';
import type { Game } from '../model/game.ts';
import { chooserOf, showValue } from '../model/wording.ts';
import { drawer, perform } from '../ui.ts';
import { onSingleClick, PlaceLink, Source } from './controls.tsx';

export function Unset({ game, entry: { layer, name } }: { game: Game; entry: Entry }): VNode | null {
  if (!outranks(layer, 'profile')) return null;
  if (layer === 'player' && game.emulating === undefined) {
    const title = 'Show what the player has saved';
    return (
      <button class="icon" aria-label={title} title={title} onClick={() => (drawer.value = { kind: 'saved' })}>
        …
      </button>
    );
  }
  const label = `Unset ${name} at ${layer}`;
  const unset = (): void => perform(game, { type: 'unset', layer: layer as RuntimeLayer, name });
  return (
    <button class="icon" aria-label={label} title={label} onClick={onSingleClick(unset)}>
      ×
    </button>
  );
}

/** A level that a tier pick gave has no entry of its own to unset: the pick has. */
const writtenEntry = (entry: Entry): Entry => ({ ...entry, name: entry.via ?? entry.name });

/** Why an entry is there at all: who chose its level, who picked the tier that did, and for what reason. */
export function Why({ game, entry }: { game: Game; entry: Entry }): VNode | null {
  const causeOf = (effect?: Entry): Entry | undefined => game.cvars.get(effect?.via ?? '')?.stack[0];
  const causes = [causeOf(entry), causeOf(causeOf(entry))].filter((cause) => cause !== undefined);
  const reasons = new Set([entry, ...causes].flatMap(({ reason }) => reason ?? []));
  if (!causes.length && !reasons.size) return null;
  return (
    <div class="why">
      {causes.map((cause, index) => (
        <span key={cause.name}>
          {index ? ', picked' : `${isGroupName(cause.name) ? 'Level' : 'Tier'} chosen`} by <b>{chooserOf(cause)}</b>
          {cause.file !== undefined && ' at '}
          <PlaceLink {...cause} />
        </span>
      ))}
      {causes.length > 0 && reasons.size > 0 && ': '}
      {[...reasons].join('; ')}
    </div>
  );
}

function About({ game, name }: { game: Game; name: string }): VNode {
  const { declaration } = findCvar(game.config.catalog, name) ?? {};
  if (!declaration) return <p class="about">The config names this cvar, but the game does not declare it.</p>;
  return (
    <p class="about">
      {[declaration.help, allowedValues(declaration), ...describeFlags(declaration)].filter(Boolean).join(' · ')}
    </p>
  );
}

/** Every claim on a cvar, strongest first, with the losers struck through. */
export function Stack({ game, state: { name, stack } }: { game: Game; state: CvarState }): VNode {
  return (
    <div class="details">
      <About game={game} name={name} />
      <ol class="stack" aria-label={`Stack of ${name}`}>
        {stack.map((entry, index) => {
          const Claim = index ? 's' : 'span';
          return (
            <li key={index}>
              <Claim class="claim code">
                {name} = <span class="value">{showValue(entry.value)}</span>
              </Claim>
              <Source entry={entry} />
              <PlaceLink {...entry} />
              <Unset game={game} entry={writtenEntry(entry)} />
              <Why game={game} entry={entry} />
            </li>
          );
        })}
      </ol>
    </div>
  );
}
