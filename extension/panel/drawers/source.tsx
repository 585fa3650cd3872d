import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Place } from '../../../core/kernel/config/index.ts';
import type { Game } from '../model/game.ts';
import { Empty } from '../parts/controls.tsx';
import { LongList, scrollToRow } from '../parts/long-list.tsx';

const kindOf = (text: string): string => (/^\s*\[/.test(text) ? 'header' : /^\s*(;|#|\/\/)/.test(text) ? 'muted' : '');

/** An ini file as the game has it, at one of its lines. */
export function SourceText({ game, place }: { game: Game; place: Place }): VNode {
  const text = game.setup.files.findLast(({ name }) => name === place.file)?.text;
  const lines = useMemo(() => text?.split(/\r\n?|\n/), [text]);
  const current = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (current.current) scrollToRow(current.current);
  }, [place]);
  if (!lines) return <Empty>This comes from the game's code, not from an ini file.</Empty>;
  return (
    <div class="scroll ini code" tabIndex={0}>
      <LongList items={lines} pin={place.line - 1} usualHeight={16}>
        {(line, index) => {
          const isCurrent = index + 1 === place.line;
          return (
            <div key={index} ref={isCurrent ? current : null} data-line={index + 1} aria-current={isCurrent}>
              <span class={kindOf(line)}>{line}</span>
            </div>
          );
        }}
      </LongList>
    </div>
  );
}
