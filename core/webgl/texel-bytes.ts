// Bytes a texel, as the format names them. Drivers pad and compress, so the totals are estimates.

const PACKED_FORMATS = {
  RGB565: 2,
  RGBA4: 2,
  RGB5_A1: 2,
  STENCIL_INDEX8: 1,
  DEPTH_COMPONENT16: 2,
  DEPTH32F_STENCIL8: 8,
};
const UNSIZED_CHANNELS = {
  ALPHA: 1,
  LUMINANCE: 1,
  LUMINANCE_ALPHA: 2,
  RED: 1,
  RED_INTEGER: 1,
  RG: 2,
  RG_INTEGER: 2,
  RGB: 3,
  RGBA: 4,
};
const ASTC_BLOCKS = [16, 20, 25, 30, 36, 40, 48, 64, 50, 60, 80, 100, 120, 144];

/** From the first enum to the last, the block formats of WebGL's extensions. The first range that fits counts. */
const COMPRESSED: [first: number, last: number, bytes: number][] = [
  [0x83f0, 0x83f1, 0.5], // DXT1
  [0x83f2, 0x83f3, 1], // DXT3, DXT5
  [0x8c4c, 0x8c4d, 0.5], // the same in sRGB
  [0x8c4e, 0x8c4f, 1],
  [0x8c00, 0x8c00, 0.5], // PVRTC
  [0x8c02, 0x8c02, 0.5],
  [0x8c01, 0x8c03, 0.25],
  [0x8d64, 0x8d64, 0.5], // ETC1
  [0x8dbb, 0x8dbc, 0.5], // RGTC
  [0x8dbd, 0x8dbe, 1],
  [0x8e8c, 0x8e8f, 1], // BPTC
  [0x9272, 0x9273, 1], // ETC2 and EAC
  [0x9278, 0x9279, 1],
  [0x9270, 0x9277, 0.5],
];

function readFormats(): { sized: Map<number, number>; channels: Map<number, number> } {
  const sized = new Map<number, number>();
  const channels = new Map<number, number>();
  const constants = Object.entries(globalThis.WebGL2RenderingContext ?? WebGLRenderingContext) as [string, number][];
  for (const [name, value] of constants) {
    const [, letters, bits] = /^(R|RG|RGB|RGBA)(8|16|32)(F|I|UI|_SNORM)?$/.exec(name) ?? [];
    if (letters) sized.set(value, (letters.length * Number(bits)) / 8);
    if (name in PACKED_FORMATS) sized.set(value, PACKED_FORMATS[name as keyof typeof PACKED_FORMATS]);
    if (name in UNSIZED_CHANNELS) channels.set(value, UNSIZED_CHANNELS[name as keyof typeof UNSIZED_CHANNELS]);
  }
  for (const [first, last, bytes] of [...COMPRESSED].reverse()) {
    for (let format = first; format <= last; format++) sized.set(format, bytes);
  }
  ASTC_BLOCKS.forEach((texels, index) => sized.set(0x93b0 + index, 16 / texels).set(0x93d0 + index, 16 / texels));
  return { sized, channels };
}

let formats: ReturnType<typeof readFormats> | undefined;

const FLOAT = 0x1406;
const HALF_FLOATS = [0x140b, 0x8d61];
const PACKED_SHORTS = [0x8033, 0x8034, 0x8363];

/** `type` matters only where the format has no size of its own. */
export function webGlTexelBytes(format: number, type = 0): number {
  formats ??= readFormats();
  const channels = formats.channels.get(format);
  if (channels === undefined) return formats.sized.get(format) ?? 4;
  if (PACKED_SHORTS.includes(type)) return 2;
  return channels * (type === FLOAT ? 4 : HALF_FLOATS.includes(type) ? 2 : 1);
}

export const isCompressed = (format: number): boolean =>
  COMPRESSED.some(([first, last]) => format >= first && format <= last) || (format >= 0x93b0 && format <= 0x93dd);
