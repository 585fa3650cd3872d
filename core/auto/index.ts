export type { Auto, AutoOptions, AutoStatus, Bounds, Prices } from './api.ts';
export { findAuto, startAuto } from './start-auto.ts';
