import type { Signal } from '@preact/signals';
import {
  MAX_MARKS,
  unpack,
  type Action,
  type Answer,
  type Mark,
  type Update,
} from '../../../core/devtools/protocol/index.ts';
import type { Running } from '../../../core/devtools/save/index.ts';
import { compile, type Config } from '../../../core/kernel/config/index.ts';
import type { CvarState, Setup, Snapshot } from '../../../core/kernel/runtime/index.ts';
import type { Log } from '../../../overlay/console/index.ts';
import type { Connection } from '../connection.ts';

/** What is known of a running game. Each update makes a new one. */
export interface GameState
  extends
    Omit<Snapshot, 'cvars'>,
    Pick<Update, 'url' | 'isSecure' | 'kept' | 'unapplied' | 'costs' | 'auto' | 'autoSwitch' | 'load' | 'breakdown'> {
  setup: Setup;
  config: Config;
  /** In the game's order, by which updates refer to them. */
  names: string[];
  /** By name, in the order of their names. */
  cvars: Map<string, CvarState>;
  /** Oldest first. */
  marks: Mark[];
}

/** What a game's console has printed, and a line for each command that is still running. */
export interface Transcript {
  log: Log;
  progress: Signal<string[]>;
}

export interface Game extends GameState, Transcript, Pick<Connection, 'hub'> {
  id: string;
  /** Resolves once the game has applied the action, or with the reason why it has not. */
  ask(this: void, action: Action): Promise<string | undefined>;
  /** As `ask`, with the whole reply. */
  answer(this: void, action: Action): Promise<Answer>;
  /** The game as it is by now. */
  latest(this: void): Game;
  /** The same game on the other devices that are connected. */
  others: (Running & { label: string })[];
}

const { compare } = new Intl.Collator('en', { numeric: true });

/** Throws when the update does not make sense. */
export function applyUpdate(before: GameState | undefined, update: Update): GameState {
  const { url, isSecure, kept, unapplied, costs, auto, autoSwitch, load, breakdown, overview } = update;
  const setup = update.setup ?? before!.setup;
  const config = update.setup ? compile(setup) : before!.config;
  const names = update.names ?? before!.names;
  const states = unpack(update, names);
  const cvars = new Map(update.setup ? [] : before!.cvars);
  if (update.setup) states.sort((a, b) => compare(a.name, b.name));
  for (const state of states) cvars.set(state.name, state);
  const byId = new Map([...(before?.marks ?? []), ...update.marks].map((mark) => [mark.id, mark]));
  const marks = [...byId.values()].slice(-MAX_MARKS);
  return {
    ...overview,
    url,
    isSecure,
    kept,
    unapplied,
    costs,
    auto,
    autoSwitch,
    load,
    breakdown,
    setup,
    config,
    names,
    cvars,
    marks,
  };
}

/** For previews. Naming the profile gives the same chain, and keeps a page's regular expressions from running here. */
export const situationOf = ({
  situation,
  selection,
}: Pick<Snapshot, 'situation' | 'selection'>): Snapshot['situation'] => ({
  ...situation,
  profile: selection.profile,
});
