/** Compression and dithering move a flat colour by less than this, out of 255. */
const TOLERANCE = 2;

/** A constructed sheet, which no content security policy forbids. */
function addStyles(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

export const hideTools = (): void => addStyles('cvarcade-overlay { display: none !important }');

/** A score or a menu over a black canvas would pass for a picture. */
export function isolate(canvas: HTMLCanvasElement): HTMLCanvasElement {
  addStyles(`
    *, ::before, ::after, ::backdrop { visibility: hidden !important; transition: none !important }
    html { background: gray !important }
    canvas { visibility: visible !important; border-color: transparent !important; border-radius: 0 !important }`);
  // It may be in a shadow root.
  canvas.style.setProperty('visibility', 'visible', 'important');
  return canvas;
}

export async function isBlank(picture: string): Promise<boolean> {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return data.every((channel, index) => Math.abs(channel - data[index % 4]!) <= TOLERANCE);
}
