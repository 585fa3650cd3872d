// What the adapters are made of, for writing another. docs/adapter-kit.md has a whole one.
export type { FrameListener, Frames } from '../kernel/frames/index.ts';
export { intercept } from '../kernel/support/index.ts';
export {
  adapterCvars,
  attachTo,
  createTags,
  detailFeature,
  filterFeature,
  followLoop,
  governPixelRatio,
  hold,
  holdOff,
  levelsOf,
  Loans,
  particleFeature,
  reportUnsupported,
  shadowFeature,
  undoAll,
  type AdapterCvars,
  type Feature,
  type Loop,
  type PixelRatio,
  type Quality,
  type Surface,
  type Tag,
  type Tags,
  type Undo,
} from './kit/index.ts';
