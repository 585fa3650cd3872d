// What set off an apply, told from its inputs before and after. A value's own cause cannot say: when a state ends, the
// entry that takes over has been there all along.
import { layerTitle, RUNTIME_LAYERS } from '../../core/kernel/config/index.ts';
import { QUALITY_TIER } from '../../core/kernel/cvars/index.ts';
import type { Setup, Snapshot } from '../../core/kernel/runtime/index.ts';
import { someOf } from '../../core/kernel/support/index.ts';

export interface Inputs {
  setup: Setup;
  snapshot: Snapshot;
}

const MAX_NAMES = 3;

const phrase = (words: string, names: string[]): string[] =>
  names.length ? [`${words} ${someOf(names, MAX_NAMES)}`] : [];

const moved = (what: string, from = 'none', to = 'none'): string[] => (from === to ? [] : [`${what} ${from} → ${to}`]);

function configChanges(before: Setup, after: Setup): string[] {
  const lacking = ({ files }: Setup, other: Setup): string[] =>
    files.flatMap(({ name, text }) =>
      other.files.some((file) => file.name === name && file.text === text) ? [] : name,
    );
  const names = new Set([...lacking(after, before), ...lacking(before, after)]);
  if (names.size) return phrase('Changed', [...names]);
  return Object.keys(before.cvars).length === Object.keys(after.cvars).length ? [] : ['The declarations changed'];
}

function deviceOf({ emulation }: Snapshot): string {
  const { name = 'real', profile = name } = emulation ?? {};
  return name === profile ? name : `${name} as ${profile}`;
}

function deviceChanges(
  { situation: { device: before } }: Snapshot,
  { situation: { device: after } }: Snapshot,
): string[] {
  const [from, to] = [before, after].map(({ display }) => display && `${display.width}×${display.height}`);
  const named = [...moved('Display', from, to), ...moved('Power', before.power, after.power)];
  return named.length || JSON.stringify(before) === JSON.stringify(after) ? named : ["The device's facts changed"];
}

function writes(before: Snapshot, after: Snapshot): string[] {
  const all = RUNTIME_LAYERS.filter((layer) => layer !== 'measure').map((layer) => {
    const [was, is] = [before, after].map(
      ({ overrides }) =>
        new Map(overrides.filter((one) => one.layer === layer).map(({ name, value }) => [name, value])),
    );
    const set = [...is!.keys()].filter((name) => was!.get(name) !== is!.get(name));
    return { layer, set, unset: [...was!.keys()].filter((name) => !is!.has(name)) };
  });
  // A pick takes Auto's and the code's entries out of force, or gives them back, which is not their doing.
  const picks = all.filter(({ set, unset }) => [...set, ...unset].includes(QUALITY_TIER));
  return (picks.length ? picks : all).flatMap(({ layer, set, unset }) => [
    ...phrase(`${layerTitle(layer)} set`, set),
    ...phrase(`${layerTitle(layer)} unset`, unset),
  ]);
}

export const isMeasuring = ({ snapshot }: Inputs): boolean =>
  snapshot.overrides.some(({ layer }) => layer === 'measure');

/** A measurement's steps are left out. */
export function triggerBetween({ setup, snapshot: before }: Inputs, { setup: next, snapshot: after }: Inputs): string {
  if (before.resets !== after.resets) return 'Reset';
  // An emulation brings its own facts, state and entries.
  if (before.emulation !== after.emulation) return `Device ${deviceOf(before)} → ${deviceOf(after)}`;
  return [
    ...(setup === next ? [] : configChanges(setup, next)),
    ...moved('State', before.situation.state, after.situation.state),
    ...deviceChanges(before, after),
    ...writes(before, after),
  ].join('; ');
}
