import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatPlace } from '../../../core/kernel/config/index.ts';
import type { Sample } from '../../../core/devtools/protocol/index.ts';
import type { Game } from '../model/game.ts';
import { drawer, openedDrawers, type Drawer } from '../ui.ts';
import { Adopt } from './adopt.tsx';
import { CopyLink, CopyReport } from './copy.tsx';
import { EmulateReport } from './emulate.tsx';
import { CopyIni, Save } from './save.tsx';
import { Saved } from './saved.tsx';
import { SourceText } from './source.tsx';

const CONTENTS = {
  adopt: ['Adopt cvarcade', Adopt],
  save: ['Save into the ini files', Save],
  ini: ['Experiments as ini', CopyIni],
  link: ['Link', CopyLink],
  report: ['Device report', CopyReport],
  emulate: ['Emulate a device report', EmulateReport],
  saved: ['Saved for the player', Saved],
} as const;

interface DrawerProps {
  game: Game;
  samples: ReadonlySignal<Sample[]>;
  open: Drawer;
}

function contentOf({ game, samples, open }: DrawerProps): [title: string, body: VNode] {
  if (open.kind === 'source') return [formatPlace(open.place), <SourceText game={game} place={open.place} />];
  const [title, Body] = CONTENTS[open.kind];
  // Pressing a Copy button again starts its drawer afresh, and so copies again.
  return [title, <Body key={open} game={game} samples={samples} />];
}

/** The pane beside the view. It takes the focus as it opens, and gives it back as it closes. */
export function DrawerPane(props: DrawerProps): VNode {
  const { open } = props;
  const pane = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  useLayoutEffect(() => {
    if (openedDrawers.has(open)) return;
    openedDrawers.add(open);
    if (!pane.current!.contains(document.activeElement)) opener.current = document.activeElement;
    pane.current!.focus();
  }, [open]);
  function close(event: Event): void {
    // DevTools would take the same Escape to open its own drawer.
    event.stopPropagation();
    drawer.value = undefined;
    (opener.current as HTMLElement | null)?.focus();
  }
  const [title, body] = contentOf(props);
  return (
    <aside
      class="drawer"
      ref={pane}
      tabIndex={-1}
      aria-label={title}
      onKeyDown={(event) => event.key === 'Escape' && close(event)}
    >
      <header class="bar">
        <h2>{title}</h2>
        <button class="icon end" aria-label="Close" onClick={close}>
          ×
        </button>
      </header>
      {body}
    </aside>
  );
}
