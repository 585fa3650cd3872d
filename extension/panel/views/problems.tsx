import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { check } from '../../../core/devtools/check/index.ts';
import { formatPlace, newFaults, type Diagnostic } from '../../../core/kernel/config/index.ts';
import { counted } from '../../../core/kernel/support/index.ts';
import type { Game } from '../model/game.ts';
import { Empty, PlaceLink } from '../parts/controls.tsx';
import { LongList } from '../parts/long-list.tsx';

/** In milliseconds. Safari has no idle callback. */
const CHECK_DELAY = 200;

/** The checker's findings, errors first. A large config takes a while, so they come after the first paint. */
export function useProblems({ setup, selection }: Game): Diagnostic[] | undefined {
  const [found, setFound] = useState<Diagnostic[]>();
  useEffect(() => {
    const task = setTimeout(() => setFound(check(setup.files, setup)), CHECK_DELAY);
    return () => clearTimeout(task);
  }, [setup]);
  return (
    found && [...found, ...newFaults(selection.faults, found)].sort((a, b) => a.severity.localeCompare(b.severity))
  );
}

function Problem({ found: { severity, code, message }, children }: { found: Diagnostic; children: VNode }): VNode {
  return (
    <div class={`problem ${severity}`}>
      <b>{severity}</b>
      <span>
        {message} <span class="muted">{code}</span>
      </span>
      {children}
    </div>
  );
}

export function Problems({ game, problems }: { game: Game; problems: Diagnostic[] | undefined }): VNode {
  if (!problems) return <Empty>Checking…</Empty>;
  const { refused, setup } = game;
  const all = [...refused, ...problems];
  if (!all.length) return <Empty>No problems in {counted(setup.files.length, 'ini file')}.</Empty>;
  return (
    <div class="scroll">
      {refused.length > 0 && (
        <p class="note error" role="alert">
          The latest config was refused for {counted(refused.length, 'error')}. The game is running on the last good
          one.
        </p>
      )}
      <LongList items={all}>
        {(found, index) => (
          <Problem found={found}>
            {/* A link would open the text that is running, which does not have the fault. */}
            {index < refused.length ? <span class="muted">{formatPlace(found)}</span> : <PlaceLink {...found} />}
          </Problem>
        )}
      </LongList>
    </div>
  );
}
