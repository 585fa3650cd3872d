export { readDevice, readDeviceModel, watchDevice, type GpuSource } from './browser.ts';
export { is4K, mergeFacts, type DeviceFacts, type Display, type Power } from './facts.ts';
export { wordsOf, type Confidence } from './gpu.ts';
export { detectTier, type GpuScore, type GpuScores, type TierVerdict } from './tier.ts';
