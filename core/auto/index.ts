export type { Auto, AutoOptions, AutoStatus, Bounds, Measured, Prices } from './api.ts';
export { findAuto, startAuto } from './start-auto.ts';
