// What the user has chosen to look at. It lives outside the views, so that it outlasts a reload of the page.
import { batch, signal } from '@preact/signals';
import type { Place } from '../../core/kernel/config/index.ts';
import type { Action } from '../../core/devtools/protocol/index.ts';
import type { Filter } from './model/filter.ts';
import type { Game } from './model/game.ts';

export const VIEWS = [
  'Cvars',
  'Cascade',
  'Compare',
  'Timeline',
  'Costs',
  'Budgets',
  'Frame',
  'Console',
  'Problems',
] as const;
export type View = (typeof VIEWS)[number];
export type Drawer =
  { kind: 'source'; place: Place } | { kind: 'adopt' | 'save' | 'ini' | 'link' | 'report' | 'emulate' | 'saved' };

export const view = signal<View>('Cvars');
export const drawer = signal<Drawer>();
/** The drawers that have been shown. Each press makes a new `Drawer`, so these are only being redrawn, as for another device. */
export const openedDrawers = new WeakSet<Drawer>();
export const filter = signal<Filter>({ search: '' });
export const expanded = signal<ReadonlySet<string>>(new Set());
/** Why the game refused the last action that had no place of its own to say so. */
export const refusal = signal<string>();
/** The last edit that the game refused, shown under its row until anything else is tried. */
export const refusedEdit = signal<{ name: string; error: string }>();

export function toggled<T>(set: ReadonlySet<T>, item: T, present = !set.has(item)): Set<T> {
  return new Set(present ? [...set, item] : [...set].filter((other) => other !== item));
}

export function revealCvar(name: string): void {
  batch(() => {
    view.value = 'Cvars';
    filter.value = { search: name };
    expanded.value = toggled(expanded.value, name, true);
  });
}

export function perform({ ask }: Game, action: Action): void {
  void ask(action).then((error) => {
    refusal.value = error;
    refusedEdit.value = undefined;
  });
}
