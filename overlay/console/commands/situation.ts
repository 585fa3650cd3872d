// Commands that change where the game believes it is running.
import { emulationOf, SAMPLE_DEVICES } from '../../../core/devtools/emulation/index.ts';
import { ask, statesOf } from '../../../core/devtools/inspect/index.ts';
import { didYouMean, keyOf, quoted } from '../../../core/kernel/cvars/index.ts';
import type { Request, Runtime } from '../../../core/kernel/runtime/index.ts';
import { printChanges } from '../describe.ts';
import type { ShellCommand, ShellContext } from '../shell.ts';

async function change(request: Request, describe: (game: Runtime) => string, context: ShellContext): Promise<void> {
  const game = context.game();
  const { changes } = await ask(game, request);
  context.print(describe(game));
  printChanges(changes, context);
}

function describeState(game: Runtime): string {
  const { situation, forced, emulation } = game.snapshot();
  const unforced = emulation?.state === undefined ? "the game's own" : 'emulated';
  const whose = forced.state === undefined ? unforced : 'forced';
  return `The state is ${situation.state ?? 'none'} (${whose}).`;
}

export const state: ShellCommand = {
  name: 'state',
  help: 'Forces a game state, and with it the +State profiles',
  parameters: [
    {
      name: 'name|none|reset',
      optional: true,
      rest: 'phrase',
      suggest: ({ game }) => [...statesOf(game().config()), 'none', 'reset'],
    },
  ],
  run([typed], context) {
    const game = context.game();
    const states = statesOf(game.config());
    const known = states.length ? `The profiles know ${states.join(', ')}.` : 'No profile has a +State variant.';
    if (typed === undefined) return `${describeState(game)} ${known}`;

    const wanted = typed.replace(/^\+/, '');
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
  help: "Resolves as another device, without the player's saved choices",
  parameters: [
    {
      name: 'profile|device|report',
      optional: true,
      rest: 'phrase',
      suggest: ({ game }) => [
        ...Object.entries(SAMPLE_DEVICES).map(([text, { renderer }]) => ({ text, help: renderer })),
        ...[...game().config().profiles.values()].map(({ name }) => ({ text: name, help: 'Profile' })),
      ],
    },
  ],
  run([target], context) {
    const game = context.game();
    if (target === undefined) return describeDevice(game);
    const emulation = emulationOf(target, game.config(), game.id);
    return change({ type: 'emulate', emulation }, describeDevice, context);
  },
};

export const restore: ShellCommand = {
  name: 'dp.Override.Restore',
  help: 'Goes back to the real device',
  run: (_args, context) => change({ type: 'emulate' }, describeDevice, context),
};
