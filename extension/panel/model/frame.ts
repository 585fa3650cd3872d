import { signal, type Signal } from '@preact/signals';
import type { FromAgent, Sample } from '../../../core/devtools/protocol/index.ts';
import { createLog } from '../../../overlay/console/index.ts';
import { applyUpdate, type GameState, type Transcript } from './game.ts';

/** A minute at 120 frames a second. */
const KEPT_SAMPLES = 7200;
/** The most entries that the log keeps. */
const MAX_LINES = 500;

export interface FoundGame extends Transcript {
  key: number;
  id: string;
  protocol: number;
  state?: GameState;
}

/** One document of the inspected tab. */
export interface Frame {
  document: number;
  /** On a hub, what stays the same across reloads. */
  tab?: string;
  url: string;
  games: FoundGame[];
  /** A signal of its own, so that frames going by redraw only what shows them. */
  samples: Signal<Sample[]>;
  /** Whether any sample has come. */
  draws: boolean;
}

/** Gives the same frame back if it only has more samples or lines. Throws when the message does not make sense. */
export function applyMessage(frame: Frame | undefined, message: Exclude<FromAgent, { type: 'reply' }>): Frame {
  if (message.type === 'games') {
    const same = frame?.document === message.document ? frame : undefined;
    const games = message.games.map((game) => ({
      log: createLog(),
      progress: signal([]),
      ...same?.games.find(({ key }) => key === game.key),
      ...game,
    }));
    const { document, tab, url } = message;
    return { samples: signal([]), draws: false, ...same, document, tab, url, games };
  }
  const { games, samples } = frame!;
  if (message.type === 'samples') {
    samples.value = [...samples.value, ...message.samples].slice(-KEPT_SAMPLES);
    return frame!.draws ? frame! : { ...frame!, draws: true };
  }
  if (message.type === 'printed') {
    const game = games.find(({ key }) => key === message.game);
    for (const { text, tone } of message.lines.slice(-MAX_LINES)) game?.log.print(text, tone);
    if (game) game.progress.value = message.progress;
    return frame!;
  }
  const updated = (game: FoundGame): FoundGame => ({ ...game, state: applyUpdate(game.state, message) });
  return { ...frame!, games: games.map((game) => (game.key === message.game ? updated(game) : game)) };
}
