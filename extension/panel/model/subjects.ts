// What the panel can show, and how each is told from the others.
import { isFollowed } from '../../../core/devtools/protocol/index.ts';
import type { FoundGame, Frame } from './frame.ts';
import type { Session } from './session.ts';

/** A game, or a frame that has none. */
export interface Subject {
  /** Says which it is in a way that outlasts a reload, whatever else comes and goes. */
  key: string;
  /** No two on show have the same. */
  label: string;
  frameId: number;
  frame: Frame;
  game?: FoundGame;
  isLive: boolean;
  /** Whether the tools follow another instance of this id in the frame, as after a hot reload. */
  isSpare: boolean;
}

/** Returns a function that gives the first of a name that name, and the next `name (2)`. It remembers each key. */
function createLabeller(): (key: string, name: string) => string {
  const keysByName = new Map<string, string[]>();
  return (key, name) => {
    const keys = keysByName.get(name) ?? [];
    keysByName.set(name, keys);
    const number = keys.indexOf(key) + 1 || keys.push(key);
    return number > 1 ? `${name} (${number})` : name;
  };
}

/** A hub's device keeps its label for as long as the panel is open, even while it is away. */
const labelOnHub = createLabeller();

/** Games come first, then frames that draw, and then the top frame. */
export function subjectsOf({ frames, devices, hub }: Session): Subject[] {
  const labelOf = hub ? labelOnHub : createLabeller();
  // A tab's new connection, which has the higher id, takes the place of its old one.
  const byKey = new Map<string, Subject>();
  for (const [frameId, frame] of [...frames.value].sort(([a], [b]) => a - b)) {
    const device = devices.value.get(frameId);
    const where = device ? `· ${device.name}` : `at ${frame.url.replace(/^\w+:\/\/|[?#].*/g, '')}`;
    for (const game of frame.games.length ? frame.games : [undefined]) {
      const isSpare = !!game && !isFollowed(game, frame.games);
      const instance = frame.games.filter(({ id }) => id === game?.id).indexOf(game!);
      const key = JSON.stringify([frame.tab ?? frameId, game?.id, instance]);
      const label = labelOf(key, `${game?.id ?? 'No game'}${isSpare ? ', other instance' : ''} ${where}`);
      byKey.set(key, { key, label, frameId, frame, game, isSpare, isLive: device?.answers ?? true });
    }
  }
  return [...byKey.values()].sort(
    (a, b) => Number(!a.game) - Number(!b.game) || Number(b.frame.draws) - Number(a.frame.draws),
  );
}
