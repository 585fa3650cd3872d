import type { Page } from 'puppeteer-core';
import { enter, openConsole, ROOT } from '../overlay/kit.ts';

const ENTRIES = `${ROOT}.querySelector('[role="log"]').childElementCount`;

/** Opens the overlay's console, enters each line and waits for its answer, and closes the console. */
export async function typeCommands(page: Page, ...lines: string[]) {
  await openConsole(page);
  for (const line of lines) {
    const before = Number(await page.evaluate(ENTRIES));
    await enter(page, line);
    // The first new entry is the echo.
    await page.waitForFunction(`${ENTRIES} >= ${before + 2}`);
  }
  await page.keyboard.press('Backquote');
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
