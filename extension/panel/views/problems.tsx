import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { check } from '../../../core/check/index.ts';
import { newFaults, type Diagnostic } from '../../../core/config/index.ts';
import { counted } from '../../../core/tools/index.ts';
import type { Game } from '../model/game.ts';
import { Empty, PlaceLink } from '../parts/controls.tsx';
import { LongList } from '../parts/long-list.tsx';

/** The checker's findings, errors first. A large config takes a while, so they come after the first paint. */
export function useProblems({ setup, selection }: Game): Diagnostic[] | undefined {
  const [found, setFound] = useState<Diagnostic[]>();
  useEffect(() => {
    const task = requestIdleCallback(() => setFound(check(setup.files, setup)), { timeout: 1000 });
    return () => cancelIdleCallback(task);
  }, [setup]);
  return (
    found && [...found, ...newFaults(selection.faults, found)].sort((a, b) => a.severity.localeCompare(b.severity))
  );
}

export function Problems({ game, problems }: { game: Game; problems: Diagnostic[] | undefined }): VNode {
  if (!problems) return <Empty>Checking…</Empty>;
  if (!problems.length) return <Empty>No problems in {counted(game.setup.files.length, 'ini file')}.</Empty>;
  return (
    <div class="scroll">
      <LongList items={problems}>
        {({ severity, code, message, ...place }) => (
          <div class={`problem ${severity}`}>
            <b>{severity}</b>
            <span>
              {message} <span class="muted">{code}</span>
            </span>
            <PlaceLink {...place} />
          </div>
        )}
      </LongList>
    </div>
  );
}
