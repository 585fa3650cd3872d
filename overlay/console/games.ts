import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { PROTOCOL_VERSION, watchGames } from '../../core/protocol/index.ts';
import type { Runtime } from '../../core/runtime/index.ts';

/** The page's games, and the one that the console and the HUD are about. */
export interface Games {
  /** Of any protocol version. */
  all: ReadonlySignal<Runtime[]>;
  current: ReadonlySignal<Runtime | undefined>;
  select(game: Runtime): void;
  /** Throws, with the reason, when there is no game to talk to. */
  require(this: void): Runtime;
}

export const isSpoken = ({ protocol }: Runtime): boolean => protocol === PROTOCOL_VERSION;

export function describeMismatch({ id, protocol }: Runtime): string {
  const older = protocol > PROTOCOL_VERSION ? 'the overlay' : "the game's cvarcade";
  return `${id} speaks protocol ${protocol} and this overlay ${PROTOCOL_VERSION}: update ${older}.`;
}

export function gamesAmong(all: Games['all']): Games {
  const selected = signal<Runtime>();
  const current = computed(() => all.value.find((game) => game === selected.value) ?? all.value.find(isSpoken));
  return {
    all,
    current,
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
  return gamesAmong(all);
}
