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
