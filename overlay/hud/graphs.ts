import Stats from 'stats.js';
import type { Recent } from './frame-history.ts';

/** `top` is the value that fills the graph's height. */
const GRAPHS = {
  FPS: { figure: 'fps', top: 150, colours: ['#5ee6ff', '#04212b'] },
  MS: { figure: 'slowestFrame', top: 100, colours: ['#7dff8a', '#07240c'] },
  CPU: { figure: 'cpu', top: 33, colours: ['#ffd35e', '#2b2104'] },
  GPU: { figure: 'gpu', top: 33, colours: ['#ff8ad8', '#2b0720'] },
} as const satisfies Record<string, { figure: keyof Recent; top: number; colours: [string, string] }>;

export type GraphName = keyof typeof GRAPHS;

export interface Graphs {
  canvasOf(this: void, name: GraphName): HTMLCanvasElement;
  /** Adds a column to each. `marked` puts a line on the frame graph, for a setting that has changed. */
  advance(names: GraphName[], recent: Recent, marked: boolean): void;
}

/** Where stats.js draws the newest column, in 80ths of the width. */
const COLUMN = { x: 76, y: 15, height: 30 };

function mark(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d')!;
  const unit = canvas.width / 80;
  context.fillStyle = '#ff3b3b';
  context.fillRect(COLUMN.x * unit, COLUMN.y * unit, unit, COLUMN.height * unit);
}

/** A panel takes its size from the pixel ratio, so all are made at once, before `r.ScreenPercentage` can scale it. */
export function createGraphs(): Graphs {
  const panels = new Map(
    Object.entries(GRAPHS).map(([name, { colours }]) => [name, new Stats.Panel(name, colours[0], colours[1])]),
  );
  return {
    canvasOf: (name) => panels.get(name)!.dom,
    advance(names, recent, marked) {
      for (const name of names) {
        const { figure, top } = GRAPHS[name];
        const panel = panels.get(name)!;
        // A page that is zoomed far out rounds the canvas to nothing, and drawing from that would throw.
        if (!panel.dom.width || !Number.isFinite(recent[figure])) continue;
        panel.update(recent[figure], Math.max(top, recent[figure]));
        if (marked && name === 'MS') mark(panel.dom);
      }
    },
  };
}
