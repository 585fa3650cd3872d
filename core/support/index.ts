export { isRecord, messageOf, sum } from './basics.ts';
export { IterableWeakMap } from './iterable-weak-map.ts';
export { gateAnimationFrames, intercept, patchMethod, type Attempt } from './patch.ts';
