// Every word of the settings screen, so that a game can translate it.
import { isGroupName } from '../../kernel/config/index.ts';
import { levelLabel, QUALITY_TIER, SCREEN_PERCENTAGE, type CvarValue } from '../../kernel/cvars/index.ts';
import { capitalised } from '../../kernel/support/index.ts';

const ENGLISH = {
  title: 'Settings',
  close: 'Close',
  auto: 'Auto',
  on: 'On',
  off: 'Off',
  noLimit: 'No limit',
  reset: 'Reset {name}',
  resetAll: 'Reset all',
  erased: 'Your earlier choices were cleared.',
  undo: 'Undo',
  copyReport: 'Copy device report',
  copied: 'Copied.',
  copyByHand: 'The browser refused the clipboard. Copy the report from here:',
  custom: 'Custom.',
  now: 'Now {levels}, at {percentage}% resolution.',
  levelRange: '{lowest} to {highest}',
  locked: 'Locked by {holder}.',
  held: '{name} is {value}, set by {holder}.',
  heldByAuto: 'Auto has it at {percentage}%.',
  needsRestart: 'Takes effect after a restart.',
  invalid: 'That value does not fit.',
  byLink: 'the link',
  byGame: 'the game',
  byTools: "the developer's tools",
};

/** What a player calls the groups that Unreal and the adapters have, and what each one changes. */
const WELL_KNOWN: Record<string, [name: string, help?: string]> = {
  'r.QualityTier': ['Quality'],
  't.MaxFPS': ['Frame rate', 'A lower limit saves the battery.'],
  'sg.ResolutionQuality': ['Resolution', 'How sharp the picture is.'],
  'sg.ViewDistanceQuality': ['View distance', 'How much is drawn far away.'],
  'sg.AntiAliasingQuality': ['Smoothing', 'Softens jagged edges.'],
  'sg.ShadowQuality': ['Shadows', 'How fine shadows are.'],
  'sg.PostProcessQuality': ['Screen effects', 'Glow, blur and the like.'],
  'sg.TextureQuality': ['Textures', 'The detail on surfaces.'],
  'sg.EffectsQuality': ['Effects', 'Particles and small details.'],
  'sg.FoliageQuality': ['Foliage', 'How thickly plants grow.'],
  'sg.ShadingQuality': ['Shading', 'How surfaces take the light.'],
};

export type Labels = Partial<typeof ENGLISH> & {
  /** By the name of a cvar or group. */
  names?: Record<string, string>;
  help?: Record<string, string>;
  /** By the English label, such as `Low`, or an enum's value. */
  values?: Record<string, string>;
};

export interface Words {
  say(label: keyof typeof ENGLISH, parts?: Record<string, string | number>): string;
  nameOf(cvar: string): string;
  helpOf(cvar: string, declared?: string): string;
  valueOf(cvar: string, value: CvarValue): string;
}

/** `r.ShowHitbox` is "Show hitbox". */
const spelledOut = (cvar: string): string =>
  cvar
    .replace(/^\w+\.|(\w)Quality$/g, '$1')
    .replace(/([a-z])[._]?([A-Z])(?=[a-z])/g, (_, end: string, start: string) => `${end} ${start.toLowerCase()}`);

function englishFor(cvar: string, value: number | string): string {
  if (isGroupName(cvar)) return levelLabel(value as number, cvar);
  if (cvar === QUALITY_TIER) return capitalised(`${value}`);
  return cvar === SCREEN_PERCENTAGE ? `${value}%` : `${value}`;
}

export function wordsFrom(labels: Labels = {}): Words {
  const words: Words = {
    say: (label, parts = {}) =>
      (labels[label] ?? ENGLISH[label]).replace(/\{(\w+)\}/g, (whole, key: string) => `${parts[key] ?? whole}`),
    nameOf: (cvar) => labels.names?.[cvar] ?? WELL_KNOWN[cvar]?.[0] ?? spelledOut(cvar),
    // A game that has translated a name would not want English help beneath it.
    helpOf: (cvar, declared = '') =>
      labels.help?.[cvar] ?? (labels.names?.[cvar] ? '' : cvar in WELL_KNOWN ? (WELL_KNOWN[cvar]![1] ?? '') : declared),
    valueOf(cvar, value) {
      if (typeof value === 'boolean') return words.say(value ? 'on' : 'off');
      if (cvar === 't.MaxFPS' && !value) return words.say('noLimit');
      const english = englishFor(cvar, value);
      return labels.values?.[english] ?? english;
    },
  };
  return words;
}
