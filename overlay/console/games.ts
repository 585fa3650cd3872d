import { computed, signal, type ReadonlySignal } from '@preact/signals';
import {
  PROTOCOL_VERSION,
  watchGames,
  watchWorkerGames,
  type Printed,
  type WorkerGame,
} from '../../core/protocol/index.ts';
import type { Runtime } from '../../core/runtime/index.ts';

/** The page's games, and the one that the console and the HUD are about. */
export interface Games {
  /** Of any protocol version. */
  all: ReadonlySignal<Runtime[]>;
  current: ReadonlySignal<Runtime | undefined>;
  inWorkers: ReadonlySignal<WorkerGame[]>;
  /** The one of them that the console talks to, in place of `current`. */
  worker: ReadonlySignal<WorkerGame | undefined>;
  /** What one of them printed last. */
  printed: ReadonlySignal<Printed | undefined>;
  select(game: Runtime | WorkerGame): void;
  /** Throws, with the reason, when there is no game to talk to. */
  require(this: void): Runtime;
}

export const isSpoken = ({ protocol }: Runtime): boolean => protocol === PROTOCOL_VERSION;

export function describeMismatch({ id, protocol }: Runtime): string {
  const older = protocol > PROTOCOL_VERSION ? 'the overlay' : "the game's cvarcade";
  return `${id} speaks protocol ${protocol} and this overlay ${PROTOCOL_VERSION}: update ${older}.`;
}

export function gamesAmong(
  all: Games['all'],
  inWorkers = signal<WorkerGame[]>([]),
  printed = signal<Printed>(),
): Games {
  const selected = signal<Runtime | WorkerGame>();
  const current = computed(() => all.value.find((game) => game === selected.value) ?? all.value.find(isSpoken));
  return {
    all,
    current,
    inWorkers,
    printed,
    worker: computed(
      () => inWorkers.value.find((game) => game === selected.value) ?? (current.value ? undefined : inWorkers.value[0]),
    ),
    select: (game) => void (selected.value = game),
    require() {
      if (current.value) return current.value;
      const [other] = all.value;
      throw new Error(
        other ? describeMismatch(other) : 'That needs a game that runs cvarcade, and this page has none.',
      );
    },
  };
}

export function followGames(lifetime: AbortSignal): Games {
  const all = signal<Runtime[]>([]);
  lifetime.addEventListener(
    'abort',
    watchGames((games) => void (all.value = games)),
  );
  const inWorkers = signal<WorkerGame[]>([]);
  const printed = signal<Printed>();
  lifetime.addEventListener(
    'abort',
    watchWorkerGames(
      (games) => (inWorkers.value = games),
      (latest) => (printed.value = latest),
    ),
  );
  return gamesAmong(all, inWorkers, printed);
}
