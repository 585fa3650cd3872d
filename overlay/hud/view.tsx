import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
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

/** A popover, so that it shows over a fullscreen canvas. Where there are none, its styles alone place it. */
export function HudView({ display }: { display: Display }): JSX.Element {
  const { blocks, graphs, emulating, isWaiting, change } = display;
  const popover = useRef<HTMLElement>(null);
  useLayoutEffect(() => popover.current!.showPopover?.(), []);
  return (
    <section class="hud" aria-label="Stats" popover="manual" ref={popover}>
      {emulating && <p class="emulating">{`Emulating ${emulating}\n`}</p>}
      {blocks.map(({ title, rows }) => (
        <div key={title}>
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
      {isWaiting && <p class="change">No frame seen yet</p>}
      {change && <p class="change">{change}</p>}
    </section>
  );
}
