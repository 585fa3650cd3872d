import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import {
  budgetFor,
  budgetsOf,
  FIGURE_TITLES,
  isOver,
  showFigure,
  type Figures,
} from '../../../core/devtools/inspect/index.ts';
import type { Resource } from '../../../core/devtools/protocol/index.ts';
import { FIGURES, type Budget } from '../../../core/kernel/config/index.ts';
import { showBytes } from '../../../core/kernel/support/index.ts';
import type { Game } from '../model/game.ts';
import { Empty, Head, PlaceLink } from '../parts/controls.tsx';

/** In milliseconds. */
const REFRESH = 1000;

/** Asks the game for its load while the view is open. */
function useLoadUpdates({ ask }: Game): void {
  const latest = useRef(ask);
  latest.current = ask;
  useEffect(() => {
    const readLoad = (): void => void latest.current({ type: 'readLoad' });
    const timer = setInterval(readLoad, REFRESH);
    readLoad();
    return () => clearInterval(timer);
  }, []);
}

function FigureTable({ figures, budgets }: { figures: Figures; budgets: Budget[] }): VNode {
  return (
    <table class="budgets" aria-label="Budgets">
      <Head titles={['Figure', 'Now', 'Budget', 'From']} />
      <tbody>
        {FIGURES.map((figure) => {
          const budget = budgetFor(figure, budgets);
          const over = isOver(figures, budget);
          return (
            <tr key={figure} class={over ? 'over' : undefined}>
              <th>{FIGURE_TITLES[figure]}</th>
              <td>{showFigure(figures[figure])}</td>
              <td>{budget ? `${over ? 'over' : 'of'} ${budget.limit}` : <span class="muted">none</span>}</td>
              <td>
                {budget?.profile} {budget && <PlaceLink {...budget} />}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function ResourceTable({ resources }: { resources: Resource[] }): VNode {
  if (!resources.length) return <Empty>No texture, render target or buffer has been seen.</Empty>;
  return (
    <table class="budgets" aria-label="Largest resources">
      <Head titles={['Largest resources', 'Memory', 'Size', 'Kind']} />
      <tbody>
        {resources.map(({ name, bytes, size, kind, format }) => (
          <tr>
            <th title={name}>{name || <span class="muted">unnamed</span>}</th>
            <td>{showBytes(bytes)}</td>
            <td>{size}</td>
            <td>
              {kind} <span class="muted">{format}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The figures against their budgets, and what holds the memory. */
export function Budgets({ game }: { game: Game }): VNode {
  useLoadUpdates(game);
  if (!game.load) return <Empty>Waiting for a frame…</Empty>;
  return (
    <div class="scroll">
      <FigureTable figures={game.load.figures} budgets={budgetsOf(game.config, game)} />
      <ResourceTable resources={game.load.resources} />
    </div>
  );
}
