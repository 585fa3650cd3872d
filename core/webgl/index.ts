export { findContext, hookContext, watchContexts, type AnyGl, type ScaledContext } from './contexts.ts';
export { DRAW_EXTENSIONS } from './draws.ts';
export { holdLayout } from './layout.ts';
export { sizeOfSource } from './resources.ts';
export type { Driver } from './scaler.ts';
export { isSameSize, type Size } from './state.ts';
export { webGlTexelBytes } from './texel-bytes.ts';
export { NO_LIMITS, type TextureLimits } from './texture-limits.ts';
