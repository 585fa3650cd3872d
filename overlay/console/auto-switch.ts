// Turning Auto on or off from the console is an experiment like any other, so a reset takes it back.
import { findAuto, startAuto, type Auto } from '../../core/auto/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import { shared } from '../../core/kernel/support/index.ts';

export type AutoSwitch = 'start' | 'stop';

/** Shared, since the console that switched it and the panel that resets it may be different copies of this code. */
const switches = (): WeakMap<Auto, AutoSwitch> => shared('auto switches', () => new WeakMap());

/** What the console has done to a game's Auto, if it is not as the game left it. */
export const autoSwitchOf = (runtime: Runtime): AutoSwitch | undefined => switches().get(findAuto(runtime)!);

export function switchAuto(runtime: Runtime, action: AutoSwitch): void {
  const before = findAuto(runtime)?.status();
  const auto = findAuto(runtime) ?? (action === 'start' ? startAuto({ runtime }) : undefined);
  auto?.[action]();
  if (!auto || auto.status().reason === before?.reason) return;
  if (autoSwitchOf(runtime) && autoSwitchOf(runtime) !== action) switches().delete(auto);
  else switches().set(auto, action);
}

export function undoAutoSwitch(runtime: Runtime): void {
  const action = autoSwitchOf(runtime);
  if (!action) return;
  switchAuto(runtime, action === 'start' ? 'stop' : 'start');
  switches().delete(findAuto(runtime)!);
}
