// What the adapters are made of, for writing another. docs/adapter-kit.md has a whole one.
export { intercept } from '../support/index.ts';
export { attachTo, reportUnsupported, undoAll, type Quality, type Undo } from './adapter.ts';
export {
  adapterCvars,
  detailFeature,
  filterFeature,
  levelsOf,
  particleFeature,
  shadowFeature,
  type AdapterCvars,
  type Feature,
} from './cvars.ts';
export { hold, holdOff, Loans } from './loans.ts';
export { followLoop, type Loop } from './loop.ts';
export { governPixelRatio, type PixelRatio, type Surface } from './pixel-ratio.ts';
export { createTags, type Tag, type Tags } from './tags.ts';
