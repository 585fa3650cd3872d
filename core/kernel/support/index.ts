export { isRecord, messageOf, sum } from './basics.ts';
export { IterableWeakMap } from './iterable-weak-map.ts';
export { intercept, patchMethod } from './patch.ts';
export { isCompatible, knownEngines, meetingPoint, PROTOCOL_VERSION, shared } from './shared.ts';
export { alignRows, capitalised, counted, grouped, showBytes, someOf } from './text.ts';
