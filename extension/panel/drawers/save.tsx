import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import {
  diffOf,
  editsAsIni,
  placesFor,
  profilesReached,
  reaches,
  UNSAVED,
  withoutMeasurement,
  type PlannedValue,
  type SavePlan,
} from '../../../core/devtools/save/index.ts';
import { formatDiagnostic, formatPlace } from '../../../core/kernel/config/index.ts';
import { messageOf, someOf } from '../../../core/kernel/support/index.ts';
import { situationOf, type Game } from '../model/game.ts';
import { planFor, save } from '../model/saving.ts';
import { showValue } from '../model/wording.ts';
import { Choice, Empty } from '../parts/controls.tsx';
import { Copied } from './copy.tsx';

const MAX_NAMES = 12;

function Diff({ edit }: { edit: NonNullable<PlannedValue['edit']> }): VNode {
  const { removed, added } = diffOf(edit);
  if (!added.length) return <p class="muted">{edit.file} has this value already.</p>;
  return (
    <div class="diff code">
      <p class="muted">{formatPlace(edit)}</p>
      {removed.length > 0 && <del>{removed.join('\n')}</del>}
      <ins>{added.join('\n')}</ins>
    </div>
  );
}

/** The plan for a game's experiments, and the view in which the user reads it and chooses other places. */
function usePlan(game: Game): [SavePlan, VNode] {
  const [places, setPlaces] = useState<ReadonlyMap<string, string>>(new Map());
  // A plan compiles the whole config, which is too slow to repeat for each value that the game's code moves.
  const overrides = withoutMeasurement(game.overrides).map((one) => (one.layer === 'code' ? one.name : one));
  const inputs = JSON.stringify([game.situation, game.typed, overrides]);
  const [plan, profiles] = useMemo(() => {
    const made = planFor(game, { places });
    return [made, profilesReached({ ...game, situation: situationOf(game) }, made)] as const;
  }, [game.config, places, inputs]);
  const devices = useMemo(
    () => game.others.filter((other) => reaches(game.config, plan.config, other)).map(({ label }) => label),
    [plan, game.others.map(({ label }) => label).join()],
  );
  const view = (
    <>
      {plan.values.map(({ name, value, place, caution, edit }) => (
        <div key={name} class="planned">
          <Choice
            label={`${name} = ${showValue(value)} in`}
            value={place}
            options={[
              ...[...new Set([...placesFor(game.config, name), place || []].flat())].map(
                (one) => [one, `[${one}]`] as const,
              ),
              [UNSAVED, 'no file: leave it unsaved'],
            ]}
            onChoose={(chosen) => setPlaces(new Map(places).set(name, chosen))}
          />
          {caution && (
            <p class={edit ? 'note warning' : 'muted'}>
              {edit ? 'Take care' : 'Saved only if you choose a place'}: {caution}.
            </p>
          )}
          {edit && <Diff edit={edit} />}
        </div>
      ))}
      {profiles.length > 0 && <p>It reaches devices with these profiles: {someOf(profiles, MAX_NAMES)}.</p>}
      {devices.length > 0 && <p>Of those connected, it also reaches {someOf(devices, MAX_NAMES)}.</p>}
      {plan.saved.length > 0 && !plan.findings.length && (
        <p class="muted">The checker finds nothing new in the result.</p>
      )}
      {plan.findings.map((found) => (
        <p key={found.message} class={`note ${found.severity}`}>
          {formatDiagnostic(found)}
        </p>
      ))}
      {plan.warnings.map((warning) => (
        <p key={warning} class="note warning">
          {warning}
        </p>
      ))}
    </>
  );
  return [plan, view];
}

export function Save({ game }: { game: Game }): VNode {
  const [plan, view] = usePlan(game);
  const [outcome, setOutcome] = useState<{ isBusy?: boolean; done?: string; error?: string }>({});
  /** The plan on show when the button went down. The device may change a value before it comes up. */
  const pressed = useRef<SavePlan | undefined>(undefined);
  const press = (): void => void (pressed.current = plan);
  const forget = (): void => (pressed.current = undefined);
  function write(): void {
    const shown = pressed.current ?? plan;
    forget();
    setOutcome({ isBusy: true });
    save(game, shown).then(
      (done) => setOutcome({ done }),
      (error: unknown) => setOutcome({ error: messageOf(error) }),
    );
  }
  if (!plan.values.length && !outcome.done && !outcome.isBusy) {
    return <Empty>There is nothing to save yet. Change a value here or in the console.</Empty>;
  }
  return (
    <div class="scroll form">
      {view}
      {plan.values.length > 0 && (
        <p>
          <button
            class="primary"
            disabled={!plan.saved.length || outcome.isBusy}
            onPointerDown={press}
            onKeyDown={({ repeat }) => repeat || press()}
            onBlur={forget}
            onClick={write}
          >
            {outcome.isBusy ? 'Saving…' : 'Write the files'}
          </button>
        </p>
      )}
      <p class={outcome.error ? 'note error' : 'outcome'} role="status">
        {outcome.error ?? outcome.done}
      </p>
    </div>
  );
}

export function CopyIni({ game }: { game: Game }): VNode {
  const [plan, view] = usePlan(game);
  if (!plan.values.length) return <Empty>There is nothing to copy yet. Change a value here or in the console.</Empty>;
  return <Copied text={editsAsIni(plan)}>{view}</Copied>;
}
