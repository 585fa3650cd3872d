// Follows what the game allocates, binds and attaches. All of it starts at the game's own size.
import { forward, type Methods } from './layer.ts';
import { DEPTH_MASKS, type Resampler } from './resampler.ts';
import { keepForNow } from './sizing.ts';
import {
  boundSurface,
  CUBE_MAP,
  invalidate,
  kindOf,
  mipmapCount,
  RENDERBUFFER,
  surfaceOf,
  TEXTURE_2D,
  type Framebuffer,
  type Gl,
  type Size,
  type State,
  type Surface,
} from './state.ts';
import { allocate, sizedFormat } from './storage.ts';

/** The size of an image, a canvas, a video or one of its frames. */
export function sizeOfSource(source: object): Size {
  const sides = source as Record<string, number | undefined>;
  return {
    width: sides.naturalWidth ?? sides.videoWidth ?? sides.displayWidth ?? sides.width ?? 0,
    height: sides.naturalHeight ?? sides.videoHeight ?? sides.displayHeight ?? sides.height ?? 0,
  };
}

/** RED_INTEGER, RG_INTEGER, RGB_INTEGER and RGBA_INTEGER. Such a texture holds no picture. */
const INTEGER_FORMATS = [0x8d94, 0x8228, 0x8d98, 0x8d99];

export interface Resources {
  methods: Methods;
  /** Reads the bindings from the context: one that is not new, or one that has been restored. */
  readBindings(): void;
}

