// Remembers what a texture's levels were uploaded from, so that they can be uploaded again at other levels.
import type { Size, State } from './state.ts';
import { withoutBuffer } from './storage.ts';

/** One whole level of one face. A compressed one has no type. */
export interface Upload extends Size {
  face: number;
  level: number;
  format: readonly [internal: number, format?: number, type?: number];
  /** The game's own picture or array, for as long as the game keeps it. */
  source?: WeakRef<object>;
  /** The same or a copy, while it may be needed. */
  held?: object;
  /** What an image element showed. */
  address?: string;
  unpack: unknown[];
}

/** UNPACK_FLIP_Y_WEBGL, _PREMULTIPLY_ALPHA_WEBGL, _COLORSPACE_CONVERSION_WEBGL and _ALIGNMENT. */
const UNPACK = [0x9240, 0x9241, 0x9243, 0x0cf5];
/** UNPACK_ROW_LENGTH, _SKIP_ROWS and _SKIP_PIXELS, which only WebGL 2 has. */
const UNPACK_PART = [0x0cf2, 0x0cf3, 0x0cf4];

const unpackNames = ({ isWebGl2 }: State): number[] => (isWebGl2 ? [...UNPACK, ...UNPACK_PART] : UNPACK);

/** The texture that each canvas or array was last uploaded to. A game may fill one again for the next. */
const lastUsers = new WeakMap<object, object>();
const reused = new WeakSet<object>();

/** An array that is only part of its buffer may be a view of WebAssembly's memory, which is soon overwritten. */
const isWholeArray = (array: Uint8Array, offset: number, length: number): boolean =>
  !offset && array.length <= length && array.byteLength === array.buffer.byteLength;

/** `from` is the call's last arguments: the data, and perhaps an offset and a length. */
export function recordUpload(
  state: State,
  texture: object,
  where: Pick<Upload, 'face' | 'level' | 'width' | 'height' | 'format'>,
  [data, offset = 0, given]: [data: object, offset?: number, length?: number],
  mustHold: boolean,
): Upload {
  const upload: Upload = {
    ...where,
    unpack: unpackNames(state).map((name) => state.raw.getParameter(name) as unknown),
  };
  if (ArrayBuffer.isView(data)) {
    const array = data as Uint8Array;
    // Four elements a texel, and padded rows, are the most that an upload can read.
    const length = given || (4 * where.width + 8) * where.height;
    if (upload.unpack.slice(UNPACK.length).some(Boolean) || !array.slice) return upload;
    if (mustHold) upload.held = array.slice(offset, offset + length);
    if (!isWholeArray(array, offset, length)) return upload;
  } else if (mustHold) upload.held = data;

  const isRefillable = ArrayBuffer.isView(data) || 'getContext' in data;
  if (isRefillable && (lastUsers.get(data) ?? texture) !== texture) reused.add(data);
  lastUsers.set(data, texture);
  // A video shows another picture by now.
  if (!('videoWidth' in data || 'codedWidth' in data)) upload.source = new WeakRef(data);
  upload.address = (data as HTMLImageElement).currentSrc;
  return upload;
}

/** What a level can be uploaded again from. Nothing if the game has dropped, closed or changed it. */
export function dataOf({ held, source, address, width }: Upload): object | undefined {
  const data = (held ?? source?.deref()) as (HTMLImageElement & Uint8Array) | undefined;
  if (!data || reused.has(data) || data.currentSrc !== address) return undefined;
  // A closed bitmap has no width, and a transferred array no length.
  return data.length || (data.naturalWidth ?? data.width) === width ? data : undefined;
}

/** Uploads to the bound texture, `dropped` levels higher. */
export function replayUpload(state: State, upload: Upload, dropped: number): void {
  const { raw } = state;
  const {
    face,
    width,
    height,
    format: [internal, format, type],
  } = upload;
  const level = upload.level - dropped;
  const data = dataOf(upload) as Uint8Array;
  const names = unpackNames(state);
  const own = names.map((name) => raw.getParameter(name) as unknown);
  const setUnpack = (values: unknown[]): void =>
    names.forEach((name, index) => raw.pixelStorei(name, Number(values[index] ?? 0)));
  setUnpack(upload.unpack);
  withoutBuffer(state, raw.PIXEL_UNPACK_BUFFER, () => {
    if (!type) raw.compressedTexImage2D(face, level, internal, width, height, 0, data);
    else if (ArrayBuffer.isView(data)) raw.texImage2D(face, level, internal, width, height, 0, format!, type, data);
    else raw.texImage2D(face, level, internal, format!, type, data);
  });
  setUnpack(own);
}
