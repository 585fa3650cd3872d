import type { Texture } from 'three';
import type { Extension } from '../../runtime/api.ts';
import { Ledger } from '../ledger.ts';
import type { ThreeCvars } from './cvars.ts';
import type { Pass, ThreeRenderer } from './pass.ts';
import { isDrawable, shrink, type Picture } from './shrink.ts';

/** three's `LinearFilter` and `NearestFilter`. Its other filters use mipmaps. */
const LINEAR = 1006;
const NEAREST = 1003;
const MAX_ANISOTROPY = 16;

/** How a source stands on the GPU. Clones of a texture share their source, and in WebGL their upload too. */
interface Upload {
  pass: number;
  version: number;
  /** The size that it has to be cut down to, or 0. */
  limit: number;
  /** The game's own picture. */
  own: Picture;
  smaller?: Picture;
  /** Each texture that uses it, with the anisotropy that it was given. */
  users: Ledger<Texture, number>;
}

export interface Textures {
  scale(this: void, texture: Texture): void;
  dispose(this: void): void;
}

/** False for what a renderer has drawn, what is still loading, and a bitmap that the game has closed. */
const canUploadAgain = (texture: Texture): boolean =>
  texture.version > 0 && !texture.isRenderTargetTexture && Boolean((texture.image as Picture | null)?.width);

/** Without smooth mipmaps, a texture is pixel art or a table, whose every texel counts. */
const isMipmapped = ({ magFilter, minFilter, generateMipmaps, mipmaps }: Texture): boolean =>
  magFilter === LINEAR && minFilter !== LINEAR && minFilter !== NEAREST && (generateMipmaps || mipmaps.length > 1);

const longestSide = ({ width, height }: Picture): number => Math.max(width, height);

/** Frees a texture on the GPU. It is uploaded again when it is next drawn. */
export function evict(texture: Texture): void {
  if (!canUploadAgain(texture)) return;
  texture.dispose();
  // `needsUpdate` would mark the picture as changed too.
  (texture as { version: number }).version++;
}

function smallerPicture(texture: Texture, { own, limit, smaller }: Upload): Picture | undefined {
  if (!limit) return undefined;
  if (!texture.mipmaps.length) return isDrawable(own) ? shrink(own, limit, smaller) : undefined;
  if (!('isCompressedTexture' in texture) || 'depth' in own) return undefined;
  // The top level of a compressed texture has to be whole blocks.
  return (texture.mipmaps as Picture[]).find((mip) => longestSide(mip) <= limit && (mip.width | mip.height) % 4 === 0);
}

export function createTextures({ cvar }: Extension<ThreeCvars>, renderer: ThreeRenderer, pass: Pass): Textures {
  const maxAnisotropy = cvar('r.MaxAnisotropy');
  const maxSize = cvar('r.MaxTextureSize');
  const uploads = new Ledger<Texture['source'], Upload>();
  const evictAll = ({ users }: Upload): void => users.forEach((_, texture) => evict(texture));

  function lendPicture(texture: Texture, upload: Upload): void {
    const { source } = texture;
    upload.pass = pass.id;
    upload.own = source.data as Picture;
    const limit = longestSide(upload.own) > maxSize.value ? maxSize.value : 0;
    if (upload.version !== source.version || upload.limit !== limit) {
      const { width, height } = upload.smaller ?? {};
      upload.version = source.version;
      upload.limit = limit;
      upload.smaller = smallerPicture(texture, upload);
      if (upload.smaller?.width !== width || upload.smaller?.height !== height) evictAll(upload);
    }
    if (upload.smaller) pass.lend(source, 'data', upload.smaller);
  }

  /** What else has to change with the picture. */
  function lendRest(texture: Texture, own: Picture, smaller: Picture): void {
    const mipmaps = texture.mipmaps as Picture[];
    const skipped = mipmaps.indexOf(smaller);
    if (skipped > 0) pass.lend(texture, 'mipmaps', mipmaps.slice(skipped) as Texture['mipmaps']);
    // WebGL ignores `flipY` for a bitmap, but not for the canvas that stands in for it.
    const usesWebGl = !('backend' in renderer) || 'isWebGLBackend' in renderer.backend;
    if (usesWebGl && own instanceof ImageBitmap) pass.lend(texture, 'flipY', false);
    // A game may close its bitmap from here, so it must find its own picture in place.
    const { onUpdate } = texture;
    if (onUpdate) pass.lend(texture, 'onUpdate', () => pass.afterwards(() => onUpdate.call(texture, texture)));
  }

  return {
    scale(texture) {
      if (!isMipmapped(texture) || !canUploadAgain(texture)) return;
      const { source } = texture;
      const upload =
        uploads.get(source) ??
        uploads.set(source, { pass: -1, version: -1, limit: 0, own: source.data as Picture, users: new Ledger() });

      // 1 is three's default, so it is taken as no choice.
      const wanted = texture.anisotropy > 1 ? texture.anisotropy : MAX_ANISOTROPY;
      const anisotropy = Math.min(wanted, maxAnisotropy.value || MAX_ANISOTROPY);
      const given = upload.users.get(texture);
      if (given !== anisotropy) {
        upload.users.set(texture, anisotropy);
        if (upload.smaller || anisotropy !== (given ?? texture.anisotropy)) evict(texture);
      }
      pass.lend(texture, 'anisotropy', anisotropy);

      if (upload.pass !== pass.id) lendPicture(texture, upload);
      if (upload.smaller) lendRest(texture, upload.own, upload.smaller);
    },
    dispose: () => uploads.forEach(evictAll),
  };
}
