import type { Page } from 'puppeteer-core';

/** Opens the overlay's console with its key, enters each line, and closes it again. */
export async function typeCommands(page: Page, ...lines: string[]) {
  await page.keyboard.press('Backquote');
  await page.waitForSelector('cvarcade-overlay >>> input[aria-label="Console"]', { visible: true });
  for (const line of lines) {
    await page.keyboard.sendCharacter(line);
    await page.keyboard.press('Enter');
  }
  await page.keyboard.press('Backquote');
  // Outside a frame loop, this is what applies the commands at once.
  await page.evaluate('window.quality?.beginFrame(), window.quality?.endFrame()');
}

/** Gathers what a page throws, and what it or its GPU complains of. */
export function complaintsOf(page: Page) {
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('console', (message) => {
    const ofSoftwareRendering = /GPU stall|fallback to software|WebGPU is experimental|Failed to load resource/.test(
      message.text(),
    );
    if (['error', 'warn'].includes(message.type()) && !ofSoftwareRendering) complaints.push(message.text());
  });
  return complaints;
}
