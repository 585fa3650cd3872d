import {
  isFollowed,
  MAX_GAMES,
  MAX_SAMPLES,
  watchInstances,
  type Ask,
  type FromAgent,
  type Port,
  type Sample,
  type ToAgent,
} from '../../core/devtools/protocol/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { isCompatible, messageOf } from '../../core/kernel/support/index.ts';
import { installProbe } from '../probe/index.ts';
import { createGameFeed, type GameFeed } from './game-feed.ts';
import { relayWorkers } from './workers.ts';

/** However busy a game is, a tool hears of it this often, in milliseconds. Only an answer comes sooner. */
const TICK = 150;

const rounded = (milliseconds: number): number => Math.round(milliseconds * 100) / 100;
const known = (figure: number): number | undefined => (Number.isFinite(figure) ? rounded(figure) : undefined);

function watchSamples(listener: (sample: Sample) => void): () => void {
  return installProbe().watch(
    ({ start, interval, cpu, gpu, draws, compiles }) => {
      const sample = { time: rounded(start), interval: rounded(interval) };
      if (interval >= 0)
        listener({ ...sample, cpu: known(cpu), gpu: known(gpu), draws: known(draws), compiles: compiles || undefined });
    },
    { gpu: true },
  );
}

/** Serves the protocol for the games of this page or worker, over any port. Returns how to stop. */
export function startAgent(port: Port, tab?: string): () => void {
  const send = (message: FromAgent): void => port.send(JSON.stringify(message));
  /** A game of another protocol has no feed. */
  let games: { key: number; runtime: Runtime; feed?: GameFeed }[] = [];
  let nextKey = 0;
  let announced: typeof games | undefined;
  let samples: Sample[] = [];
  let stopListening: (() => void) | undefined;
  let isQuiet = false;
  const workers = relayWorkers(send, () => ((announced = undefined), flush()));

  function flush(): void {
    if (!stopListening) return;
    if (announced !== games) {
      announced = games;
      const own = games.map(({ key, runtime: { id, protocol } }) => ({ key, id, protocol }));
      // What hot reloads leave behind must not crowd out a worker's game.
      const followed = own.filter((game) => isFollowed(game, own));
      const list = [...new Set([...followed, ...workers.games(), ...own])].slice(0, MAX_GAMES);
      send({ type: 'games', document: performance.timeOrigin, tab, url: location.href, games: list });
    }
    for (const { key, feed } of games) {
      const update = !isQuiet && feed?.nextUpdate();
      if (update) send({ ...update, game: key });
      const printed = feed?.nextPrinted();
      if (printed) send({ ...printed, game: key });
    }
    if (samples.length) send({ type: 'samples', samples: samples.splice(0).slice(-MAX_SAMPLES) });
  }

  function start(quiet = false): void {
    isQuiet = quiet;
    workers.listen(true);
    const timer = setInterval(flush, TICK);
    const stopSampling = quiet ? undefined : watchSamples((sample) => samples.push(sample));
    stopListening = () => (clearInterval(timer), stopSampling?.());
    flush();
  }

  function stop(): void {
    stopListening?.();
    stopListening = announced = undefined;
    samples = [];
    workers.listen(false);
    for (const { feed } of games) feed?.rewind();
  }

  async function answer({ id, game, action }: Ask): Promise<void> {
    const feed = games.find(({ key }) => key === game)?.feed;
    const result = await feed?.perform(action).catch((error: unknown) => ({ error: messageOf(error) }));
    flush();
    send({ type: 'reply', id, ...(feed ? result : { error: 'The game has gone.' }) });
  }

  const unwatch = watchInstances((runtimes) => {
    const before = games;
    games = runtimes.slice(0, MAX_GAMES).map(
      (runtime) =>
        before.find((game) => game.runtime === runtime) ?? {
          key: nextKey++,
          runtime,
          feed: isCompatible(runtime) ? createGameFeed(runtime) : undefined,
        },
    );
  });

  port.listen((json) => {
    const message = JSON.parse(json) as ToAgent;
    if (message.type === 'ask') return void (workers.pass(message) || answer(message));
    stop();
    if (message.type === 'start') start(message.quiet);
  });
  return () => {
    stop();
    unwatch();
    workers.close();
  };
}
