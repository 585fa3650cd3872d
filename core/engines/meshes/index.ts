// What dynamic instancing and levels of detail are in every engine.
export * from './batches.ts';
export * from './levels.ts';
export * from './pixel-error.ts';
export * from './shape.ts';
