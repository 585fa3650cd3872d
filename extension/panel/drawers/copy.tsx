import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Sample } from '../../../core/devtools/protocol/index.ts';
import { writeReport } from '../../../core/kernel/runtime/index.ts';
import type { Game } from '../model/game.ts';
import { exportLink } from '../model/link-export.ts';
import { drawer, openedDrawers } from '../ui.ts';

/** DevTools does not let its panels use `navigator.clipboard`. */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData!.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

interface CopiedProps {
  text: string;
  warnings?: string[];
  children: ComponentChildren;
}

/** Shows a text. Only a press copies it: the one that opens its drawer, or one on Copy. */
export function Copied({ text, warnings = [], children }: CopiedProps): VNode {
  const [onClipboard, setOnClipboard] = useState<string>();
  const copyNow = (): void => setOnClipboard(text && copy(text) ? text : undefined);
  useLayoutEffect(() => {
    if (!openedDrawers.has(drawer.peek()!)) copyNow();
  }, []);
  return (
    <div class="scroll form">
      {children}
      <textarea class="code" aria-label="Text to copy" readOnly value={text} />
      <p>
        <button class="primary" disabled={!text} onClick={copyNow}>
          Copy
        </button>{' '}
        <span role="status">
          {text ? onClipboard === text && 'Copied to the clipboard' : 'There is nothing to copy.'}
        </span>
      </p>
      {warnings.map((warning) => (
        <p key={warning} class="note warning">
          {warning}
        </p>
      ))}
    </div>
  );
}

export function CopyLink({ game }: { game: Game }): VNode {
  return (
    <Copied {...exportLink(game)}>
      <p>
        Opens the game with the console's entries. In production, a link sets only levels, the tier and player settings.
      </p>
    </Copied>
  );
}

const REPORTED_FRAMES = 256;

export function CopyReport({ game, samples }: { game: Game; samples: ReadonlySignal<Sample[]> }): VNode {
  // Taken once, or the text would never stay what is on the clipboard.
  const [starts] = useState(() =>
    samples
      .peek()
      .slice(-REPORTED_FRAMES)
      .map(({ time }) => time),
  );
  return (
    <Copied text={writeReport(game.id, game, starts)}>
      <p>The device, the state and all that is set. Reproduce it elsewhere with Device, "A device report…".</p>
    </Copied>
  );
}
