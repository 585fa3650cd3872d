import { createListeners, type Runtime } from '../kernel/runtime/index.ts';
import { shared } from '../kernel/support/index.ts';
import type { Auto, AutoOptions, AutoStatus } from './api.ts';
import { checkBounds } from './bounds.ts';
import { govern, type Governor } from './governor.ts';

/** Shared by every copy of this version in the page, so that the console finds the governor that the game started. */
const autos = (): WeakMap<Runtime, Auto> => shared('auto', () => new WeakMap());

/** The governor of a game, running or not, if anyone has started one. */
export const findAuto = (runtime: Runtime): Auto | undefined => autos().get(runtime);

/** Starts measuring the game's frames and moving its settings to fit them. It replaces the game's last governor. */
export function startAuto({ runtime }: { runtime: Runtime }, given: AutoOptions = {}): Auto {
  const { targetFps = 60, bounds = {} } = given;
  if (!(targetFps > 0 && targetFps < Infinity)) throw new Error(`targetFps must be above 0, not ${targetFps}.`);
  const options = { ...given, targetFps, bounds: checkBounds(runtime, bounds) };
  const listeners = createListeners<AutoStatus>('Auto', runtime.log);
  const pauses = new Set<{ reason: string }>();
  let governor: Governor | undefined;
  let status: AutoStatus | undefined;

  function refresh(): void {
    governor?.setPause([...pauses][0]?.reason);
    const next = governor?.status() ?? { running: false, reason: 'It has been stopped.', targetFps };
    if (JSON.stringify(next) === JSON.stringify(status)) return;
    status = next;
    listeners.notify(next);
  }

  const auto: Auto = {
    status: () => status!,
    subscribe: listeners.add,
    stop() {
      governor?.dispose();
      governor = undefined;
      refresh();
    },
    start() {
      if (findAuto(runtime) !== auto) findAuto(runtime)?.stop();
      autos().set(runtime, auto);
      governor ??= govern(runtime, options, refresh);
      refresh();
    },
    pause(reason = 'The game has paused it.') {
      const pause = { reason };
      pauses.add(pause);
      refresh();
      return () => {
        pauses.delete(pause);
        refresh();
      };
    },
    usePrices(prices) {
      options.prices = prices;
      governor?.renew();
    },
  };
  auto.start();
  return auto;
}
