import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Corner } from '../console/index.ts';
import type { Display } from './hud.ts';

function Graphs({ canvases }: { canvases: HTMLCanvasElement[] }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { children } = box.current!;
    const isSame = children.length === canvases.length && canvases.every((canvas, at) => canvas === children[at]);
    if (!isSame) box.current!.replaceChildren(...canvases);
  });
  return <div class="graphs" ref={box} aria-hidden="true" />;
}

interface HudProps {
  display: Display;
  corner: Corner;
  /** Over the page, rather than in the room that the open console leaves. */
  floats: boolean;
}

/** It floats as a popover, so that it shows over a fullscreen canvas. Where there are none, its styles alone place it. */
export function HudView({ display, corner, floats }: HudProps): JSX.Element {
  const { blocks, graphs, emulating, overruns, notes } = display;
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => (floats ? box.current!.showPopover?.() : undefined), [floats]);
  return (
    <section class="hud" aria-label="Stats" data-corner={corner} popover={floats ? 'manual' : undefined} ref={box}>
      {emulating && <p class="emulating">{`Emulating ${emulating}\n`}</p>}
      {blocks.map(({ title, rows }) => (
        <div key={title} class="block">
          {title && <p class="title">{`${title}\n`}</p>}
          <dl>
            {rows.map(([label, text]) => (
              <div key={label}>
                <dt>{`${label} `}</dt>
                <dd>{`${text}\n`}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
      <Graphs canvases={graphs} />
      {overruns.map((overrun) => (
        <p class="note error">{`${overrun}\n`}</p>
      ))}
      {notes.map((note) => (
        <p class="note">{`${note}\n`}</p>
      ))}
    </section>
  );
}
