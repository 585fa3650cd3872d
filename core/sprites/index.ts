// The folder reads from the top down, and a file imports only those below it:
//
//   batcher    makes textures and layers
//   layer      is filled, ended and rendered
//   renderer   turns batches into draw calls, with the objects of `gpu` and the code of `shaders`
//   planner    sorts records and divides them into batches, with `depth-sort` and `overlap-grid`
//   arrays     writes records in bulk, for `drawMany`
//   records    are sprites as the GPU reads them: the hot path, with `angle`
//   sprite     is what a game sets, with its rarer fields packed for the record
//   sheet      cuts a texture as TexturePacker or Aseprite says, and is an entry of its own, with `aseprite`
//   texture    is a picture and its frames
export { Batcher } from './batcher.ts';
export { Camera, type Point } from './camera.ts';
export type { Layer, LayerOptions, Order } from './layer.ts';
export type { BreakReason, SpriteStats } from './renderer.ts';
export { Sprite, type Blend, type SpriteArrays } from './sprite.ts';
export type { Filtering, Frame, Texture, TextureOptions, TextureSource } from './texture.ts';
