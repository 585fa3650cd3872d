import { PROTOCOL_VERSION, watchGames, type GameLink } from '../../core/protocol.ts';
import { messageOf } from '../../core/runtime/logger.ts';
import { MAX_GAMES, MAX_SAMPLES } from '../relay/limits.ts';
import type { Ask, PageMessage, Sample, ToPage } from '../relay/messages.ts';
import { createGameFeed, type GameFeed } from './game-feed.ts';

/** However busy a game is, the panel hears of it this often, in milliseconds. Only an answer comes sooner. */
const TICK = 150;

interface Surroundings {
  send(this: void, message: PageMessage): void;
  /** Returns how to stop. */
  watchSamples(this: void, listener: (sample: Sample) => void): () => void;
}

/** Speaks for a frame's games. Returns the function that takes the panel's messages. */
export function startAgent({ send, watchSamples }: Surroundings): (message: ToPage) => void {
  /** A game of another protocol has no feed. */
  let games: { key: number; link: GameLink; feed?: GameFeed }[] = [];
  let nextKey = 0;
  let announced: typeof games | undefined;
  let samples: Sample[] = [];
  let stopListening: (() => void) | undefined;

  function flush(): void {
    if (!stopListening) return;
    if (announced !== games) {
      announced = games;
      const list = games.map(({ key, link: { id, protocol } }) => ({ key, id, protocol }));
      send({ type: 'games', document: performance.timeOrigin, url: location.href, games: list });
    }
    for (const { key, feed } of games) {
      const update = feed?.nextUpdate();
      if (update) send({ ...update, game: key });
    }
    if (samples.length) send({ type: 'samples', samples: samples.splice(0).slice(-MAX_SAMPLES) });
  }

  function start(): void {
    const timer = setInterval(flush, TICK);
    const stopSampling = watchSamples((sample) => samples.push(sample));
    stopListening = () => (clearInterval(timer), stopSampling());
    flush();
  }

  function stop(): void {
    stopListening?.();
    stopListening = announced = undefined;
    samples = [];
    for (const { feed } of games) feed?.rewind();
  }

  async function answer({ id, game, action }: Ask): Promise<void> {
    const feed = games.find(({ key }) => key === game)?.feed;
    const error = feed ? await feed.perform(action).then(() => undefined, messageOf) : 'The game has gone.';
    flush();
    send({ type: 'reply', id, error });
  }

  watchGames((links) => {
    const before = games;
    games = links.slice(0, MAX_GAMES).map(
      (link) =>
        before.find((game) => game.link === link) ?? {
          key: nextKey++,
          link,
          feed: link.protocol === PROTOCOL_VERSION ? createGameFeed(link) : undefined,
        },
    );
  });

  return (message) => {
    if (message.type === 'ask') return void answer(message);
    stop();
    if (message.type === 'start') start();
  };
}
