export { activeSuffixes, extendChain, MAX_CHAIN } from './chain.ts';
export { ruleSources, type RuleVerdict } from './matching.ts';
export { resolve, type Override, type Resolution } from './resolve.ts';
export { selectProfiles, type Selection, type Situation } from './selection.ts';
export { isLoweredByVariant, scalesWithTier } from './tier-pick.ts';
export { DISPLAY_4K, expandVariant, isVariant, plainName } from './variant.ts';
