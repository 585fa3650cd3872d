import type { GameLink } from '../protocol.ts';
import type { Auto, AutoOptions, AutoStatus } from './api.ts';

/** Shared by every copy of this code in the page, so that the console finds the governor that the game started. */
const governors = (): WeakMap<GameLink, Auto> =>
  ((globalThis as Record<symbol, WeakMap<GameLink, Auto> | undefined>)[Symbol.for('cvarcade.auto')] ??= new WeakMap());

/** The governor of a game, running or not, if anyone has started one. */
export const findAuto = (link: GameLink): Auto | undefined => governors().get(link);

/** Starts measuring the game's frames and moving its settings to fit them. */
export function startAuto({ link }: { link: GameLink }, { targetFps = 60 }: AutoOptions = {}): Auto {
  const status: AutoStatus = { running: false, reason: 'It has no policy yet.', targetFps };
  const nothing = (): void => {};
  const auto: Auto = {
    status: () => status,
    subscribe: () => nothing,
    stop: nothing,
    start: nothing,
    pause: () => nothing,
    usePrices: nothing,
  };
  governors().set(link, auto);
  return auto;
}
