// What a game's frames cost, and what holds its memory.
import * as v from 'valibot';
import { count, text } from './schemas.ts';

export const MAX_RESOURCES = 50;

const figure = v.nullable(count);

export const load = v.object({
  figures: v.object({ drawCalls: figure, triangles: figure, memoryMiB: figure, megapixels: figure }),
  resources: v.pipe(
    v.array(
      v.object({
        kind: v.picklist(['texture', 'target', 'buffer']),
        name: text,
        size: text,
        format: text,
        bytes: count,
      }),
    ),
    v.maxLength(MAX_RESOURCES),
  ),
});

export type Load = v.InferOutput<typeof load>;

/** A texture, a render target or a buffer. */
export interface Resource {
  kind: 'texture' | 'target' | 'buffer';
  /** Its label, its file, or what a shader calls it. Empty if nothing names it. */
  name: string;
  /** Such as `1024×1024`, or `512×512 of 2048×2048` where a limit has shrunk it. Empty for a buffer. */
  size: string;
  /** Such as `RGBA8`, or what a buffer holds. */
  format: string;
  /** Estimated, with mipmaps and samples. */
  bytes: number;
}
