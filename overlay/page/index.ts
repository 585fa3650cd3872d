// The cvars that the overlay itself can carry out, on a page that has never heard of them.
import { requireCvar, type Catalog } from '../../core/config/catalog.ts';
import type { Entry } from '../../core/config/entry.ts';
import { builtInCvars, SCREEN_PERCENTAGE } from '../../core/cvars/built-in.ts';
import type { Declaration } from '../../core/cvars/declare.ts';
import { keyOf } from '../../core/cvars/names.ts';
import { parseValue } from '../../core/cvars/values.ts';
import type { Change, CvarState } from '../../core/protocol.ts';
import type { Settings } from '../console/settings.ts';
import { hookAnisotropy } from './anisotropy.ts';
import { hookFrameCap } from './frame-cap.ts';
import { createPixelRatioScale } from './pixel-ratio.ts';

export interface PageSettings extends Settings {
  /** Unsets them all, which restores the page. */
  reset(this: void): void;
  /** Told of every write. */
  onChange?(changes: Change[]): void;
}

interface Lever {
  declaration: Declaration<number>;
  pull(value: number): void;
  entry?: Entry;
}

export function createPageSettings(): PageSettings {
  const levers: Record<string, Lever> = {
    't.MaxFPS': { declaration: builtInCvars['t.MaxFPS'], pull: hookFrameCap() },
    [SCREEN_PERCENTAGE]: {
      declaration: {
        ...builtInCvars[SCREEN_PERCENTAGE],
        help: 'Scales the pixel ratio that the page sees, in percent',
      },
      pull: createPixelRatioScale(),
    },
    'r.MaxAnisotropy': { declaration: builtInCvars['r.MaxAnisotropy'], pull: hookAnisotropy() },
  };
  const catalog: Catalog = new Map(
    Object.entries(levers).map(([name, { declaration }]) => [keyOf(name), { name, declaration }]),
  );

  function stateOf(name: string): CvarState {
    const { declaration, entry } = levers[name]!;
    const initial: Entry = { name, value: declaration.default, layer: 'default', source: 'default' };
    return { name, value: (entry ?? initial).value, stack: entry ? [entry, initial] : [initial] };
  }

  function set(name: string, value?: Entry['value']): Change[] {
    const from = stateOf(name).value;
    levers[name]!.entry = value === undefined ? undefined : { name, value, layer: 'console', source: 'console' };
    const { value: to, stack } = stateOf(name);
    if (to === from) return [];
    levers[name]!.pull(to as number);
    return [{ name, from, to, cause: stack[0] }];
  }

  const settings: PageSettings = {
    catalog,
    stateOf,
    async write(values) {
      const checked = Object.entries(values).map(([name, written]) => {
        const known = requireCvar(catalog, name);
        const { value, error } = written === null ? {} : parseValue(known, written);
        if (error) throw new Error(error);
        return { name: known.name, value };
      });
      const changes = checked.flatMap(({ name, value }) => set(name, value));
      settings.onChange?.(changes);
      return changes;
    },
    reset: () => Object.keys(levers).forEach((name) => set(name)),
  };
  return settings;
}
