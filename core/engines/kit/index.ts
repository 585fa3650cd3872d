export * from './adapter.ts';
export * from './cvars.ts';
export * from './loans.ts';
export * from './loop.ts';
export * from './pixel-ratio.ts';
export * from './tags.ts';
