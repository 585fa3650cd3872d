import type { VNode } from 'preact';
import { findCvar } from '../../../core/kernel/config/index.ts';
import { describeEntry } from '../../../core/devtools/inspect/index.ts';
import type { Game } from '../model/game.ts';
import { showValue } from '../model/wording.ts';
import { CvarLink, Empty, onSingleClick } from '../parts/controls.tsx';
import { perform } from '../ui.ts';

function standingOf({ config, cvars, emulating }: Game, name: string): string {
  if (emulating !== undefined) return 'set aside while emulating';
  const stack = cvars.get(findCvar(config.catalog, name)?.name ?? '')?.stack;
  if (!stack?.some(({ layer, via }) => layer === 'player' && !via)) return 'not used by this build';
  return stack[0]!.layer === 'player' ? 'in force' : `outranked by ${describeEntry(stack[0]!)}`;
}

/** What the game's own menu has saved in this browser. */
export function Saved({ game }: { game: Game }): VNode {
  const saved = Object.entries(game.saved);
  // During an emulation the player's layer is the emulated one.
  const editable = game.emulating === undefined;
  const forgotten = Object.keys(game.forgotten);
  const forget = (name?: string) => onSingleClick(() => perform(game, { type: 'unset', layer: 'player', name }));
  if (!saved.length && !forgotten.length) return <Empty>The player has saved nothing.</Empty>;
  return (
    <div class="scroll form">
      {saved.map(([name, value]) => (
        <p key={name} class="saved">
          <CvarLink name={name} />
          <span class="code value">{showValue(value)}</span>
          <span class="muted end">{standingOf(game, name)}</span>
          <button class="link" aria-label={`Forget ${name}`} disabled={!editable} onClick={forget(name)}>
            Forget
          </button>
        </p>
      ))}
      <p>
        <button class="primary" disabled={!editable || !saved.length} onClick={forget()}>
          Forget the saved choices
        </button>
      </p>
      {forgotten.length > 0 && (
        <p role="status">
          Forgot {forgotten.join(', ')}.{' '}
          <button class="link" onClick={onSingleClick(() => perform(game, { type: 'recall' }))}>
            Undo
          </button>
        </p>
      )}
    </div>
  );
}
