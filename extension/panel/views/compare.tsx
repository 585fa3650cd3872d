import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { findProfile, namesIn, stockProfileName } from '../../../core/kernel/config/index.ts';
import { headingOf, TIERS } from '../../../core/kernel/cvars/index.ts';
import { describeEntry } from '../../../core/devtools/inspect/index.ts';
import { compareLevels, compareProfiles, valueOf, type Cell } from '../model/comparison.ts';
import { situationOf, type Game } from '../model/game.ts';
import { levelsInForce } from '../model/levels.ts';
import { showValue } from '../model/wording.ts';
import { Check, Choice, CvarLink, Empty } from '../parts/controls.tsx';
import { LongList } from '../parts/long-list.tsx';
import { drawer } from '../ui.ts';

/** A group's name, or nothing for profiles. */
const subject = signal('');
const chosenProfiles = signal<string[]>();
const differencesOnly = signal(true);

function profilesShown({ config, selection: { handheld, profile } }: Game): string[] {
  const usual = [...TIERS.map((tier) => stockProfileName(handheld, tier)), profile];
  return [...new Set(chosenProfiles.value ?? usual)].filter((name) => findProfile(config.profiles, name));
}

function ValueCell({ cell, differs }: { cell: Cell; differs: boolean }): VNode {
  const { own, top, missing } = cell;
  const { file, line = 0 } = own ?? top ?? {};
  const beaten = own && own !== top;
  const title = top && `${missing ? 'Falls back to ' : beaten ? 'Outranked by ' : ''}${describeEntry(top)}`;
  const open = (): void =>
    void (drawer.value = file === undefined ? undefined : { kind: 'source', place: { file, line } });
  return (
    <span role="cell" class="code" data-differs={differs || undefined} data-missing={missing || undefined}>
      <button title={title} tabIndex={file === undefined ? -1 : 0} onClick={open}>
        {missing && <i>missing → </i>}
        {beaten && <s>{showValue(own.value)}</s>} {showValue(top?.value)}
      </button>
    </span>
  );
}

/** Cvars against profiles, or against a group's levels. It is all worked out here: the game is not touched. */
export function Compare({ game }: { game: Game }): VNode {
  const { config, selection } = game;
  const situation = situationOf(game);
  const group = config.groups.get(subject.value);
  const profiles = profilesShown(game);
  const { columns, rows } = useMemo(
    () => (group ? compareLevels(config, group, situation) : compareProfiles(config, profiles, situation.state)),
    [config, group, JSON.stringify([situation, profiles])],
  );
  const levels = levelsInForce(game);
  const current = group ? levels.find(({ name }) => name === group.name)?.source : selection.profile;
  const base = Math.max(0, columns.indexOf(current ?? ''));
  const differs = (cell: Cell, cells: Cell[]): boolean => valueOf(cell) !== valueOf(cells[base]!);
  const shown = rows.filter(
    ({ cells }) => !differencesOnly.value || cells.some((cell) => cell.missing || differs(cell, cells)),
  );

  return (
    <>
      <div class="bar">
        <Choice
          label="Across"
          value={group?.name ?? ''}
          options={[['', 'Profiles'], ...levels.map(({ name }) => [name, `Levels of ${headingOf(name)}`] as const)]}
          onChoose={(name) => (subject.value = name)}
        />
        {!group && (
          <Choice
            label="Add"
            value=""
            options={[['', 'a profile…'], ...[...namesIn(config.profiles)].filter((name) => !profiles.includes(name))]}
            onChoose={(name) => (chosenProfiles.value = [...profiles, name])}
          />
        )}
        <Check
          label="Differences only"
          checked={differencesOnly.value}
          onToggle={(on) => (differencesOnly.value = on)}
        />
        <span class="muted end">The config alone; marked where it differs from {columns[base]}</span>
      </div>
      <div class="scroll compare" role="table" aria-label="Comparison" style={`--columns: ${columns.length}`}>
        <div role="row" class="head">
          <span role="columnheader">Cvar</span>
          {columns.map((name) => (
            <span key={name} role="columnheader" aria-current={name === current} title={name}>
              <span>{group ? name.slice(name.indexOf('@')) : name}</span>
              {!group && columns.length > 1 && (
                <button
                  class="icon"
                  aria-label={`Remove ${name}`}
                  onClick={() => (chosenProfiles.value = profiles.filter((other) => other !== name))}
                >
                  ×
                </button>
              )}
            </span>
          ))}
        </div>
        <LongList items={shown}>
          {({ name, cells }) => (
            <div key={name} role="row">
              <span role="rowheader">
                <CvarLink name={name} />
              </span>
              {cells.map((cell, index) => (
                <ValueCell key={index} cell={cell} differs={differs(cell, cells)} />
              ))}
            </div>
          )}
        </LongList>
        {!shown.length && <Empty>Nothing differs.</Empty>}
      </div>
    </>
  );
}
