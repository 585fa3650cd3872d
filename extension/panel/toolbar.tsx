import type { VNode } from 'preact';
import { emulationOf, SAMPLE_DEVICES } from '../../core/devtools/emulation/index.ts';
import { consoleEntriesOf, experimentsOf, statesOf } from '../../core/devtools/inspect/index.ts';
import { namesIn } from '../../core/kernel/config/index.ts';
import { QUALITY_TIER, TIERS } from '../../core/kernel/cvars/index.ts';
import type { Display, Power } from '../../core/kernel/device/index.ts';
import type { Emulation, Forced } from '../../core/kernel/runtime/index.ts';
import { messageOf } from '../../core/kernel/support/index.ts';
import type { Game } from './model/game.ts';
import { Check, Choice, type Option } from './parts/controls.tsx';
import { drawer, perform, refusal, type Drawer } from './ui.ts';

const DISPLAYS = ['1280×720', '1920×1080', '2560×1440', '3840×2160'];
// Neither can be the name of a state or a profile, which are trimmed.
const NO_STATE = ' none';
const REPORT = ' report';

const sizeOf = (display?: Display): string => (display ? `${display.width}×${display.height}` : '');

function displayOf(size: string): Display | undefined {
  const [width, height] = size.split('×').map(Number);
  return width && height ? { width, height } : undefined;
}

interface SwitchProps {
  label: string;
  /** The override. Empty if there is none. */
  value: string | undefined;
  /** The value without an override. */
  real: string | undefined;
  options: readonly Option[];
  onChoose(this: void, value: string): void;
}

function Switch({ value = '', real = 'unknown', options, ...choice }: SwitchProps): VNode {
  // The console can ask for what the list does not offer.
  const listed = !value || options.some((option) => (typeof option === 'string' ? option : option[0]) === value);
  const all = [['', value ? 'No override' : `(${real})`] as const, ...options, ...(listed ? [] : [value])];
  return <Choice {...choice} value={value} active={value !== ''} options={all} />;
}

/** Stands another device, profile, tier, state, display or power source in for the real one. */
export function Switches({ game }: { game: Game }): VNode {
  const { config, situation, selection, forced, emulation } = game;
  const force = <Fact extends keyof Forced>(fact: Fact, value: Forced[Fact]): void =>
    perform(game, { type: 'forceOne', fact, value });
  // A profile that is emulated alone comes with a typical display, which the Device menu must not show as a choice.
  const device = emulation?.name === emulation?.profile ? undefined : emulation;
  /** The device and the profile are chosen apart: a change to one keeps the other. */
  function emulate(on: Emulation | undefined, profile?: string): void {
    try {
      const alone = profile ? emulationOf(profile, config, game.id) : undefined;
      perform(game, { type: 'emulate', emulation: on ? { ...on, profile: alone?.profile } : alone });
    } catch (error) {
      refusal.value = messageOf(error);
    }
  }
  function chooseDevice(name: string): void {
    if (name === REPORT) drawer.value = { kind: 'emulate' };
    else
      emulate(
        name ? { name, device: SAMPLE_DEVICES[name as keyof typeof SAMPLE_DEVICES] } : undefined,
        emulation?.profile,
      );
  }
  return (
    <div class="bar switches" role="group" aria-label="Emulation">
      <Switch
        label="Device"
        value={device?.name}
        real={emulation?.device ? "the profile's" : 'real'}
        options={[...Object.keys(SAMPLE_DEVICES), [REPORT, 'A device report…']]}
        onChoose={chooseDevice}
      />
      <Switch
        label="Profile"
        value={emulation?.profile}
        real={selection.profile}
        options={[...namesIn(config.profiles)]}
        onChoose={(profile) => emulate(device, profile)}
      />
      <Switch
        label="Tier"
        value={consoleEntriesOf(game).some(({ name }) => name === QUALITY_TIER) ? game.tier : ''}
        real={game.tier}
        options={TIERS}
        onChoose={(tier) =>
          perform(game, { type: 'write', layer: 'console', values: { [QUALITY_TIER]: tier || null } })
        }
      />
      <Switch
        label="State"
        value={forced.state === '' ? NO_STATE : forced.state}
        real={situation.state ?? 'none'}
        options={[[NO_STATE, 'No state'], ...statesOf(config)]}
        onChoose={(state) => force('state', state === NO_STATE ? '' : state || undefined)}
      />
      <Switch
        label="Display"
        value={sizeOf(forced.display)}
        real={sizeOf(situation.device.display) || undefined}
        options={DISPLAYS}
        onChoose={(size) => force('display', displayOf(size))}
      />
      <Switch
        label="Power"
        value={forced.power}
        real={situation.device.power}
        options={['docked', 'battery']}
        onChoose={(power) => force('power', (power || undefined) as Power | undefined)}
      />
    </div>
  );
}

function Opener({ kind, children }: { kind: Exclude<Drawer['kind'], 'source'>; children: string }): VNode {
  return <button onClick={() => (drawer.value = { kind })}>{children}</button>;
}

/** What can be done with the experiments: the console's entries, the emulation and what is forced. */
export function Actions({ game }: { game: Game }): VNode {
  const count = experimentsOf(game).length;
  const reset = (): void => perform(game, { type: 'reset' });
  return (
    <div class="actions end">
      <button disabled={!count} title="Undoes every experiment. The player's saved choices stay." onClick={reset}>
        {count ? `Reset (${count})` : 'Reset'}
      </button>
      <Check
        label="Keep on reload"
        title="Keeps the experiments across reloads of this tab"
        checked={game.kept}
        onToggle={(keep) => perform(game, { type: 'keep', keep })}
      />
      <Opener kind="saved">{`Saved (${Object.keys(game.saved).length})`}</Opener>
      <Opener kind="save">Save</Opener>
      <Opener kind="ini">Copy as ini</Opener>
      <Opener kind="link">Copy link</Opener>
      <Opener kind="report">Copy device report</Opener>
    </div>
  );
}
