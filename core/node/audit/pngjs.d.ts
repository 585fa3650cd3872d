declare module 'pngjs' {
  interface Image {
    width: number;
    height: number;
    /** RGBA. */
    data: Uint8Array;
  }
  export const PNG: { sync: { read(file: Buffer): Image; write(image: Image): Buffer } };
}
