// Moves pixels between surfaces of different sizes, through scratch surfaces of its own.
import { createQuad } from './quad.ts';
import {
  COLOR_0,
  facesOf,
  RENDERBUFFER,
  Surface,
  TEXTURE_2D,
  whileBound,
  type Rectangle,
  type Size,
  type State,
} from './state.ts';
import { allocate, withoutBuffer } from './storage.ts';

/** A surface, and a framebuffer that has it. */
export interface Mount {
  surface: Surface;
  framebuffer: WebGLFramebuffer | null;
}

export interface Resampler {
  /** Runs work that binds framebuffers and sets the viewport, with no scissor, and then restores the game's. */
  aside(work: () => void): void;
  /** A surface without samples, which lasts as long as every frame asks for it. */
  scratch(like: Pick<Surface, 'kind' | 'format'>, size: Size, attachment?: number, index?: number): Mount;
  /** Fills `to` with a part of `from`, by default all of it. Nothing is clipped, which WebKit gets wrong. */
  stretch(from: Mount, to: Mount, filter: number, mask?: number, part?: Rectangle): void;
  /** Changes a surface's real size and samples. It keeps its content, unless it has samples. */
  resize(this: void, surface: Surface, size: Size, samples?: number): void;
  /** Gives a surface its own size back, before something is done to it that counts on that. */
  restore(this: void, surface: Surface | undefined): void;
  /** The texels of one face of an RGBA texture. */
  read(texture: Surface, face: number): Uint8Array;
  /** Frees the scratch surfaces that have not been used since the last call. */
  sweep(): void;
  /** For a context that has been lost. */
  forget(): void;
}

const DEPTH_ATTACHMENT = 0x8d00;
const STENCIL_ATTACHMENT = 0x8d20;
const DEPTH_STENCIL_ATTACHMENT = 0x821a;
/** The buffers that a blit has to name for each attachment point, colour apart. */
export const DEPTH_MASKS = new Map([
  [DEPTH_ATTACHMENT, 0x100],
  [STENCIL_ATTACHMENT, 0x400],
  [DEPTH_STENCIL_ATTACHMENT, 0x500],
]);

