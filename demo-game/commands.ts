import type { Command } from 'cvarcade';
import type { Game } from './play/game.ts';
import type { Phase } from './play/world.ts';

const MOST_SECONDS = 600;

function readSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds >= 0 && seconds <= MOST_SECONDS) return seconds;
  throw new RangeError(`Give seconds from 0 to ${MOST_SECONDS}, not "${text}".`);
}

export function commandsFor(game: Game): Record<string, Command> {
  const jump = (phase: Phase, what: string): Command => ({
    help: `Jumps to ${what}: the state ${phase}`,
    run() {
      game.jumpTo(phase);
      return `Playing ${what}.`;
    },
  });
  return {
    'game.Waves': jump('NormalGameplay', 'the waves'),
    'game.Cutscene': jump('Cutscene', 'the cutscene'),
    'game.Boss': jump('Boss', 'the boss fight'),
    'game.Pause': {
      help: 'game.Pause [seconds]: freezes play, now or after that long, while rendering goes on',
      run(seconds = '0') {
        game.pauseAfter(readSeconds(seconds));
        return game.paused ? 'Paused. game.Resume goes on.' : `Pausing after ${seconds} s.`;
      },
    },
    'game.Resume': { help: 'Goes on after game.Pause', run: () => game.resume() },
    'game.Skip': {
      help: 'game.Skip [seconds]: plays that long at once, paused or not',
      run: (seconds = '1') => game.skip(readSeconds(seconds)),
    },
    'game.Restart': {
      help: 'game.Restart [seed]: starts again on the autopilot',
      run(seed = '1') {
        if (!/^\d{1,9}$/.test(seed)) throw new RangeError(`A seed is a whole number of up to 9 digits, not "${seed}".`);
        game.restart(Number(seed));
      },
    },
    'game.Checksum': {
      help: 'Sums up the whole state of play, to compare two runs',
      run() {
        const { world } = game;
        let sum = 0;
        for (const character of JSON.stringify(world)) sum = (Math.imul(sum, 31) + character.charCodeAt(0)) >>> 0;
        return `${sum.toString(16)} at ${world.time.toFixed(3)} s`;
      },
    },
  };
}
