import { expect, inject } from 'vitest';
import { openModule, type ModuleOptions } from '../../support/browser.ts';
import type { Picture } from './picture.ts';

/** The slow project runs these tests again, on the oldest version of each engine. */
export const isOldest = inject('oldestEngines') ?? false;

type Values = Record<string, string | number>;
export type Frame = Picture & Record<string, number>;

/** The most that any cell of two pictures differs by. */
export const difference = (a: Picture, b: Picture) =>
  Math.max(...a.cells.map((cell, at) => Math.abs(cell - b.cells[at])));

/** Opens a page of this folder that exports `common.page.ts`, and a `draw()` that returns its picture and counters. */
export async function openGame<Exports>(file: string, options: ModuleOptions = {}) {
  const tab = await openModule<Exports>(`test/browser/engines/${file}`, { clock: 'playing', ...options });
  const draw = (): Promise<Frame> => tab.run((game) => game.draw());

  /** Sets cvars as the console does, and waits until they are applied. */
  async function set(values: Values) {
    const reply = await tab.run(async ({ quality }, given) => {
      const sent = quality.runtime.send({ type: 'write', layer: 'console', values: given });
      // A game that is not drawing gets its changes from a timer.
      await clock.advance(100);
      return sent;
    }, values);
    expect(reply).toMatchObject({ ok: true });
  }

  return { ...tab, draw, set, after: async (values: Values) => (await set(values), draw()) };
}
