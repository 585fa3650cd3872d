import { computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { budgetsOf, describeOverrun, overrunsOf } from '../../core/devtools/inspect/index.ts';
import { isGuest, type Change, type Runtime } from '../../core/kernel/runtime/index.ts';
import { settingsOf, type Games, type StatDisplay } from '../console/index.ts';
import { figuresOf, type FrameSample, type Probe } from '../probe/index.ts';
import type { Row } from './format.ts';
import { createFrameHistory, type Recent } from './frame-history.ts';
import { createGraphs, type Graphs } from './graphs.ts';
import { isBuiltIn, sectionNamed, sectionNames, SUMMARY, type Readings } from './sections.ts';

/** What the HUD shows at one moment. */
export interface Display {
  /** Only the game's own sections have a title. */
  blocks: { title?: string; rows: Row[] }[];
  graphs: HTMLCanvasElement[];
  emulating?: string;
  /** A line for each figure that is over its budget. */
  overruns: string[];
  /** Whose budgets those are, why figures are missing, and the setting behind the newest mark on the frame graph. */
  notes: string[];
}

export interface Hud extends StatDisplay {
  /** Nothing while the HUD is off. */
  display: ReadonlySignal<Display | undefined>;
  /** Turns the HUD on for a page without a game. */
  wake(): void;
}

/** In milliseconds. Laying out and painting the figures is most of what the HUD costs. */
const REFRESH = 500;
const CHANGE_SHOWN_FOR = 5000;

/** In HUD refreshes rather than time: a long hitch delays those too, and so is not taken for a stop. */
const STOPPED_AFTER = 4;
const LOW_FPS = 20;

const UNKNOWN: Recent = { fps: NaN, frame: NaN, slowestFrame: NaN, cpu: NaN, gpu: NaN };

function describeChanges(changes: Change[]): string {
  const { name, to } = changes.find(({ cause }) => !cause?.via) ?? changes[0]!;
  return `${name} → ${to ?? 'unset'}${changes.length > 1 ? ` (+${changes.length - 1})` : ''}`;
}

/** Budgets follow the device's profile and not a picked tier, which needs saying after `tier high` on a low device. */
function whoseBudgets(game: Runtime): string | false {
  const { tier, selection } = game.snapshot();
  return tier !== selection.own.tier && `Budgets follow the profile, ${selection.profile}, and not the ${tier} tier.`;
}

export function createHud(probe: Probe, games: Games, lifetime: AbortSignal): Hud {
  const history = createFrameHistory();
  const shown = signal([SUMMARY]);
  const woken = signal(false);
  const isOn = computed(() => woken.value || !games.all.value.every(isGuest));
  const display = signal<Display>();
  let graphs: Graphs | undefined;
  let last: Readings['last'] = {};
  let recent = UNKNOWN;
  let emptyRefreshes = 0;
  let awaitsFrame = true;
  let change: { text: string; time: number; marked: boolean } | undefined;

  const graphNames = computed(() => [...new Set(shown.value.flatMap((name) => sectionNamed(name).graphs ?? []))]);

  const overrunsIn = (game: Runtime): string[] =>
    overrunsOf(figuresOf(last, probe, game), budgetsOf(game.config(), game.snapshot())).map(describeOverrun);

  function redraw(): void {
    const game = games.current.value;
    const maxFps = (): number => Number(settingsOf(game).stateOf('t.MaxFPS').value ?? 0);
    const readings: Readings = { recent, last, history, probe, game, maxFps };
    const rowsOf = (name: string): Row[] => sectionNamed(name).rows(readings);
    // The built-in sections share figures, and each is shown once.
    const common = [...new Map(shown.value.filter(isBuiltIn).flatMap(rowsOf))];
    const own = shown.value.filter((name) => !isBuiltIn(name)).map((title) => ({ title, rows: rowsOf(title) }));
    const emulating = game?.snapshot().emulating;
    const overruns = game && shown.value.length ? overrunsIn(game) : [];
    const notes = [
      overruns.length && whoseBudgets(game!),
      last.start === undefined && 'No frame seen yet',
      recent.fps === 0 && 'The page has stopped drawing. Counts are of its last frame.',
      ...shown.value.map((name) => sectionNamed(name).note?.(readings)),
      change && performance.now() - change.time < CHANGE_SHOWN_FOR && change.text,
    ].filter((note) => typeof note === 'string');
    display.value =
      shown.value.length || emulating
        ? {
            blocks: [{ rows: common }, ...own],
            graphs: graphNames.value.map(graphs!.canvasOf),
            emulating,
            overruns,
            notes: shown.value.length ? notes : [],
          }
        : undefined;
  }

  function refresh(): void {
    const taken = history.takeRecent();
    emptyRefreshes = taken ? 0 : emptyRefreshes + 1;
    if (taken) {
      graphs!.advance(graphNames.value, taken, change?.marked === false);
      if (change) change.marked = true;
      // At a low frame rate, some refreshes come without a finished timer query.
      recent = Number.isNaN(taken.gpu) && taken.fps < LOW_FPS ? { ...taken, gpu: recent.gpu } : taken;
    } else if (emptyRefreshes >= STOPPED_AFTER && last.start !== undefined) {
      recent = { ...UNKNOWN, fps: 0 };
      history.restart();
    }
    redraw();
  }

  function noteChanges(changes: Change[]): void {
    if (changes.length) {
      const time = performance.now();
      // A cvar that the game animates does not restart the statistics.
      const isAnimated =
        change && time - change.time < REFRESH && changes.every(({ cause }) => cause?.layer === 'code');
      if (!isAnimated) history.restart();
      change = { text: describeChanges(changes), time, marked: false };
    }
    // Only a change of emulation redraws at once, since a game may change a value every frame.
    if (games.current.peek()?.snapshot().emulating !== display.peek()?.emulating) redraw();
  }

  function noteFrame(sample: Readonly<FrameSample>): void {
    last = sample;
    history.add(sample);
    // A section that has just been turned on should not wait a whole period for its figures.
    if (awaitsFrame && sample.interval >= 0) {
      awaitsFrame = false;
      refresh();
    }
  }

  const stop = effect(() => {
    if (!isOn.value) return void (display.value = undefined);
    graphs ??= createGraphs();
    const wants = Object.assign({}, ...shown.value.map((name) => sectionNamed(name).wants)) as object;
    const stops = [
      games.current.value?.watch(noteChanges),
      shown.value.length ? probe.watch(noteFrame, wants) : undefined,
    ];
    const timer = shown.value.length ? setInterval(refresh, REFRESH) : undefined;
    awaitsFrame = true;
    // Settings may change unseen while the HUD is off.
    if (!shown.value.length) history.restart();
    untracked(redraw);
    return () => {
      clearInterval(timer);
      for (const stopOne of stops) stopOne?.();
    };
  });
  lifetime.addEventListener('abort', stop);

  return {
    display,
    wake: () => void (woken.value = true),
    sections: () =>
      sectionNames(games.current.value).map((text) => ({
        text,
        value: shown.value.includes(text) ? 'shown' : undefined,
        help: sectionNamed(text).help,
      })),
    toggle(name) {
      const show = !shown.value.includes(name);
      shown.value = show ? [...shown.value, name] : shown.value.filter((other) => other !== name);
      woken.value = true;
      return show;
    },
    hide: () => void (shown.value = []),
  };
}
