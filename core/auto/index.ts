export type { Auto, AutoOptions, AutoStatus, Bounds, Prices } from './api.ts';
export { findAuto, startAuto } from './governor.ts';
