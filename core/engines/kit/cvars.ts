// The cvars that mean the same in every engine. A game may use several adapters, which then share them.
import type { ConfigFile } from '../../kernel/config/index.ts';
import { cvar, type CvarValue, type Declarations } from '../../kernel/cvars/index.ts';

/** Some cvars, and the ini text of their default levels. */
export interface Feature<D extends Declarations = Declarations> {
  cvars: D;
  levels: string;
  /** Those that give way to a game's own cvars of the same names. */
  yields?: string[];
}

/** What an adapter gives `quality.extend`, and a game exports for the checker. */
export interface AdapterCvars<D extends Declarations> {
  cvars: D;
  config: ConfigFile[];
  yields: string[];
}

type CvarsOf<Features> = Features extends [Feature<infer D>, ...infer Rest] ? D & CvarsOf<Rest> : Record<never, never>;

/** The ini text that gives each cvar its values at a group's Low, Medium, High and Epic. */
export function levelsOf(group: string, values: Record<string, [CvarValue, CvarValue, CvarValue, CvarValue]>): string {
  const linesAt = (level: number): string[] => Object.entries(values).map(([name, row]) => `${name}=${row[level]}\n`);
  return [0, 1, 2, 3].map((level) => `[${group}@${level}]\n${linesAt(level).join('')}`).join('');
}

/** `name` is the file that the tools show as the source of these levels. */
export function adapterCvars<Features extends Feature[]>(
  name: string,
  ...features: Features
): AdapterCvars<CvarsOf<Features>> {
  return {
    cvars: Object.assign({}, ...features.map(({ cvars }) => cvars)) as CvarsOf<Features>,
    config: [{ name, text: features.map(({ levels }) => levels).join('\n') }],
    yields: features.flatMap(({ yields }) => yields ?? []),
  };
}

export const FULL_DETAIL = 2;

export const detailFeature = {
  cvars: {
    'r.DetailMode': cvar.int(FULL_DETAIL, {
      min: 0,
      max: FULL_DETAIL,
      help: 'Objects tagged with a higher detail level are not drawn',
    }),
  },
  levels: levelsOf('EffectsQuality', { 'r.DetailMode': [0, 1, 2, 2] }),
};

export const filterFeature = {
  cvars: { 'r.FilterQuality': cvar.int(3, { min: 0, max: 3, help: 'Filters tagged with a higher level are off' }) },
  levels: levelsOf('PostProcessQuality', { 'r.FilterQuality': [0, 1, 2, 3] }),
};

export const shadowFeature = {
  cvars: {
    'r.Shadow.Enable': cvar.bool(true, { help: 'Whether lights may cast shadows' }),
    'r.Shadow.MaxResolution': cvar.int(0, { min: 0, help: 'Longest side of a shadow map; 0 is no limit' }),
  },
  levels: levelsOf('ShadowQuality', { 'r.Shadow.Enable': [0, 1, 1, 1], 'r.Shadow.MaxResolution': [512, 1024, 0, 0] }),
};

/** An emitter keeps this many particles at any density: so few are seen one by one, and cost little. */
export const FEW_PARTICLES = 16;

export const particleFeature = {
  cvars: {
    'r.ParticleDensity': cvar.float(1, { min: 0, max: 1, help: "The share of an emitter's particles that is drawn" }),
  },
  levels: levelsOf('EffectsQuality', { 'r.ParticleDensity': [0.5, 0.75, 1, 1] }),
};
