import { carryOut, describeSaved, planSave, type SavePlan } from '../../../core/devtools/save/index.ts';
import { situationOf, type Game } from './game.ts';

export const planFor = (game: Game, places?: ReadonlyMap<string, string>): SavePlan =>
  planSave({ ...game, situation: situationOf(game) }, places);

/** Resolves to what was saved, in words, and rejects with the reason if nothing was. */
export async function save(game: Game, plan = planFor(game)): Promise<string> {
  async function ask(action: Parameters<Game['ask']>[0], preamble = ''): Promise<void> {
    const error = await game.ask(action);
    if (error) throw new Error(preamble + error);
  }
  await carryOut(plan, {
    // DevTools has no hub of its own, and goes through the page's.
    write: game.hub?.write ?? ((revision) => ask({ type: 'save', revision })),
    settle: (files, unset) =>
      ask({ type: 'configure', files, unset }, 'The files are saved, but the game has not taken them: '),
  });
  return describeSaved(plan);
}
