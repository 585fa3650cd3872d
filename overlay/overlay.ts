import { effect, untracked } from '@preact/signals';
import { isGuest } from '../core/kernel/runtime/index.ts';
import { createConsole, createControls, followGames } from './console/index.ts';
import { startGuest } from './guest/index.ts';
import { createHud } from './hud/index.ts';
import { installProbe } from './probe/index.ts';
import { createView } from './view.tsx';

/** Runs until the signal aborts. The document is left alone until there is something to show. */
export function startOverlay(lifetime: AbortSignal): void {
  const probe = installProbe();
  const guest = startGuest(lifetime);
  const games = followGames(lifetime);
  const hud = createHud(probe, games, lifetime);
  const model = createConsole(games, hud);
  const controls = createControls(
    model,
    () => !games.all.value.every(isGuest) || !!games.worker.value || probe.seesRenderer(),
    lifetime,
  );
  let attach: (() => void) | undefined;

  const cleanups = [
    effect(() => {
      if (!controls.isOpen.value) return;
      hud.wake();
      untracked(guest.lend);
    }),
    effect(() => {
      const isVisible = [controls.isOpen.value, hud.display.value].some(Boolean);
      if (isVisible) untracked((attach ??= createView({ model, controls, hud }, lifetime)));
    }),
    model.cancel,
  ];
  for (const cleanup of cleanups) lifetime.addEventListener('abort', () => cleanup());
}
