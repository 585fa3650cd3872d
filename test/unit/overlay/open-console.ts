import { onTestFinished, vi } from 'vitest';
import { publishGame } from '../../../core/kernel/runtime/registry.ts';
import { createConsole } from '../../../overlay/console/console.ts';
import { followGames } from '../../../overlay/console/games.ts';
import { startGame } from '../../support/game.ts';

export function addGame(options = {}) {
  const game = startGame(options);
  onTestFinished(publishGame(game.quality.runtime));
  return game;
}

/** A console on the games that have been added. `run` resolves to what it printed, without the echo. */
export function openConsole() {
  const lifetime = new AbortController();
  onTestFinished(() => (lifetime.abort(), void vi.unstubAllGlobals()));
  const hud = { sections: () => [{ text: 'fps' }], toggle: () => true, hide() {} };
  const model = createConsole(followGames(lifetime.signal), hud);
  async function run(text: string) {
    model.log.clear();
    await model.run(text);
    const printed = model.log.entries.value.filter(({ tone }) => tone !== 'echo');
    return printed.map(({ text: line, tone }) => (tone === 'plain' ? line : `[${tone}] ${line}`)).join('\n');
  }
  return { ...model, run };
}
