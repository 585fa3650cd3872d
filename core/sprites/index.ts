export { Batcher } from './batcher.ts';
export { Camera, type Point } from './camera.ts';
export type { Frame } from './frames.ts';
export type { Layer, LayerOptions, Order } from './layer.ts';
export { Sprite, type Blend, type SpriteArrays } from './sprite.ts';
export type { BreakReason, SpriteStats } from './stats.ts';
export type { Filtering, Texture, TextureOptions, TextureSource } from './texture.ts';