export function watchResources(gl: Gl, state: State, { restore }: Resampler): Resources {
  const { raw, textures } = state;
  const native = Object.getPrototypeOf(gl) as Gl;
  const screen = state.drawTo;
  const framebuffers = new WeakMap<WebGLFramebuffer, Framebuffer>();
  /** The last level of each texture that stands in for an immutable one. */
  const lastLevels = new WeakMap<Surface, number>();
  const filters = new WeakMap<WebGLSampler, { isNearest: boolean }>();
  let unit = 0;

  function framebufferOf(object: WebGLFramebuffer | null, isForeign = true): Framebuffer {
    if (!object) return screen;
    let known = framebuffers.get(object);
    if (!known)
      framebuffers.set(object, (known = { object, attachments: new Map(), surfaces: [], hasDepth: false, isForeign }));
    return known;
  }

  function setAttachment(framebuffer: Framebuffer, attachment: number, surface: Surface | undefined): void {
    const { attachments } = framebuffer;
    if (framebuffer === screen || attachments.get(attachment) === surface) return;
    if (surface) attachments.set(attachment, surface);
    else attachments.delete(attachment);
    const points = [...attachments.keys()].sort(
      (a, b) => Number(DEPTH_MASKS.has(a)) - Number(DEPTH_MASKS.has(b)) || a - b,
    );
    framebuffer.surfaces = points.map((point) => attachments.get(point)!);
    framebuffer.hasDepth = points.some((point) => DEPTH_MASKS.has(point));
    invalidate(state);
  }

  function attach(target: number, attachment: number, object: object | null, kind: number, isWhole: boolean): void {
    const framebuffer = target === raw.READ_FRAMEBUFFER ? state.readFrom : state.drawTo;
    const surface = object ? surfaceOf(state, object, kind) : undefined;
    setAttachment(framebuffer, attachment, surface);
    if (!surface) return;
    surface.attachment = attachment;
    if (isWhole && !framebuffer.isForeign) return;
    surface.keep(isWhole ? 'is in a framebuffer that was not seen being made' : 'is drawn by faces, layers or levels');
    restore(surface);
  }

  function release(object: object | null): void {
    const surface = object && state.surfaces.get(object);
    if (!surface) return;
    surface.format = undefined;
    for (const framebuffer of [state.drawTo, state.readFrom]) {
      for (const [point, attached] of framebuffer.attachments) {
        if (attached === surface) setAttachment(framebuffer, point, undefined);
      }
    }
    for (let at; (at = textures.indexOf(surface)) >= 0;) textures[at] = undefined;
  }

  const onTexture = (name: 'texParameteri' | 'texParameterf') => (target: number, key: number, value: number) => {
    const isNoted = key === raw.TEXTURE_MAG_FILTER || key === raw.TEXTURE_COMPARE_MODE || key === raw.TEXTURE_MAX_LEVEL;
    const surface = isNoted ? boundSurface(state, target) : undefined;
    if (surface && key === raw.TEXTURE_MAG_FILTER) surface.isNearest = value === raw.NEAREST;
    else if (surface && key === raw.TEXTURE_MAX_LEVEL) value = Math.min(value, lastLevels.get(surface) ?? value);
    else if (value) surface?.keep('is a shadow map');
    raw[name](target, key, value);
  };

  const filterOf = (sampler: WebGLSampler): { isNearest: boolean } =>
    filters.get(sampler) ?? filters.set(sampler, { isNearest: false }).get(sampler)!;

  const onSampler =
    (name: 'samplerParameteri' | 'samplerParameterf') => (sampler: object, key: number, value: number) => {
      raw[name](sampler, key, value);
      if (key === raw.TEXTURE_MAG_FILTER) filterOf(sampler).isNearest = value === raw.NEAREST;
      state.areInputsStale = true;
    };

  function defineRenderbuffer(internal: number, width: number, height: number, samples?: number): void {
    boundSurface(state, RENDERBUFFER)?.define({ width, height }, [internal], samples);
    invalidate(state);
  }

  function bindFramebuffer(target: number, object: WebGLFramebuffer | null): void {
    if (target !== raw.READ_FRAMEBUFFER) state.drawTo = framebufferOf(object);
    if (target !== raw.DRAW_FRAMEBUFFER) state.readFrom = framebufferOf(object);
    invalidate(state);
  }

  const methods: Methods = {
    activeTexture(name: number) {
      native.activeTexture.call(this, name);
      unit = name - 0x84c0;
    },
    bindTexture(target: number, texture: WebGLTexture | null) {
      native.bindTexture.call(this, target, texture);
      if (target !== TEXTURE_2D && target !== CUBE_MAP) return;
      const slot = 2 * unit + (target === CUBE_MAP ? 1 : 0);
      const surface = texture ? surfaceOf(state, texture, target) : undefined;
      if (surface?.isWatched || textures[slot]?.isWatched || (state.dataUnits >> unit) & 1) state.areInputsStale = true;
      textures[slot] = surface;
    },
    bindSampler(at: number, sampler: WebGLSampler | null) {
      native.bindSampler.call(this, at, sampler);
      if ((state.filters[at] = sampler ? filterOf(sampler) : undefined)?.isNearest) state.areInputsStale = true;
    },
    samplerParameteri: onSampler('samplerParameteri'),
    samplerParameterf: onSampler('samplerParameterf'),
    texParameteri: onTexture('texParameteri'),
    texParameterf: onTexture('texParameterf'),
    texImage2D(...args: number[]) {
      const [target, level, internal] = args as [number, number, number];
      const surface = boundSurface(state, target);
      // The other levels and faces stay, and have to match.
      if (level || surface?.hasMipmaps || surface?.kind === CUBE_MAP) restore(surface);
      forward(raw, 'texImage2D', args);
      if (!surface) return;
      // The short form ends with a format, a type and a picture. The long one has a size and a border before those.
      const isShort = args.length < 9;
      const [format, type, data] = args.slice(isShort ? 3 : 6) as [number, number, object | null];
      const size = isShort ? sizeOfSource(data!) : { width: args[3]!, height: args[4]! };
      if (level) surface.noteLevel(level);
      else surface.define(size, INTEGER_FORMATS.includes(format) ? undefined : [internal, format, type]);
      invalidate(state);
      if (data) keepForNow(state, surface, 'is uploaded to');
    },
    texSubImage2D(...args: number[]) {
      const surface = boundSurface(state, args[0]!);
      restore(surface);
      if (args[1]) surface?.noteLevel(args[1]);
      if (surface) keepForNow(state, surface, 'is uploaded to');
      forward(raw, 'texSubImage2D', args);
    },
    texStorage2D(target: number, levels: number, internal: number, width: number, height: number) {
      const surface = boundSurface(state, target);
      const size = { width, height };
      // Immutable storage could never be resized, so a picture gets the same levels as mutable ones.
      const isValid = surface && !lastLevels.has(surface) && levels > 0 && levels <= mipmapCount(size);
      const format = isValid ? sizedFormat(state, internal) : undefined;
      if (!format) raw.texStorage2D(target, levels, internal, width, height);
      if (!isValid) return;
      surface.define(size, format);
      surface.levels = levels;
      lastLevels.set(surface, levels - 1);
      if (!format) return;
      allocate(state, surface);
      raw.texParameteri(target, raw.TEXTURE_MAX_LEVEL, levels - 1);
    },
    generateMipmap(target: number) {
      raw.generateMipmap(target);
      const surface = boundSurface(state, target);
      if (surface) surface.hasGeneratedMipmaps = true;
    },
    renderbufferStorage(target: number, internal: number, width: number, height: number) {
      raw.renderbufferStorage(target, internal, width, height);
      defineRenderbuffer(internal, width, height);
    },
    renderbufferStorageMultisample(target: number, samples: number, internal: number, width: number, height: number) {
      raw.renderbufferStorageMultisample(target, samples, internal, width, height);
      defineRenderbuffer(internal, width, height, samples);
    },
    getRenderbufferParameter(target: number, name: number) {
      const surface = boundSurface(state, target);
      if (surface?.isScaled && name === raw.RENDERBUFFER_WIDTH) return surface.width;
      if (surface?.isScaled && name === raw.RENDERBUFFER_HEIGHT) return surface.height;
      return raw.getRenderbufferParameter(target, name);
    },
    deleteTexture: (texture: WebGLTexture | null) => (raw.deleteTexture(texture), release(texture)),
    deleteRenderbuffer: (buffer: WebGLRenderbuffer | null) => (raw.deleteRenderbuffer(buffer), release(buffer)),

    createFramebuffer: () => framebufferOf(raw.createFramebuffer(), false).object,
    bindFramebuffer(target: number, object: WebGLFramebuffer | null) {
      raw.bindFramebuffer(target, object);
      bindFramebuffer(target, object);
    },
    deleteFramebuffer(object: WebGLFramebuffer | null) {
      raw.deleteFramebuffer(object);
      if (state.drawTo.object === object) state.drawTo = screen;
      if (state.readFrom.object === object) state.readFrom = screen;
      invalidate(state);
    },
    framebufferTexture2D(target: number, attachment: number, face: number, texture: object | null, level: number) {
      raw.framebufferTexture2D(target, attachment, face, texture, level);
      attach(target, attachment, texture, kindOf(face), face === TEXTURE_2D && !level);
      if (texture && level) surfaceOf(state, texture, kindOf(face)).noteLevel(level);
    },
    framebufferTextureLayer(target: number, attachment: number, texture: object | null, level: number, layer: number) {
      raw.framebufferTextureLayer(target, attachment, texture, level, layer);
      attach(target, attachment, texture, raw.TEXTURE_2D_ARRAY, false);
    },
    framebufferRenderbuffer(target: number, attachment: number, kind: number, buffer: object | null) {
      raw.framebufferRenderbuffer(target, attachment, kind, buffer);
      attach(target, attachment, buffer, RENDERBUFFER, true);
    },
  };

  return {
    methods,
    readBindings() {
      textures.length = state.filters.length = 0;
      unit = raw.getParameter(raw.ACTIVE_TEXTURE) - raw.TEXTURE0;
      bindFramebuffer(raw.FRAMEBUFFER, raw.getParameter(raw.FRAMEBUFFER_BINDING));
      if (state.isWebGl2) state.readFrom = framebufferOf(raw.getParameter(raw.READ_FRAMEBUFFER_BINDING));
    },
  };
}
