export type BreakReason = 'layer' | 'textures' | 'blend' | 'unbatched';

/** Totals since `batcher.resetStats()`. */
export type SpriteStats = {
  sprites: number;
  draws: number;
  spritesPerDraw: number;
  /** Sent to the GPU: sprites, pictures, frames and indices. */
  bytes: number;
  /** Why each draw after the first could not be part of the one before. */
  breaks: Record<BreakReason, number>;
};

export function createStats(): SpriteStats {
  return {
    sprites: 0,
    draws: 0,
    spritesPerDraw: 0,
    bytes: 0,
    breaks: { layer: 0, textures: 0, blend: 0, unbatched: 0 },
  };
}

export function resetStats(stats: SpriteStats): void {
  const { breaks } = stats;
  stats.sprites = stats.draws = stats.spritesPerDraw = stats.bytes = 0;
  breaks.layer = breaks.textures = breaks.blend = breaks.unbatched = 0;
}
