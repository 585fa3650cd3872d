import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readReport } from '../../../core/devtools/emulation/index.ts';
import { messageOf } from '../../../core/kernel/support/index.ts';
import type { Game } from '../model/game.ts';
import { drawer } from '../ui.ts';

export function EmulateReport({ game }: { game: Game }): VNode {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  async function emulate(): Promise<void> {
    const refused = await game.ask({ type: 'emulate', emulation: readReport(text, game.id) });
    if (refused) throw new Error(refused);
    drawer.value = undefined;
  }
  return (
    <div class="scroll form">
      <p>Paste a player's device report to get the values that they got. Nothing saved here is touched.</p>
      <textarea class="code" aria-label="Device report" onInput={({ currentTarget }) => setText(currentTarget.value)} />
      <p>
        <button class="primary" onClick={() => void emulate().catch((cause) => setError(messageOf(cause)))}>
          Emulate
        </button>
      </p>
      {error && (
        <p class="note error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
