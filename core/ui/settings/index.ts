export type { Labels } from './labels.ts';
export { openSettings, type SettingsOptions } from './screen.ts';
