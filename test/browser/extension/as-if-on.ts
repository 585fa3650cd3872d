import type { Browser } from 'puppeteer-core';

/** Runs in the page before its own scripts. */
function reportRenderer(renderer: string) {
  const UNMASKED_RENDERER = 0x9246;
  const context = WebGL2RenderingContext.prototype;
  const getParameter = Reflect.get(context, 'getParameter');
  context.getParameter = function (name) {
    return name === UNMASKED_RENDERER || name === this.RENDERER ? renderer : getParameter.call(this, name);
  };
}

/** Opens pages whose WebGL names another GPU than the one that does the work. */
export const asIfOn = (renderer: string, browser: Browser) => ({
  async newPage() {
    const page = await browser.newPage();
    await page.evaluateOnNewDocument(reportRenderer, renderer);
    return page;
  },
});
