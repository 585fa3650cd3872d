import { computed, signal, type ReadonlySignal } from '@preact/signals';
import {
  isFollowed,
  watchInstances,
  watchWorkerGames,
  type Printed,
  type WorkerGame,
} from '../../core/devtools/protocol/index.ts';
import { hasHiddenGame, type Runtime } from '../../core/kernel/runtime/index.ts';
import { isCompatible, PROTOCOL_VERSION } from '../../core/kernel/support/index.ts';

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
  /** The choice of an id's followed instance passes to the one that replaces it. */
  select(game: Runtime | WorkerGame): void;
  /** Throws, with the reason, when there is no game to talk to. */
  require(this: void): Runtime;
}

export function describeMismatch({ id, protocol }: Runtime): string {
  const older = protocol > PROTOCOL_VERSION ? 'the overlay' : "the game's cvarcade";
  return `${id} speaks protocol ${protocol} and this overlay ${PROTOCOL_VERSION}: update ${older}.`;
}

export const describeAbsence = (): string =>
  hasHiddenGame()
    ? "This page's game hides its cvars from the tools, with devtools: false."
    : 'No game on this page runs cvarcade.';

export function gamesAmong(
  all: Games['all'],
  inWorkers = signal<WorkerGame[]>([]),
  printed = signal<Printed>(),
): Games {
  const isSelected = signal<(game: Runtime | WorkerGame) => boolean>(() => false);
  const current = computed(() => {
    const compatible = all.value.filter(isCompatible);
    return compatible.find(isSelected.value) ?? compatible[0];
  });
  return {
    all,
    current,
    inWorkers,
    printed,
    worker: computed(() => inWorkers.value.find(isSelected.value) ?? (current.value ? undefined : inWorkers.value[0])),
    select(game) {
      const peers = (): (Runtime | WorkerGame)[] => ('ask' in game ? inWorkers : all).value;
      isSelected.value = isFollowed(game, peers())
        ? (other) => other.id === game.id && peers().includes(other)
        : (other) => other === game;
    },
    require() {
      if (current.value) return current.value;
      const [other] = all.value;
      throw new Error(other ? describeMismatch(other) : describeAbsence());
    },
  };
}

export function followGames(lifetime: AbortSignal): Games {
  const all = signal<Runtime[]>([]);
  lifetime.addEventListener(
    'abort',
    watchInstances((games) => void (all.value = games)),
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
