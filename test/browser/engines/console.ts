import type { Page } from 'puppeteer-core';
import { enter, openConsole } from '../overlay/kit.ts';

/** Opens the overlay's console, enters each line and waits for its answer, and closes the console. */
export async function typeCommands(page: Page, ...lines: string[]) {
  await openConsole(page);
  const log = (await page.$('>>> [role="log"]'))!;
  for (const line of lines) {
    const before = await log.evaluate((entries) => entries.childElementCount);
    await enter(page, line);
    // The first new entry is the echo.
    await page.waitForFunction((entries, count) => entries.childElementCount >= count, {}, log, before + 2);
  }
  await page.keyboard.press('Backquote');
}
