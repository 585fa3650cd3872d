// Hot reload runs a game's module again and disposes of nothing, so a page may hold many instances of one id.
import { watchGames, type Runtime } from '../../kernel/runtime/index.ts';
import { isCompatible } from '../../kernel/support/index.ts';

/** Whether a game is the first of its id in a list, and so the instance that the tools follow. */
export const isFollowed = <Game extends { id: string }>(game: Game, games: Game[]): boolean =>
  games.find(({ id }) => id === game.id) === game;

/**
 * As `watchGames`, but one instance of each id comes first, and then the rest, newest first. That one is the newest,
 * unless only older ones have run a frame since it came: React's strict mode makes two, and keeps the first.
 */
export function watchInstances(listener: (games: Runtime[]) => void): () => void {
  let stops: (() => void)[] = [];
  const stopWatchingFrames = (): void => stops.forEach((stop) => stop());

  const unwatch = watchGames((games) => {
    const running = new Set<Runtime>();
    const newestFirst = [...games].reverse();
    const instancesOf = (id: string): Runtime[] => newestFirst.filter((game) => game.id === id);

    function announce(): void {
      const followed = games
        .map(({ id }) => instancesOf(id))
        .map((instances) => instances.find((game) => running.has(game)) ?? instances[0]!);
      listener([...new Set([...followed, ...newestFirst])]);
    }

    stopWatchingFrames();
    stops = games
      .filter((game) => isCompatible(game) && instancesOf(game.id).length > 1)
      .map((game) =>
        game.frames.watch({
          begin() {
            if (running.has(game)) return;
            running.add(game);
            announce();
          },
          end() {},
        }),
      );
    announce();
  });
  return () => (unwatch(), stopWatchingFrames());
}
