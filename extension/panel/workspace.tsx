import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Sample } from '../../core/devtools/protocol/index.ts';
import { isGuest } from '../../core/kernel/runtime/index.ts';
import { GuestNote } from './drawers/adopt.tsx';
import { DrawerPane } from './drawers/drawer.tsx';
import type { Game } from './model/game.ts';
import { arrowKeys } from './parts/controls.tsx';
import { Actions, Switches } from './toolbar.tsx';
import { drawer, view, VIEWS } from './ui.ts';
import { Budgets } from './views/budgets.tsx';
import { Cascade } from './views/cascade.tsx';
import { Compare } from './views/compare.tsx';
import { Console } from './views/console.tsx';
import { Costs } from './views/costs.tsx';
import { Cvars } from './views/cvars.tsx';
import { Frame } from './views/frame.tsx';
import { Problems, useProblems } from './views/problems.tsx';
import { Timeline } from './views/timeline.tsx';

const BODIES = { Cvars, Cascade, Compare, Timeline, Costs, Budgets, Frame, Console, Problems };

function Tabs({ problems = 0 }: { problems?: number }): VNode {
  return (
    <div role="tablist" onKeyDown={arrowKeys('[role=tab]', 'ArrowLeft', 'ArrowRight')}>
      {VIEWS.map((name) => {
        const show = (): void => void (view.value = name);
        const selected = view.value === name;
        return (
          <button
            key={name}
            role="tab"
            aria-selected={selected}
            tabIndex={selected ? 0 : -1}
            onClick={show}
            onFocus={show}
          >
            {name}
            {name === 'Problems' && problems > 0 && <span class="count">{problems}</span>}
          </button>
        );
      })}
    </div>
  );
}

/** The views of one running game. */
export function Workspace({ game, samples }: { game: Game; samples: ReadonlySignal<Sample[]> }): VNode {
  const problems = useProblems(game);
  const Body = BODIES[view.value];
  return (
    <>
      <div class="bar tabs">
        <Tabs problems={(problems?.length ?? 0) + game.refused.length} />
        <Actions game={game} />
      </div>
      <Switches game={game} />
      {isGuest(game) && <GuestNote />}
      {game.kept && (
        <p class="note kept">Experiments are kept across reloads of this tab, even with DevTools closed.</p>
      )}
      <div class="split">
        <section class="view" role="tabpanel" aria-label={view.value}>
          <Body game={game} samples={samples} problems={problems} />
        </section>
        {drawer.value && <DrawerPane game={game} samples={samples} open={drawer.value} />}
      </div>
    </>
  );
}
