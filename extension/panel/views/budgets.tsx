import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { FIGURES } from '../../../core/config/index.ts';
import { budgetsOf, FIGURE_TITLES, overrunsOf, showBytes, showFigure } from '../../../core/tools/index.ts';
import type { Game } from '../model/game.ts';
import { Empty, PlaceLink } from '../parts/controls.tsx';

/** In milliseconds. */
const REFRESH = 1000;

/** Asks the game for its load while the view is open. */
function useWeighing({ ask }: Game): void {
  const latest = useRef(ask);
  latest.current = ask;
  useEffect(() => {
    const weigh = (): void => void latest.current({ type: 'weigh' });
    const timer = setInterval(weigh, REFRESH);
    weigh();
    return () => clearInterval(timer);
  }, []);
}

const Head = ({ titles }: { titles: string[] }): VNode => (
  <thead>
    <tr>
      {titles.map((title) => (
        <th key={title}>{title}</th>
      ))}
    </tr>
  </thead>
);

/** The figures against their budgets, and what holds the memory. */
export function Budgets({ game }: { game: Game }): VNode {
  useWeighing(game);
  if (!game.load) return <Empty>Waiting for a frame…</Empty>;
  const { figures, resources } = game.load;
  const budgets = budgetsOf(game.config, game);
  const over = overrunsOf(figures, budgets).map(({ figure }) => figure);
  return (
    <div class="scroll">
      <table class="costs" aria-label="Budgets">
        <Head titles={['Figure', 'Now', 'Budget', 'From']} />
        <tbody>
          {FIGURES.map((figure) => {
            const budget = budgets.find((one) => one.figure === figure);
            return (
              <tr key={figure} class={over.includes(figure) ? 'over' : undefined}>
                <th>{FIGURE_TITLES[figure]}</th>
                <td>
                  {showFigure(figures[figure])}
                  {over.includes(figure) && ', over budget'}
                </td>
                <td>{budget?.limit ?? <span class="muted">none</span>}</td>
                <td>
                  {budget?.profile} {budget && <PlaceLink {...budget} />}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <table class="costs" aria-label="Largest resources">
        <Head titles={['Largest resources', 'Kind', 'Size', 'Format', 'Name']} />
        <tbody>
          {resources.map(({ bytes, kind, size, format, name }) => (
            <tr>
              {[showBytes(bytes), kind, size, format, name].map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
