import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Mark, Sample } from '../../../core/devtools/protocol/index.ts';
import { counted } from '../../../core/kernel/support/index.ts';
import type { Game } from '../model/game.ts';
import { showValue } from '../model/wording.ts';
import { Check, CvarLink, Empty, PlaceLink, Source } from '../parts/controls.tsx';
import { FrameCharts, seconds } from '../parts/frame-charts.tsx';
import { LongList, scrollToRow } from '../parts/long-list.tsx';

/** How many of a mark's changes show until it is selected. */
const BRIEF = 3;

interface Recording {
  samples: Sample[];
  marks: Mark[];
}

function download(game: string, { samples, marks }: Recording): void {
  const blob = new Blob([JSON.stringify({ game, samples, marks })], { type: 'application/json' });
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(blob),
    download: `${game}-timeline.json`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

function MarkRow({ mark, selected, select }: { mark: Mark; selected: boolean; select(this: void): void }): VNode {
  const { time, trigger, changes, repeats, omitted } = mark;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (selected) scrollToRow(element.current!);
  }, [selected]);
  const shown = selected ? changes : changes.slice(0, BRIEF);
  const more = changes.length - shown.length + omitted;
  const reasons = new Set(changes.flatMap(({ cause }) => cause?.reason ?? []));
  return (
    <div class="mark" ref={element} data-selected={selected || undefined}>
      <button class="time" aria-pressed={selected} onClick={select}>
        {seconds(time)}
      </button>
      <div>
        {trigger && <p class="trigger">{trigger}</p>}
        {reasons.size > 0 && (
          <p class="reason" data-layer={changes[0]!.cause?.layer}>
            {[...reasons].join('; ')}
          </p>
        )}
        {shown.map(({ name, from, to, cause }) => (
          <div key={name} class="row">
            <CvarLink name={name} />
            <span class="code change">
              <span class="muted">{showValue(from)}</span> → <span class="value">{showValue(to)}</span>
            </span>
            {cause && <Source entry={cause} />}
            {cause && <PlaceLink {...cause} />}
          </div>
        ))}
        {more > 0 && (
          <button class="link" disabled={selected} onClick={select}>
            and {counted(more, 'more cvar')}
          </button>
        )}
        {repeats > 1 && <p class="muted">{repeats} changes in a row</p>}
      </div>
    </div>
  );
}

export function Timeline({ game, samples }: { game: Game; samples: ReadonlySignal<Sample[]> }): VNode {
  const [paused, setPaused] = useState<Recording>();
  const [selected, select] = useState<number>();
  const recording = paused ?? { samples: samples.value, marks: game.marks };
  const newestFirst = recording.marks.toReversed();
  return (
    <>
      <div class="bar">
        <Check label="Pause" checked={!!paused} onToggle={(on) => setPaused(on ? recording : undefined)} />
        <button onClick={() => download(game.id, recording)}>Export JSON</button>
        {recording.samples.some(({ compiles }) => compiles) && <span class="compile-key muted">Shaders compiled</span>}
        {game.auto && (
          <span class="muted end">
            Auto is {game.auto.running ? 'on' : 'off'}: {game.auto.reason}
          </span>
        )}
      </div>
      <FrameCharts {...recording} selected={selected} onSelect={select} />
      <div class="scroll marks">
        <LongList items={newestFirst} pin={newestFirst.findIndex(({ id }) => id === selected)}>
          {(mark) => (
            <MarkRow
              key={mark.id}
              mark={mark}
              selected={mark.id === selected}
              select={() => select(mark.id === selected ? undefined : mark.id)}
            />
          )}
        </LongList>
        {!newestFirst.length && <Empty>No value has changed since the game started.</Empty>}
      </div>
    </>
  );
}
