import {
  carryOut,
  describeEdits,
  describeSaved,
  planSave,
  type Picks,
  type SavePlan,
} from '../../../core/devtools/save/index.ts';
import { situationOf, type Game } from './game.ts';

export const planFor = (game: Game, picks?: Picks): SavePlan =>
  planSave({ ...game, situation: situationOf(game) }, picks);

/** Resolves to what was saved, in words, and rejects with the reason if nothing was. */
export async function save(game: Game, plan: SavePlan): Promise<string> {
  async function ask(action: Parameters<Game['ask']>[0], preamble = ''): Promise<void> {
    const error = await game.ask(action);
    if (error) throw new Error(preamble + error);
  }
  await carryOut(plan, {
    // DevTools has no hub of its own, and goes through the page's.
    write: game.hub?.write ?? ((revision) => ask({ type: 'save', revision })),
    latest: game.latest,
    settle: (files, unset) =>
      ask({ type: 'configure', files, unset }, 'The files are saved, but the game has not taken them: '),
  });
  return describeSaved(plan);
}

/** The edits that each game's console has shown and not yet written. */
const shown = new WeakMap<Game['log'], string>();

/** The console's `save` for a device. Anyone may be at that device, so it writes only edits that it has just shown. */
export async function showThenSave(game: Game, names: string[]): Promise<string> {
  const plan = planFor(game, { names });
  const edits = describeEdits(plan);
  const wasShown = shown.get(game.log) === edits;
  shown.delete(game.log);
  if (wasShown || !plan.saved.length) return save(game, plan);
  shown.set(game.log, edits);
  return `${edits}\nNothing is written yet. To write this, enter the same save command again.`;
}
