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

/** Below half its size, the text could not be read either. */
const SCALES = [0.9, 0.8, 0.7, 0.6, 0.5];

/** Shrinks the HUD until its columns fit, since a figure that is cut off reads as another figure. */
function shrinkToFit(hud: HTMLElement): void {
  const current = Number(hud.style.getPropertyValue('--scale') || 1);
  for (const scale of SCALES.filter((one) => one < current)) {
    if (hud.scrollWidth <= hud.clientWidth) return;
    hud.style.setProperty('--scale', `${scale}`);
  }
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
  // It grows again only when it has more room or other rows, so that it does not pulse with its figures.
  const layout = [innerWidth, innerHeight, notes.length, overruns.length, ...blocks.map(({ rows }) => rows.length)];
  useLayoutEffect(() => void box.current!.style.removeProperty('--scale'), [layout.join()]);
  useLayoutEffect(() => shrinkToFit(box.current!));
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
