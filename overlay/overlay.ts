import { effect, untracked } from '@preact/signals';
import { shared } from '../core/kernel/support/index.ts';
import { createConsole, createControls, followGames } from './console/index.ts';
import { createHud } from './hud/index.ts';
import { createPageSettings } from './page/index.ts';
import { installProbe } from './probe/index.ts';
import { createView } from './view.tsx';

/** Runs until the signal aborts. The document is left alone until there is something to show. */
export function startOverlay(lifetime: AbortSignal): void {
  const probe = installProbe();
  // Its hooks outlive an overlay, as the probe's do.
  const page = shared('page', createPageSettings);
  const games = followGames(lifetime);
  const hud = createHud(probe, games, page, lifetime);
  const model = createConsole(games, hud, page.settings);
  const controls = createControls(
    model,
    () => games.all.value.length > 0 || !!games.worker.value || probe.seesRenderer(),
    lifetime,
  );
  let attach: (() => void) | undefined;

  const cleanups = [
    effect(() => {
      if (controls.isOpen.value) hud.wake();
    }),
    effect(() => {
      const isVisible = [controls.isOpen.value, hud.display.value].some(Boolean);
      if (isVisible) untracked((attach ??= createView({ model, controls, hud }, lifetime)));
    }),
    // A game's own cvars take over from the page's.
    effect(() => {
      if (games.current.value) page.reset();
    }),
    model.cancel,
    page.reset,
  ];
  for (const cleanup of cleanups) lifetime.addEventListener('abort', () => cleanup());
}
