import type { VNode } from 'preact';
import { LAYERS, layerTitle, type Layer } from '../../../core/kernel/config/index.ts';
import { filterCvars, type Filter } from '../model/filter.ts';
import type { Game } from '../model/game.ts';
import { levelsInForce } from '../model/levels.ts';
import { chooserOf } from '../model/wording.ts';
import { arrowKeys, Check, Choice, Empty } from '../parts/controls.tsx';
import { CvarRow } from '../parts/cvar-row.tsx';
import { LongList } from '../parts/long-list.tsx';
import { filter } from '../ui.ts';

const narrow = (change: Partial<Filter>): void => void (filter.value = { ...filter.value, ...change });

/** Each group's level, which is also the filter by group. */
function Levels({ game }: { game: Game }): VNode {
  return (
    <div class="bar levels" role="group" aria-label="Levels in force; press one to list only its group">
      {levelsInForce(game).map(({ name, source, entry }) => (
        <button
          key={name}
          class="chip"
          data-layer={entry.layer}
          title={`Chosen by ${chooserOf(entry)}`}
          aria-pressed={filter.value.group === name}
          onClick={() => narrow({ group: filter.value.group === name ? undefined : name })}
        >
          {source}
        </button>
      ))}
    </div>
  );
}

export function Cvars({ game }: { game: Game }): VNode {
  const { search, changed, overridden, layer = '' } = filter.value;
  const found = filterCvars(game, filter.value);
  return (
    <>
      <div class="bar">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          title="Searches names, sources and help"
          value={search}
          onInput={({ currentTarget }) => narrow({ search: currentTarget.value })}
        />
        <Check
          label="Changed"
          title="Set while the game runs, or by a level or tier that was"
          checked={changed}
          onToggle={(on) => narrow({ changed: on })}
        />
        <Check
          label="Overridden"
          title="Where one entry beats another, other than a default"
          checked={overridden}
          onToggle={(on) => narrow({ overridden: on })}
        />
        <Choice
          label="Layer"
          value={layer}
          active={layer !== ''}
          options={[['', 'All'], ...LAYERS.toReversed().map((one) => [one, layerTitle(one)] as const)]}
          onChoose={(one) => narrow({ layer: (one || undefined) as Layer | undefined })}
        />
        <span class="muted end">
          {found.length} of {game.cvars.size}
        </span>
      </div>
      <Levels game={game} />
      <div class="scroll cvars" onKeyDown={arrowKeys('.twisty')}>
        <LongList items={found}>{(state) => <CvarRow key={state.name} game={game} state={state} />}</LongList>
        {!found.length && (
          <Empty>
            No cvar matches.{' '}
            <button class="link" onClick={() => (filter.value = { search: '' })}>
              Clear the filters
            </button>
          </Empty>
        )}
      </div>
    </>
  );
}
