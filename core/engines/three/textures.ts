import type { Texture, WebGLRenderer } from 'three';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import { undoAll, type Undo } from '../kit/index.ts';
import type { Pass } from './pass.ts';
import { isWebGlRenderer, type ThreeRenderer } from './renderer.ts';
import type { Context } from './scaler.ts';
import { isDrawable, longestSide, shrink, sizeOf, type Picture } from './shrink.ts';

/** three's `LinearFilter` and `NearestFilter`, whose other filters use mipmaps, and the `sRGBEncoding` before r152. */
const LINEAR = 1006;
const NEAREST = 1003;
const SRGB_ENCODING = 3001;
const MAX_ANISOTROPY = 16;
/** Shrinking a canvas each time that it is painted would cost more than it saves. */
const MOST_REPAINTS = 3;

type Source = Texture['source'];

/** How a source stands on the GPU. Clones of a texture share their source, and in WebGL their upload too. */
interface Upload {
  pass: number;
  version: number;
  repaints: number;
  /** The size that it has to be cut down to, or 0. */
  limit: number;
  /** The game's own picture. */
  own: Picture;
  smaller?: Picture;
  /** Its anisotropy was changed in place. three still files it under the old, and a clone would not find it there. */
  isRetuned?: boolean;
  /** The address that an image element had. */
  address?: string;
  /** Some use of it counts on every texel. */
  isData: boolean;
  /** Each texture that uses it, with the anisotropy that it was given. */
  users: IterableWeakMap<Texture, number>;
}

export interface Textures {
  /** Notes a texture that the pass will draw with. */
  note(texture: Texture, isData: boolean): void;
  /** Scales those noted, now that all their uses are known. */
  scaleNoted(): void;
  dispose: Undo;
}

export const isTexture = (value: unknown): value is Texture => (value as Texture | null)?.isTexture === true;

export const isColour = (texture: Texture): boolean =>
  'colorSpace' in texture ? texture.colorSpace === 'srgb' : Reflect.get(texture, 'encoding') === SRGB_ENCODING;

/** Sources whose only true copy is on the GPU: the game has written into it there, or has used its canvas again. */
const irreplaceable = new WeakSet<Source>();
const canvasOwners = new WeakMap<object, Source>();

function noteCanvas({ source }: Texture): void {
  const picture = source.data as object | null;
  if (!picture || !('getContext' in picture)) return;
  const owner = canvasOwners.get(picture);
  if (!owner) canvasOwners.set(picture, source);
  else if (owner !== source) irreplaceable.add(owner).add(source);
}

/** False for what a renderer has drawn, what is still loading, an array of texels and a bitmap that has been closed. */
function hasPicture(texture: Texture): boolean {
  const picture = texture.image as Picture | null;
  if (!texture.version || texture.isRenderTargetTexture || !picture?.width || 'depth' in picture) return false;
  return isDrawable(picture) || 'isCompressedTexture' in texture;
}

/** Without smooth mipmaps, a texture is pixel art or a table, whose every texel counts. */
const isMipmapped = ({ magFilter, minFilter, generateMipmaps, mipmaps }: Texture): boolean =>
  magFilter === LINEAR && minFilter !== LINEAR && minFilter !== NEAREST && (generateMipmaps || mipmaps.length > 1);

function uploadAgain(texture: Texture): void {
  texture.dispose();
  // `needsUpdate` would mark the picture as changed too.
  (texture as { version: number }).version++;
}

/** Frees a texture on the GPU, if it can be uploaded again when it is next drawn. */
export function evict(texture: Texture): void {
  if (hasPicture(texture) && !irreplaceable.has(texture.source)) uploadAgain(texture);
}

const evictAll = ({ users }: Upload): void => users.forEach((_, texture) => evict(texture));

/** Changes what is on the GPU in place, since another upload would stall, and lose what the game has written there. */
function setAnisotropy(renderer: WebGLRenderer, texture: Texture, anisotropy: number): boolean {
  const { __webglTexture: uploaded } = renderer.properties.get(texture) as { __webglTexture?: WebGLTexture };
  const gl = renderer.getContext();
  const extension = uploaded && gl.getExtension('EXT_texture_filter_anisotropic');
  if (!extension) return false;
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  const value = Math.min(anisotropy, renderer.capabilities.getMaxAnisotropy());
  gl.bindTexture(gl.TEXTURE_2D, uploaded);
  gl.texParameterf(gl.TEXTURE_2D, extension.TEXTURE_MAX_ANISOTROPY_EXT, value);
  gl.bindTexture(gl.TEXTURE_2D, bound);
  return true;
}

function smallerPicture(texture: Texture, { own, limit }: Upload): Picture | undefined {
  const { mipmaps, premultiplyAlpha } = texture;
  if (!limit) return undefined;
  if (!mipmaps.length) return shrink(own, limit, { isColour: isColour(texture), premultiplyAlpha });
  if (!('isCompressedTexture' in texture)) return undefined;
  // The top level of a compressed texture has to be whole blocks.
  return (mipmaps as Picture[]).find((mip) => longestSide(mip) <= limit && (mip.width | mip.height) % 4 === 0);
}