export function createResampler(state: State): Resampler {
  const { raw, isWebGl2 } = state;
  const scratches = new Map<string, Mount & { isUsed: boolean }>();
  let drawQuad: ReturnType<typeof createQuad> | undefined;

  function mount(surface: Surface, attachment: number, face = surface.kind): Mount {
    const framebuffer = raw.createFramebuffer();
    raw.bindFramebuffer(raw.FRAMEBUFFER, framebuffer);
    if (face === RENDERBUFFER) raw.framebufferRenderbuffer(raw.FRAMEBUFFER, attachment, face, surface.object);
    else raw.framebufferTexture2D(raw.FRAMEBUFFER, attachment, face, surface.object, 0);
    return { surface, framebuffer };
  }

  function aside(work: () => void): void {
    if (raw.isContextLost()) return;
    const isScissored = raw.isEnabled(raw.SCISSOR_TEST);
    raw.disable(raw.SCISSOR_TEST);
    work();
    if (isScissored) raw.enable(raw.SCISSOR_TEST);
    raw.bindFramebuffer(raw.FRAMEBUFFER, state.drawTo.object);
    if (isWebGl2) raw.bindFramebuffer(raw.READ_FRAMEBUFFER, state.readFrom.object);
    state.isPassStale = true;
  }

  function scratch(like: Pick<Surface, 'kind' | 'format'>, size: Size, attachment = COLOR_0, index = 0): Mount {
    const { width, height } = size;
    const kind = like.kind === RENDERBUFFER ? RENDERBUFFER : TEXTURE_2D;
    const key = [kind, like.format, width, height, attachment, index].join();
    let known = scratches.get(key);
    if (!known) {
      const surface = new Surface(kind === RENDERBUFFER ? raw.createRenderbuffer() : raw.createTexture(), kind);
      Object.assign(surface, { format: like.format, isNearest: true });
      Object.assign(surface.real, { width, height });
      allocate(state, surface);
      if (kind === TEXTURE_2D) whileBound(raw, surface, makeSampleable);
      scratches.set(key, (known = { ...mount(surface, attachment), isUsed: true }));
    }
    known.isUsed = true;
    return known;
  }

  function makeSampleable(): void {
    for (const name of [raw.TEXTURE_MIN_FILTER, raw.TEXTURE_MAG_FILTER])
      raw.texParameteri(TEXTURE_2D, name, raw.NEAREST);
    for (const name of [raw.TEXTURE_WRAP_S, raw.TEXTURE_WRAP_T]) raw.texParameteri(TEXTURE_2D, name, raw.CLAMP_TO_EDGE);
  }

  function stretch(from: Mount, to: Mount, filter: number, mask?: number, given?: Rectangle): void {
    const part = given ?? [0, 0, from.surface.real.width, from.surface.real.height];
    const { width, height } = to.surface.real;
    raw.bindFramebuffer(raw.FRAMEBUFFER, to.framebuffer);
    if (isWebGl2) {
      raw.bindFramebuffer(raw.READ_FRAMEBUFFER, from.framebuffer);
      raw.blitFramebuffer(...part, 0, 0, width, height, mask ?? raw.COLOR_BUFFER_BIT, filter);
    } else {
      raw.viewport(0, 0, width, height);
      (drawQuad ??= createQuad(raw))(from.surface, part, filter);
    }
  }

  function resize(surface: Surface, size: Size, samples = 0): void {
    const mask = DEPTH_MASKS.get(surface.attachment);
    const point = mask ? surface.attachment : COLOR_0;
    // Floats of 32 bits need an extension to be filtered, and a renderbuffer may hold them.
    const [, , type = raw.FLOAT] = surface.format!;
    const filter = mask || surface.isNearest || type === raw.FLOAT ? raw.NEAREST : raw.LINEAR;
    const canCopy = isWebGl2 ? !samples && !surface.real.samples : !mask && surface.kind === TEXTURE_2D;
    aside(() => {
      const mounts = canCopy ? facesOf(surface).map((face) => mount(surface, point, face)) : [];
      const copies = mounts.map((face, index) => {
        const copy = scratch(surface, size, point, index);
        stretch(face, copy, filter, mask);
        return copy;
      });
      Object.assign(surface.real, { width: size.width, height: size.height, samples });
      allocate(state, surface);
      mounts.forEach((face, index) => {
        stretch(copies[index]!, face, raw.NEAREST, mask);
        raw.deleteFramebuffer(face.framebuffer);
      });
      if (surface.hasGeneratedMipmaps || (surface.levels > 1 && filter === raw.LINEAR))
        whileBound(raw, surface, () => raw.generateMipmap(surface.kind));
    });
    // A game that draws on demand may not end another frame for long.
    scratches.forEach(free);
  }

  function free({ surface, framebuffer }: Mount, key: string): void {
    raw.deleteFramebuffer(framebuffer);
    if (surface.kind === RENDERBUFFER) raw.deleteRenderbuffer(surface.object);
    else raw.deleteTexture(surface.object);
    scratches.delete(key);
  }

  function freeIfUnused(known: Mount & { isUsed: boolean }, key: string): void {
    if (!known.isUsed) free(known, key);
    known.isUsed = false;
  }

  return {
    aside,
    scratch,
    stretch,
    resize,
    restore(surface) {
      if (surface?.format && surface.isScaled) resize(surface, surface, surface.real.samples);
    },
    read(texture, face) {
      const { width, height } = texture.real;
      const texels = new Uint8Array(4 * width * height);
      aside(() => {
        const { framebuffer } = mount(texture, COLOR_0, face);
        withoutBuffer(state, raw.PIXEL_PACK_BUFFER, () =>
          raw.readPixels(0, 0, width, height, raw.RGBA, raw.UNSIGNED_BYTE, texels),
        );
        raw.deleteFramebuffer(framebuffer);
      });
      return texels;
    },
    sweep: () => scratches.forEach(freeIfUnused),
    forget() {
      scratches.clear();
      drawQuad = undefined;
    },
  };
}
