// Commands that change where the game believes it is running.
import { emulationOf, SAMPLE_DEVICES } from '../../../core/devtools/emulation/index.ts';
import { ask, statesOf } from '../../../core/devtools/inspect/index.ts';
import { didYouMean, keyOf, quoted } from '../../../core/kernel/cvars/index.ts';
import type { Request, Runtime } from '../../../core/kernel/runtime/index.ts';
import { printChanges } from '../describe.ts';
import { firstArgument, misuse, type ShellCommand, type ShellContext } from '../shell.ts';

async function change(request: Request, describe: (game: Runtime) => string, context: ShellContext): Promise<void> {
  const game = context.game();
  const { changes } = await ask(game, request);
  context.print(describe(game));
  printChanges(changes, context.print);
}

function describeState(game: Runtime): string {
  const { situation, forced, emulation } = game.snapshot();
  const unforced = emulation?.state === undefined ? "the game's own" : 'emulated';
  const whose = forced.state === undefined ? unforced : 'forced';
  return `The state is ${situation.state ?? 'none'} (${whose}).`;
}

export const state: ShellCommand = {
  name: 'state',
  usage: '[<name>|none|reset]',
  help: 'Forces a game state, and with it the +State profiles',
  complete: firstArgument(({ game }) => [...statesOf(game().config()), 'none', 'reset']),
  run(words, context) {
    const game = context.game();
    const states = statesOf(game.config());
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

function describeDevice(game: Runtime): string {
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
    ...[...game().config().profiles.values()].map(({ name }) => ({ text: name, help: 'Profile' })),
  ]),
  run(words, context) {
    const game = context.game();
    if (!words.length) return describeDevice(game);
    const emulation = emulationOf(words.join(' '), game.config(), game.id);
    return change({ type: 'emulate', emulation }, describeDevice, context);
  },
};

export const restore: ShellCommand = {
  name: 'dp.Override.Restore',
  help: 'Goes back to the real device',
  run(words, context) {
    if (words.length) throw misuse(restore);
    return change({ type: 'emulate' }, describeDevice, context);
  },
};
