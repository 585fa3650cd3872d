import { cvar } from './declare.ts';

/** A tier's index is the level that it gives every group. */
export const TIERS = ['low', 'medium', 'high', 'epic'] as const;
export type Tier = (typeof TIERS)[number];

export const LEVEL_NAMES = ['Low', 'Medium', 'High', 'Epic', 'Cine'] as const;
export const CINE = 4;

export const QUALITY_TIER = 'r.QualityTier';
export const SCREEN_PERCENTAGE = 'r.ScreenPercentage';
export const RESOLUTION_QUALITY = 'sg.ResolutionQuality';
export const MIN_PERCENTAGE = 10;
export const MAX_PERCENTAGE = 400;

/** From 10 up, `sg.ResolutionQuality` is no level but a value for `r.ScreenPercentage`. */
export const isPercentage = (group: string, level: number): boolean =>
  group === RESOLUTION_QUALITY && level >= MIN_PERCENTAGE;

/** Such as `Medium`, or `75%`. A level above Cine has only its number. */
export const levelLabel = (level: number, group = ''): string =>
  isPercentage(group, level) ? `${level}%` : (LEVEL_NAMES[level] ?? `${level}`);

const limit = (what: string): { min: number; help: string } => ({ min: 0, help: `Limit of ${what}; 0 is none` });

export const builtInCvars = {
  [QUALITY_TIER]: cvar.enum('epic', { values: TIERS, player: true, help: 'The tier in force' }),
  [SCREEN_PERCENTAGE]: cvar.float(100, { min: 1, max: MAX_PERCENTAGE, help: 'Scene size in percent' }),
  'r.MaxMegapixels': cvar.float(0, limit('scene megapixels')),
  'r.MaxDPR': cvar.float(0, limit('scene pixel ratio')),
  'r.MaxAnisotropy': cvar.int(16, { min: 0, help: 'Limit of anisotropic filtering; 0 and 1 are off' }),
  'r.MaxTextureSize': cvar.int(0, limit('texture size')),
  't.MaxFPS': cvar.float(0, limit('frame rate')),
};

export type TierDefaults = Record<'r.MaxMegapixels' | 'r.MaxDPR' | 'r.MaxAnisotropy' | 'r.MaxTextureSize', number>;

export function tierDefaults(tier: Tier, handheld: boolean): TierDefaults {
  const level = TIERS.indexOf(tier);
  return {
    'r.MaxMegapixels': (handheld ? [0.5, 0.9, 1.5, 2.1] : [0.9, 2.1, 0, 0])[level]!,
    'r.MaxDPR': [1.5, 2, 0, 0][level]!,
    'r.MaxAnisotropy': [1, 4, 8, 16][level]!,
    'r.MaxTextureSize': [1024, 2048, 0, 0][level]!,
  };
}
