import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { summaryOf, tablesOf } from '../../../core/devtools/inspect/index.ts';
import type { Game } from '../model/game.ts';
import { Head } from '../parts/controls.tsx';
import { perform } from '../ui.ts';

/** One frame by pass and by object. It is captured when the view opens, and then on request, so that it can be read. */
export function Frame({ game }: { game: Game }): VNode {
  const { breakdown } = game;
  const capture = (): void => perform(game, { type: 'breakDown' });
  useEffect(capture, []);
  return (
    <>
      <div class="bar">
        <button onClick={capture}>Capture a frame</button>
        <span class="muted">{breakdown && summaryOf(breakdown)}</span>
      </div>
      <div class="scroll">
        {breakdown &&
          tablesOf(breakdown).map(({ head, rows }) => (
            <table key={head[0]} class="breakdown" aria-label={`By ${head[0]!.toLowerCase()}`}>
              <Head titles={head} />
              <tbody>
                {rows.map((cells) => (
                  <tr>
                    {cells.map((cell) => (
                      <td title={cell}>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          ))}
      </div>
    </>
  );
}
