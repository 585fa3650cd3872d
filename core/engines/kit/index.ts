export { followLoop, type Loop } from '../../kernel/frames/index.ts';
export * from './adapter.ts';
export * from './context.ts';
export * from './cvars.ts';
export * from './loans.ts';
export * from './pictures.ts';
export * from './pixel-ratio.ts';
export * from './tags.ts';
