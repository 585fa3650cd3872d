// Commands that change where the game believes it is running.
import { didYouMean, keyOf, quoted } from '../../../core/cvars/names.ts';
import type { GameLink, Request } from '../../../core/protocol.ts';
import { configOf } from '../../../core/tools/config-of.ts';
import { emulationOf } from '../../../core/tools/emulation.ts';
import { statesOf } from '../../../core/tools/explain.ts';
import { SAMPLE_DEVICES } from '../../../core/tools/sample-devices.ts';
import { printChanges } from '../describe.ts';
import { ask } from '../settings.ts';
import { firstArgument, type ShellCommand, type ShellContext } from '../shell.ts';

async function change(request: Request, describe: (game: GameLink) => string, context: ShellContext): Promise<void> {
  const game = context.game();
  const { changes } = await ask(game, request);
  context.print(describe(game));
  printChanges(changes, context.print);
}

function describeState(game: GameLink): string {
  const { situation, forced } = game.snapshot();
  const whose = forced.state === undefined ? "the game's own" : 'forced';
  return `The state is ${situation.state ?? 'none'} (${whose}).`;
}

export const state: ShellCommand = {
  name: 'state',
  usage: '[<name>|none|reset]',
  help: 'Forces a game state, and with it the +State profiles',
  complete: firstArgument(({ game }) => [...statesOf(configOf(game().setup())), 'none', 'reset']),
  run(words, context) {
    const game = context.game();
    const states = statesOf(configOf(game.setup()));
    const known = states.length ? `The profiles know ${states.join(', ')}.` : 'No profile has a +State variant.';
    if (!words.length) return `${describeState(game)} ${known}`;

    const wanted = words.join(' ').replace(/^\+/, '');
    const key = keyOf(wanted);
    const name = states.find((one) => keyOf(one) === key);
    if (!name && key !== 'none' && key !== 'reset') {
      throw new Error(`Unknown state ${quoted(wanted)}.${didYouMean(wanted, states) || ` ${known}`}`);
    }
    const forced = { ...game.snapshot().forced, state: name ?? (key === 'none' ? '' : undefined) };
    return change({ type: 'force', forced }, describeState, context);
  },
};

function describeDevice(game: GameLink): string {
  const { emulating, selection, tier } = game.snapshot();
  const device = emulating ? `Emulating ${emulating}` : 'On the real device';
  return `${device}: the ${tier} tier, with the profiles ${selection.chain.join(' > ')}.`;
}

export const override: ShellCommand = {
  name: 'dp.Override',
  usage: '<profile|sample device|device report>',
  help: "Resolves as another device, without the player's saved choices",
  complete: firstArgument(({ game }) => [
    ...Object.entries(SAMPLE_DEVICES).map(([text, { renderer }]) => ({ text, help: renderer })),
    ...[...configOf(game().setup()).profiles.values()].map(({ name }) => ({ text: name, help: 'Profile' })),
  ]),
  run(words, context) {
    const game = context.game();
    if (!words.length) return describeDevice(game);
    const emulation = emulationOf(words.join(' '), configOf(game.setup()), game.id);
    return change({ type: 'emulate', emulation }, describeDevice, context);
  },
};

export const restore: ShellCommand = {
  name: 'dp.Override.Restore',
  help: 'Goes back to the real device',
  run: (_, context) => change({ type: 'emulate' }, describeDevice, context),
};
