import { SLOTS } from './layout.ts';
import type { Texture } from './texture.ts';

/** A run of records that one draw call can take. */
export class Batch {
  count = 0;
  multiply = false;
  /** Entries from `slots` on are left over from earlier frames: emptying an array would free its storage. */
  readonly textures: Texture[] = [];
  slots = 0;

  /** The texture's slot, given to it now if need be, or -1 if they are all taken. */
  slotFor(texture: Texture): number {
    for (let slot = 0; slot < this.slots; slot++) if (this.textures[slot] === texture) return slot;
    if (this.slots === SLOTS) return -1;
    this.textures[this.slots] = texture;
    return this.slots++;
  }
}

/** A layer's batches in drawing order, pooled from frame to frame. */
export class Batches {
  readonly pool: Batch[] = [];
  length = 0;

  add(multiply: boolean): Batch {
    const batch = (this.pool[this.length++] ??= new Batch());
    batch.count = batch.slots = 0;
    batch.multiply = multiply;
    return batch;
  }

  trim(): void {
    this.pool.length = this.length;
  }
}
