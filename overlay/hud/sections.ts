import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { counted, messageOf } from '../../core/kernel/support/index.ts';
import { sceneOf, unscaledIn, type FrameSample, type Probe, type Wants } from '../probe/index.ts';
import { bytes, count, milliseconds, rate, rowsOf, size, type Row } from './format.ts';
import type { FrameHistory, Recent } from './frame-history.ts';
import type { GraphName } from './graphs.ts';

/** What the HUD's figures are made from. */
export interface Readings {
  recent: Recent;
  /** The last frame, if there has been one. */
  last: Partial<Readonly<FrameSample>>;
  history: FrameHistory;
  probe: Probe;
  game?: Runtime;
  maxFps(this: void): number;
}

export interface Section {
  help: string;
  graphs?: GraphName[];
  wants?: Wants;
  rows(readings: Readings): Row[];
  /** Why figures are missing, if they are. */
  note?(readings: Readings): string | false;
}

/** In place of a figure that needs frames, while there are none. */
const NONE = '–';

const timeOf = ({ recent }: Readings, figure: keyof Recent): string =>
  recent.fps === 0 ? NONE : milliseconds(recent[figure]);

const pace = (readings: Readings): Row[] => [
  ['FPS', rate(readings.recent.fps)],
  ['Frame', timeOf(readings, 'frame')],
];

const draws = ({ last }: Readings): Row => ['Draw calls', count(last.draws ?? NaN, last.moreDraws)];

function sizes({ game, probe, last }: Readings): Row[] {
  const ratio = devicePixelRatio;
  const told = game?.sceneSize();
  const { width = NaN, height = NaN } = sceneOf(last, probe, game) ?? {};
  const { clientWidth = NaN, clientHeight = NaN } = (probe.canvas() ?? {}) as Partial<HTMLCanvasElement>;
  return [
    ['Scene', size(width, height)],
    ['Display', size(told?.displayWidth ?? clientWidth * ratio, told?.displayHeight ?? clientHeight * ratio)],
  ];
}

const MAX_REASONS = 3;

/** For the largest of what the scaler leaves alone. */
function whyFullSize(probe: Probe): string[] {
  const reasons = unscaledIn([probe.canvas() ?? {}])
    .sort((a, b) => b.width * b.height - a.width * a.height)
    .map(
      ({ width, height, isCanvas, why }) => `${isCanvas ? 'The canvas' : size(width, height)} keeps its size: ${why}.`,
    );
  return [...new Set(reasons)].slice(0, MAX_REASONS);
}

export const SUMMARY = 'summary';

const BUILT_IN: Record<string, Section> = {
  [SUMMARY]: {
    help: 'FPS, frame time and draw calls',
    graphs: ['MS'],
    rows: (readings) => [...pace(readings), draws(readings)],
  },
  fps: { help: 'FPS and frame time, with their graphs', graphs: ['FPS', 'MS'], rows: pace },
  unit: {
    help: 'Frame, CPU and GPU time; 95th percentile, 1% low and hitches',
    graphs: ['MS', 'CPU', 'GPU'],
    wants: { gpu: true },
    rows(readings) {
      const { percentile95, onePercentLow, hitches, frames } = readings.history.steadiness(readings.maxFps());
      return [
        ['Frame', timeOf(readings, 'frame')],
        ['CPU', timeOf(readings, 'cpu')],
        ['GPU', timeOf(readings, 'gpu')],
        ['95th percentile', frames ? milliseconds(percentile95) : NONE],
        ['1% low', frames ? `${rate(onePercentLow)} FPS` : NONE],
        ['Hitches', frames ? `${hitches} in ${counted(frames, 'frame')}` : NONE],
      ];
    },
  },
  rhi: {
    help: 'Draw calls, triangles, texture and program switches, and uploads',
    wants: { details: true },
    rows(readings) {
      const { last } = readings;
      return [
        draws(readings),
        ['Triangles', count(last.triangles ?? NaN, last.moreTriangles)],
        ['Texture switches', count(last.textureSwitches ?? NaN, last.moreDraws)],
        ['Program switches', count(last.programSwitches ?? NaN, last.moreDraws)],
        ['Uploaded', bytes(last.uploadedBytes ?? NaN, last.moreDraws)],
      ];
    },
  },
  memory: {
    help: 'Estimated textures, render targets and buffers; the sizes of the scene and the display',
    rows(readings) {
      const { textures, renderTargets, buffers, more } = readings.probe.memory();
      return [
        ['Textures', bytes(textures, more)],
        ['Render targets', bytes(renderTargets, more)],
        ['Buffers', bytes(buffers, more)],
        ...sizes(readings),
      ];
    },
    note: ({ probe }) =>
      [
        probe.memory().more && 'Memory is seen from mountOverlay() on, and in a worker from reportFrames() on.',
        ...whyFullSize(probe),
      ]
        .filter(Boolean)
        .join('\n') || false,
  },
};

const published = (name: string): Section => ({
  help: name === 'sprites' ? "The batcher's sprites, draws and why batches broke" : "The game's own figures",
  rows({ game }) {
    const figures = game?.stats.get(name);
    try {
      return figures ? rowsOf(figures) : [[name, 'not published by the game']];
    } catch (error) {
      return [[name, messageOf(error)]];
    }
  },
  note: ({ game }) =>
    name === 'sprites' && !game?.stats.has(name) && "Add quality.stat('sprites', batcher.stats) to the game.",
});

export const isBuiltIn = (name: string): boolean => Object.hasOwn(BUILT_IN, name);

export const sectionNamed = (name: string): Section => (isBuiltIn(name) ? BUILT_IN[name]! : published(name));

export const sectionNames = (game?: Runtime): string[] => [
  ...new Set([...Object.keys(BUILT_IN), 'sprites', ...(game?.stats.keys() ?? [])]),
];