export function createTextures(
  { cvar }: Pick<Context, 'cvar'>,
  renderer: ThreeRenderer,
  pass: Pass,
  hasScaler: () => boolean,
): Textures {
  const maxAnisotropy = cvar('r.MaxAnisotropy');
  const maxSize = cvar('r.MaxTextureSize');
  const uploads = new IterableWeakMap<Source, Upload>();
  const noted: Texture[] = [];

  function uploadOf({ source }: Texture): Upload {
    const known = uploads.get(source);
    if (known) return known;
    const own = source.data as Picture;
    return uploads.set(source, {
      pass: -1,
      version: -1,
      repaints: 0,
      limit: 0,
      own,
      isData: false,
      users: new IterableWeakMap(),
    });
  }

  function giveAnisotropy(texture: Texture, anisotropy: number): void {
    if (!isWebGlRenderer(renderer)) evict(texture);
    else if (setAnisotropy(renderer, texture, anisotropy)) uploadOf(texture).isRetuned = true;
  }

  function lendAnisotropy(texture: Texture, upload: Upload): void {
    // 1 is three's default, so it is taken as no choice.
    const wanted = texture.anisotropy > 1 ? texture.anisotropy : MAX_ANISOTROPY;
    const anisotropy = Math.min(wanted, maxAnisotropy.value || 1);
    const given = upload.users.get(texture);
    if (given === undefined && upload.smaller) evict(texture);
    if (anisotropy !== (given ?? texture.anisotropy)) giveAnisotropy(texture, anisotropy);
    upload.users.set(texture, anisotropy);
    pass.lend(texture, 'anisotropy', anisotropy);
  }

  function lendPicture(texture: Texture, upload: Upload): void {
    const { source } = texture;
    const own = source.data as Picture & { currentSrc?: string };
    // The game asks for an upload with every clone, too.
    const isUploading = upload.version !== source.version;
    const isRepainted = isUploading && ('getContext' in own || own !== upload.own || own.currentSrc !== upload.address);
    if (isUploading && upload.isRetuned && upload.pass >= 0) {
      upload.isRetuned = false;
      evictAll(upload);
    }
    if (isRepainted && upload.smaller) upload.repaints++;
    upload.pass = pass.id;
    upload.version = source.version;
    upload.own = own;
    upload.address = own.currentSrc;

    const isFixed = irreplaceable.has(source);
    const mayShrink = !hasScaler() && !upload.isData && !isFixed && upload.repaints < MOST_REPAINTS;
    const limit = mayShrink && longestSide(sizeOf(own)) > maxSize.value ? maxSize.value : 0;
    // What cannot be uploaded again stays as it is, until the game itself uploads it.
    if (isRepainted || (upload.limit !== limit && !isFixed)) {
      const before = upload.smaller;
      upload.limit = limit;
      upload.smaller = smallerPicture(texture, upload);
      if (upload.smaller !== before) upload.users.forEach((_, user) => uploadAgain(user));
    }
    if (upload.smaller) pass.lend(source, 'data', upload.smaller);
  }

  /** What else has to change with the picture. */
  function lendRest(texture: Texture, own: Picture, smaller: Picture): void {
    const mipmaps = texture.mipmaps as Picture[];
    const skipped = mipmaps.indexOf(smaller);
    if (skipped > 0) pass.lend(texture, 'mipmaps', mipmaps.slice(skipped) as Texture['mipmaps']);
    else pass.lend(texture, 'premultiplyAlpha', false);
    // WebGL ignores `flipY` for a bitmap, but not for the pixels that stand in for it.
    const usesWebGl = isWebGlRenderer(renderer) || 'isWebGLBackend' in renderer.backend;
    if (usesWebGl && own instanceof ImageBitmap) pass.lend(texture, 'flipY', false);
    // A game may close its bitmap from here, so it must find its own picture in place.
    const { onUpdate } = texture;
    if (onUpdate) pass.lend(texture, 'onUpdate', () => pass.afterwards(() => onUpdate.call(texture, texture)));
  }

  /** A copy counts in the game's texels, and what it writes is in no picture. */
  function keepWhole(texture: Texture): void {
    const upload = uploads.get(texture.source);
    if (upload?.smaller) {
      // Inside a pass, the smaller picture is on loan.
      if (texture.source.data === upload.smaller) texture.source.data = upload.own;
      evictAll(upload);
      Object.assign(upload, { limit: 0, smaller: undefined });
    }
    irreplaceable.add(texture.source);
  }

  const copies = (['copyTextureToTexture', 'copyFramebufferToTexture'] as const).map((name) =>
    intercept(renderer as WebGLRenderer, name, (copy, ...args) => {
      // The textures' places among the arguments differ from version to version.
      for (const argument of args) if (isTexture(argument)) keepWhole(argument);
      return Reflect.apply(copy, undefined, args);
    }),
  );

  return {
    note(texture, isData) {
      // A bitmap that the game has closed is still on the GPU.
      if (!hasPicture(texture) && !uploads.get(texture.source)) return;
      noteCanvas(texture);
      if (isData || !isMipmapped(texture)) uploadOf(texture).isData = true;
      if (isMipmapped(texture)) noted.push(texture);
    },
    scaleNoted() {
      for (const texture of noted) {
        const upload = uploadOf(texture);
        lendAnisotropy(texture, upload);
        if (upload.pass !== pass.id && hasPicture(texture)) lendPicture(texture, upload);
        if (upload.pass === pass.id && upload.smaller) lendRest(texture, upload.own, upload.smaller);
      }
      noted.length = 0;
    },
    dispose: undoAll(...copies, () =>
      uploads.forEach((upload) => {
        if (upload.smaller) evictAll(upload);
        upload.users.forEach((given, texture) => {
          if (given !== texture.anisotropy) giveAnisotropy(texture, texture.anisotropy);
        });
      }),
    ),
  };
}
