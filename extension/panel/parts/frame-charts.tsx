import type { VNode } from 'preact';
import type { Mark, Sample } from '../../../core/devtools/protocol/index.ts';
import { counted } from '../../../core/kernel/support/index.ts';

/** Each chart is drawn this many units wide and 100 high, and then stretched. */
const WIDTH = 600;
const SHORTEST_SPAN = 10_000;

type Figure = 'interval' | 'cpu' | 'gpu' | 'draws';
type Scale = (time: number) => number;

/** A line through the worst sample in each column, so that no hitch is averaged away. */
function lineOf(samples: Sample[], figure: Figure, x: Scale, top: number): string {
  const columns = new Map<number, number>();
  for (const { time, [figure]: value } of samples) {
    const column = Math.round(x(time));
    if (value !== undefined) columns.set(column, Math.max(columns.get(column) ?? 0, value));
  }
  return [...columns].map(([column, value]) => `${column},${100 - Math.min(100, (100 * value) / top)}`).join(' ');
}

/** A round figure above nearly all samples: one long pause must not flatten the rest. */
function ceilingOf(samples: Sample[], figure: Figure): number {
  const values = Float64Array.from(samples, (sample) => sample[figure] ?? 0).sort();
  const wanted = Math.max(4, 1.15 * (values[Math.floor(0.98 * (values.length - 1))] ?? 0));
  const unit = 10 ** Math.floor(Math.log10(wanted));
  return Math.ceil(wanted / unit) * unit;
}

interface ChartProps {
  title: string;
  unit: string;
  lines: [figure: Figure, label: string][];
  samples: Sample[];
  x: Scale;
}

function Chart({ title, unit, lines, samples, x }: ChartProps): VNode {
  const top = ceilingOf(samples, lines[0]![0]);
  return (
    <figure class="chart">
      <svg viewBox={`0 0 ${WIDTH} 100`} preserveAspectRatio="none" role="img" aria-label={title}>
        {lines.map(([figure]) => (
          <polyline key={figure} class={figure} points={lineOf(samples, figure, x, top)} />
        ))}
      </svg>
      <figcaption>
        {lines.map(([figure, label]) => {
          const latest = samples.findLast((sample) => sample[figure] !== undefined)?.[figure];
          return (
            <span key={figure} class={figure}>
              {label} {latest === undefined ? 'unknown' : `${+latest.toFixed(1)}${unit}`}
            </span>
          );
        })}
        <span class="muted end">
          0 to {top}
          {unit}
        </span>
      </figcaption>
    </figure>
  );
}

export const seconds = (time: number): string => `${(time / 1000).toFixed(1)} s`;

/** A diamond where shaders were compiled. Those of one column share it. */
function CompileMarks({ samples, x }: Pick<ChartProps, 'samples' | 'x'>): VNode {
  const columns = new Map<number, { time: number; count: number }>();
  for (const { time, compiles } of samples) {
    const column = Math.round(x(time));
    if (compiles) columns.set(column, { time, count: compiles + (columns.get(column)?.count ?? 0) });
  }
  return (
    <>
      {[...columns].map(([column, { time, count }]) => (
        <span
          key={time}
          class="compile"
          role="img"
          title={`${counted(count, 'shader')} compiled at ${seconds(time)}`}
          style={`left: ${(100 * column) / WIDTH}%`}
        />
      ))}
    </>
  );
}

interface FrameChartsProps {
  samples: Sample[];
  marks?: Mark[];
  selected?: number;
  onSelect?(this: void, id: number): void;
}

/** Frame times and draw calls on one time axis, with a flag at each change. */
export function FrameCharts({ samples, marks = [], selected, onSelect }: FrameChartsProps): VNode {
  const start = samples[0]?.time ?? 0;
  const end = Math.max(start + SHORTEST_SPAN, samples.at(-1)?.time ?? 0, marks.at(-1)?.time ?? 0);
  const x: Scale = (time) => (WIDTH * (time - start)) / (end - start);
  const times: ChartProps['lines'] = [
    ['interval', 'Frame'],
    ['cpu', 'CPU'],
    ['gpu', 'GPU'],
  ];
  return (
    <div class="charts">
      <Chart title="Frame time" unit=" ms" lines={times} samples={samples} x={x} />
      <Chart title="Draw calls" unit="" lines={[['draws', 'Draw calls']]} samples={samples} x={x} />
      {marks
        .filter(({ time }) => time >= start)
        .map(({ id, time, trigger, changes: [first] }) => (
          <button
            key={id}
            class="flag"
            tabIndex={-1}
            data-layer={first?.cause?.layer}
            aria-pressed={id === selected}
            title={`${trigger || first?.name} at ${seconds(time)}`}
            style={`left: ${(100 * x(time)) / WIDTH}%`}
            onClick={() => onSelect?.(id)}
          />
        ))}
      <CompileMarks samples={samples} x={x} />
      <div class="axis muted">
        <span>{seconds(start)}</span>
        <span>{seconds(end)}</span>
      </div>
    </div>
  );
}
